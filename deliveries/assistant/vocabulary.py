"""The word lists of vocabulary.toml, and finding their phrases in a message."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

from contacts.replies.spelling import fold, words_of

Words = tuple[str, ...]


def split(text: str) -> Words:
    return tuple(words_of(fold(text)))


def parts_of(text: str) -> list[Words]:
    """The stretches that could each be a question."""
    return [split(part) for part in re.split(r"[?\n&]|\b(?:and|also|plus|aur)\b", text, flags=re.IGNORECASE)]


class Phrases:
    """Phrases, each with a meaning. The longest that fits wins."""

    def __init__(self, listed_by_meaning: Mapping[str, str]) -> None:
        self.meanings = {
            split(phrase): meaning for meaning, listed in listed_by_meaning.items() for phrase in listed.split(",")
        }
        self._longest = max(map(len, self.meanings))

    def scan(self, words: Words) -> Iterator[tuple[str, str | None]]:
        """Each phrase with its meaning, and each other word with None."""
        at = 0
        while at < len(words):
            fitting = (words[at : at + size] for size in range(self._longest, 0, -1))
            phrase = next((each for each in fitting if each in self.meanings), words[at : at + 1])
            yield " ".join(phrase), self.meanings.get(phrase)
            at += len(phrase)

    def found_in(self, words: Words) -> set[str]:
        return {phrase for phrase, meaning in self.scan(words) if meaning is not None}

    def make_up(self, words: Words) -> bool:
        return all(meaning is not None for _, meaning in self.scan(words))


_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _phrases(*names: str) -> Phrases:
    return Phrases({name: _LISTS[name] for name in names})


SMALL_TALK = _phrases("small_talk", "forms_of_address")
WANTS_PERSON = _phrases("wants_person")
COMPLAINT = _phrases("complaint")
ROBOT = _phrases("robot")
NEGATION = _phrases("negation")
MINE = _phrases("mine")
POINTERS = _phrases("pointers")
QUESTION_WORDS = _phrases("question_words", "fillers", "small_talk")
# A phrase that adds nothing to a question means "".
MEANINGS = Phrases(
    {"": ",".join(_LISTS[name] for name in ("fillers", "small_talk", "forms_of_address", "mine", "pointers"))}
    | {f"#{name}": listed for name, listed in _LISTS["synonyms"].items()}
)
PRICE, TIME, PLACE = "#price", "#time", "#place"
ASPECTS = frozenset({PRICE, TIME, PLACE})
DAYS = {f"#{day}" for day in _LISTS["synonyms"] if day.endswith("day")} | {"#tomorrow", "#weekend"}
