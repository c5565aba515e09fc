"""Turning words into the terms that are compared, with PostgreSQL's stemmers and stop words."""

import difflib
import re
from collections.abc import Iterable

from django.db import connection

from deliveries.assistant.vocabulary import DAYS, MEANINGS, PRICE, TIME, Words

# Each term, with the word or phrase that it came from.
Terms = dict[str, str]

_SHORTEST_TYPO = 5
# One slip in a word of six letters passes, and one changed letter in a word of five does not.
_TYPO_LIKENESS = 0.82
_MONEY = re.compile(r"[$£€₹₦]\s?\d|\b(rs|rp|inr|usd|aed)\.?\s?\d", re.IGNORECASE)
_DURATION = re.compile(r"\d\s?(am|pm|(working |business )?(hour|day|week|month|year)s?)\b", re.IGNORECASE)
_DAY = "(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
_WEEK = re.compile(rf"\b({_DAY}\s?(to|-|–)\s?{_DAY}|every day|7 days a week)\b", re.IGNORECASE)


class Dictionary:
    """The words of one workspace's questions and answers."""

    def __init__(self, language: str, texts: Iterable[Words]) -> None:
        self._language = language
        own = {word for words in texts for word in words}
        self._stems = _stems_of(own, language)
        self._own_stems = set(self._stems.values())
        self._spellings = own | {word for phrase in MEANINGS.meanings for word in phrase}

    def corrected(self, words: Words) -> Words:
        """A customer's words, with those that are a slip away from a known word put right."""
        self._stems |= _stems_of(set(words) - self._stems.keys(), self._language)
        return tuple(map(self._spelling_of, words))

    def terms(self, words: Words) -> Terms:
        """Of its own texts, or of words that have been corrected."""
        found = {
            self._stems.get(phrase, phrase) if meaning is None else meaning: phrase
            for phrase, meaning in MEANINGS.scan(words)
        }
        found.pop("", None)
        return found

    def _spelling_of(self, word: str) -> str:
        is_known = word in self._spellings or not self._stems[word] or self._stems[word] in self._own_stems
        if is_known or len(word) < _SHORTEST_TYPO or not word.isalpha():
            return word
        alike = (each for each in self._spellings if each[0] == word[0] and len(each) >= _SHORTEST_TYPO)
        return next(iter(difflib.get_close_matches(word, list(alike), 1, _TYPO_LIKENESS)), word)


def implied_by(text: str) -> set[str]:
    """An answer that names a sum says how much, and "Monday to Saturday" settles any day, without those words."""
    implications = [(_MONEY, {PRICE}), (_DURATION, {TIME}), (_WEEK, DAYS)]
    return {term for pattern, terms in implications if pattern.search(text) for term in terms}


def _stems_of(words: set[str], language: str) -> dict[str, str]:
    """A stop word's stem is empty."""
    if not words:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT word, array_to_string(tsvector_to_array(to_tsvector(%s::regconfig, word)), ' ')"
            " FROM unnest(%s::text[]) AS word",
            [language, list(words)],
        )
        return dict(cursor.fetchall())
