"""Turns words into meanings, using the word lists in languages/ (its README explains them)."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from contacts.replies.spelling import STOP_SIGNS, fold, slips_of, squeeze, words_of

ENGLISH = "en"
# Other languages borrow English nouns and verbs freely, so only these meanings show that a clause is in English.
_GRAMMAR = frozenset({"filler", "this", "me", "other", "not", "dont", "didnt", "no", "want", "and", "why", "ask"})
_ARABIC_PREFIXES = ("و", "ال", "وال", "بال", "لل", "هال", "ب", "ل")
_LONGEST_STEM = 16
_SHORTEST_PHONE_NUMBER = 8

Meanings = tuple[str, ...]
# A phrase that starts at some word: its length in words, and its meanings by language.
Match = tuple[int, dict[str, Meanings]]


@dataclass
class Node:
    """One word of a phrase."""

    meanings: dict[str, Meanings] = field(default_factory=dict)
    following: dict[str, "Node"] = field(default_factory=dict)


@dataclass
class Vocabulary:
    phrases: Node = field(default_factory=Node)
    stems: set[str] = field(default_factory=set)
    slips: set[str] = field(default_factory=set)
    keywords: dict[tuple[str, ...], str] = field(default_factory=dict)

    def add(self, language: str, phrase: tuple[str, ...], meanings: Meanings) -> None:
        node = self.phrases
        for word in phrase:
            node = node.following.setdefault(word, Node())
        if node.meanings.setdefault(language, meanings) != meanings:
            raise ValueError(f"{language}.toml gives “{' '.join(phrase)}” two meanings. Remove one.")
        self.stems.update(word for word in phrase if word.endswith("*"))


def _phrases(entries: str) -> Iterator[tuple[str, ...]]:
    for entry in filter(str.strip, fold(entries).split(",")):
        yield from product(*(map(squeeze, word.split("/")) for word in entry.split()))


@cache
def vocabulary() -> Vocabulary:
    known = Vocabulary()
    for file in sorted(files("contacts.replies").joinpath("languages").iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".toml"):
            continue
        lists = tomllib.loads(file.read_text(encoding="utf-8"))
        for word in words_of(lists.get("often_mistyped", "")):
            known.slips |= slips_of(word)
        for reading, entries in lists["alone"].items():
            known.keywords.update(dict.fromkeys(_phrases(entries), reading))
        for meanings, entries in lists.get("words", {}).items():
            for phrase in _phrases(entries):
                known.add(file.name.removesuffix(".toml"), phrase, tuple(meanings.split("-")))
    for sign in STOP_SIGNS:
        known.add(ENGLISH, (sign,), ("sign",))
    return known


@lru_cache(maxsize=4096)
def _spellings(word: str) -> tuple[str, ...]:
    """What to look a word up as, best first: itself, its stems, then the same without an Arabic prefix."""
    bare = [word[len(prefix) :] for prefix in _ARABIC_PREFIXES if word.startswith(prefix) and word[len(prefix) + 1 :]]
    found = []
    for form in map(squeeze, (word, *bare)):
        stems = (form[:end] + "*" for end in range(min(len(form), _LONGEST_STEM), 1, -1))
        found += [form, *(stem for stem in stems if stem in vocabulary().stems)]
    return tuple(found)


def _matches(words: list[str], start: int) -> list[Match]:
    """The phrases that begin at `start`, longest first."""
    found: list[Match] = []
    nodes, end = [vocabulary().phrases], start
    while nodes and end < len(words):
        spellings = _spellings(words[end])
        nodes = [node.following[word] for node in nodes for word in spellings if word in node.following]
        end += 1
        found[:0] = [(end - start, node.meanings) for node in nodes if node.meanings]
    return found


def _votes(matches: list[list[Match]]) -> Counter[str]:
    votes: Counter[str] = Counter()
    for found in matches:
        lengths = {language: length for length, meanings in reversed(found) for language in meanings}
        if ENGLISH in lengths and not any(_GRAMMAR.issuperset(meanings.get(ENGLISH, "-")) for _, meanings in found):
            lengths = {language: length for language, length in lengths.items() if length > lengths[ENGLISH]}
        # The best match counts extra, so that a whole Spanish word outweighs a Portuguese stem.
        votes.update({language: 2 * length + (language in found[0][1]) for language, length in lengths.items()})
    return votes


def _best(word: str, found: list[Match], language: str) -> tuple[int, Meanings]:
    """The longest phrase of the language or else of English; politeness is understood in any language."""
    usable = [(length, meanings[key]) for key in (language, ENGLISH) for length, meanings in found if key in meanings]
    usable = usable or [(length, ("polite",)) for length, meanings in found if ("polite",) in meanings.values()]
    if usable:
        return max(usable, key=lambda match: match[0])
    if word.isdigit() and len(word) >= _SHORTEST_PHONE_NUMBER:
        return 1, ("filler",)
    return 1, ("slip",) if not found and word in vocabulary().slips else ("other",)


def _translate(words: list[str], matches: list[list[Match]], language: str) -> list[str]:
    meanings: list[str] = []
    at = 0
    while at < len(words):
        length, phrase = _best(words[at], matches[at], language)
        meanings += phrase
        at += length
    return meanings


def meanings_of(clauses: list[list[str]]) -> Iterator[list[list[str]]]:
    """For each clause, its meanings in the language that fits best, then in any that leaves as few words unknown."""
    matches = [[_matches(words, start) for start in range(len(words))] for words in clauses]
    votes = [_votes(found) for found in matches]
    overall: Counter[str] = Counter()
    for vote in votes:
        overall.update(vote)
    for words, found, vote in zip(clauses, matches, votes, strict=True):
        ranks = sorted(((vote[key], overall[key], key == ENGLISH, key) for key in {ENGLISH, *vote}), reverse=True)
        likely = [_translate(words, found, key) for score, _, _, key in ranks[:3] if 2 * score >= ranks[0][0]]
        fewest = min(meanings.count("other") for meanings in likely)
        yield [meanings for meanings in likely if meanings.count("other") == fewest]


def without_politeness(words: list[str]) -> tuple[str, ...]:
    kept, at = [], 0
    while at < len(words):
        polite = next((length for length, meanings in _matches(words, at) if ("polite",) in meanings.values()), 0)
        if not polite and words[at] not in STOP_SIGNS:
            kept.append(words[at])
        at += polite or 1
    return tuple(kept)


def keyword_reading(words: list[str]) -> str | None:
    """How these words are read when nothing but politeness comes with them."""
    keywords = vocabulary().keywords
    return keywords.get(tuple(map(squeeze, words))) or keywords.get(tuple(map(squeeze, without_politeness(words))))
