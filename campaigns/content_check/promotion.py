"""Finds promotional wording, and says where it stands."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from campaigns.content_check import phrases
from campaigns.content_check.folding import fold
from crm.whatsapp.content import preview, variables_of
from crm.whatsapp.models import Category, Template

_SENTENCE = re.compile(r"(?:[^.!?।؟\n]|(?<=rs)\.|(?<=rp)\.|\.(?=\S))+")
_ADDRESS = re.compile(r"https?://\S*[^\s.,!?]")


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
    # Meta's reviewers read the examples too.
    examples = [(f"example of {one.label}", one.example) for one in variables_of(template) if one.kind == "text"]
    passages = [Passage(place, text, promotional_spans(text)) for place, text in [*parts_of(template), *examples]]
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
        folded = fold(text)
        for start, end in _joined(phrases.OFFERS.spans(folded)):
            figures = " ".join(re.findall(r"\{\{.*?\}\}|\d+", folded[start:end]))
            offers.setdefault(figures or " ".join(folded[start:end].split()), text[start:end])
    return list(offers.values())


def parts_of(template: Template) -> list[tuple[str, str]]:
    shown = preview(template)
    parts = [("heading", shown.header), ("message", shown.body), ("footer", shown.footer)]
    parts += [("button", text) for text in shown.buttons]
    return [(place, unicodedata.normalize("NFC", text)) for place, text in parts if text]


def quoted(words: list[str]) -> str:
    *first, last = [f"“{word}”" for word in words]
    return f"{', '.join(first)} and {last}" if first else last


def promotional_spans(text: str) -> list[tuple[int, int]]:
    # The words in a web address are not said to anyone.
    folded = _ADDRESS.sub(lambda found: "#" * len(found[0]), fold(text))
    return _joined(
        (sentence.start() + start, sentence.start() + end)
        for sentence in _SENTENCE.finditer(folded)
        for start, end in _selling(sentence[0])
    )


def _selling(sentence: str) -> list[tuple[int, int]]:
    pitches = phrases.PITCHES.spans(sentence)
    benefits = phrases.OFFERS.spans(sentence) + phrases.BENEFITS.spans(sentence)
    return [] if benefits and not pitches and _only_records(sentence) else pitches + benefits


def _only_records(sentence: str) -> bool:
    is_a_record = phrases.RECORDS.spans(sentence) or phrases.BILL_LINE.fullmatch(sentence.strip())
    return bool(is_a_record) and not phrases.URGINGS.spans(sentence)


def _joined(found: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sorted(found):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return spans
