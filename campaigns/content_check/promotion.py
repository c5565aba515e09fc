"""Finds promotional wording, and says where it stands."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from campaigns.content_check import phrases
from crm.whatsapp.content import preview
from crm.whatsapp.models import Category, Template

_SENTENCE = re.compile(r"(?:[^.!?।؟\n]|(?<=rs)\.|(?<=rp)\.|\.(?=\S))+")
_LOOK_ALIKES = {"’": "'", "*": " ", "~": " "}


@dataclass(frozen=True)
class Passage:
    """One part of a template, with the (start, end) of each promotional phrase in its text."""

    place: str
    text: str
    spans: list[tuple[int, int]]

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The whole text in order, each piece with whether it is promotional."""
        edges = [0, *(edge for span in self.spans for edge in span), len(self.text)]
        return [(self.text[edges[at] : edges[at + 1]], at % 2 == 1) for at in range(len(edges) - 1)]


@dataclass(frozen=True)
class Promotion:
    passages: list[Passage]

    @property
    def words(self) -> list[str]:
        found = (passage.text[start:end] for passage in self.passages for start, end in passage.spans)
        return list(dict.fromkeys(found))

    @property
    def advice(self) -> str:
        return (
            f"This utility template says {quoted(self.words[:3])}, so Meta is likely to treat it as marketing. "
            "Take the promotion out of it, and send that as a marketing template to people who agreed to offers."
        )


def promotion_in(template: Template) -> Promotion | None:
    """None unless it is a utility template that sells something."""
    return promotional_wording(template) if template.category == Category.UTILITY else None


def promotional_wording(template: Template) -> Promotion | None:
    """Whatever its category, so also what may have made Meta move it to marketing."""
    passages = [Passage(place, text, promotional_spans(text)) for place, text in parts_of(template)]
    found = [passage for passage in passages if passage.spans]
    return Promotion(found) if found else None


def without_promotion(text: str) -> str:
    """The text less each sentence that promotes."""
    text = unicodedata.normalize("NFC", text)
    starts = [start for start, _ in promotional_spans(text)]
    sentences = [found.start() for found in _SENTENCE.finditer(fold(text))]
    kept = ""
    for start, end in pairwise([0, *sentences[1:], len(text)]):
        promotes = any(start <= at < end for at in starts)
        kept += "\n" * text.count("\n", start, end) if promotes else text[start:end]
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" *\n *", "\n", kept)).strip()


def offers_in(template: Template) -> list[str]:
    """Each different offer once, however often and in whichever words the message repeats it."""
    offers: dict[str, str] = {}
    for _, text in parts_of(template):
        for found in phrases.OFFERS.finditer(fold(text)):
            figures = " ".join(re.findall(r"\{\{.*?\}\}|\d+", found[0]))
            offers.setdefault(figures or " ".join(found[0].split()), text[found.start() : found.end()])
    return list(offers.values())


def parts_of(template: Template) -> list[tuple[str, str]]:
    shown = preview(template)
    parts = [("heading", shown.header), ("message", shown.body), ("footer", shown.footer)]
    parts += [("button", text) for text in shown.buttons]
    return [(place, unicodedata.normalize("NFC", text)) for place, text in parts if text]


def fold(text: str) -> str:
    """Without capitals, Latin accents or bold marks, and letter for letter, so that positions stay true."""
    letters = (_LOOK_ALIKES.get(letter, letter) for letter in text)
    return "".join(unicodedata.normalize("NFD", letter.lower())[0] if letter < "ɐ" else letter for letter in letters)


def quoted(words: list[str]) -> str:
    *first, last = [f"“{word}”" for word in words]
    return f"{', '.join(first)} and {last}" if first else last


def promotional_spans(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sorted(_matches(fold(text))):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans


def _matches(folded: str) -> Iterator[tuple[int, int]]:
    for sentence in _SENTENCE.finditer(folded):
        is_a_record = phrases.ALREADY_HAD.search(sentence[0]) or phrases.BILL_LINE.fullmatch(sentence[0])
        only_records = is_a_record and not phrases.PITCHES.search(sentence[0])
        for pattern in [] if only_records else [phrases.PITCHES, phrases.OFFERS, phrases.BENEFITS]:
            yield from (found.span() for found in pattern.finditer(folded, *sentence.span()))
