"""How shops word a promotion. Every language's phrases are tried on every text, as people mix languages."""

import re
from collections.abc import Callable
from functools import cached_property

from campaigns.content_check.folding import unaccented
from campaigns.content_check.phrases import ar, de, en, es, fr, hi, indonesian, it, pt, tr
from campaigns.content_check.phrases.phrasebook import AMOUNT, NUMBER, Phrasebook

_BOOKS = {
    "ar": ar.PHRASES,
    "de": de.PHRASES,
    "en": en.PHRASES,
    "es": es.PHRASES,
    "fr": fr.PHRASES,
    "hi": hi.PHRASES,
    "id": indonesian.PHRASES,
    "it": it.PHRASES,
    "pt": pt.PHRASES,
    "tr": tr.PHRASES,
}
# Python does not count Devanagari's vowel signs as parts of a word. An underscore is WhatsApp's mark for italics.
_LETTER = r"(?:[^\W_]|[\u0900-\u0963])"


def reads_language(code: str) -> bool:
    return code.partition("_")[0] in _BOOKS


class Phrases:
    """One list of every language. Compiled on first use, as most processes never read a template."""

    def __init__(self, pick: Callable[[Phrasebook], tuple[str, ...]]) -> None:
        self._pick = pick

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        written = (unaccented("|".join(self._pick(book))) for book in _BOOKS.values())
        spaced = (text.replace(" ?", r"\s{0,3}").replace(" ", r"\s{1,4}") for text in written)
        return [re.compile(rf"(?<!{_LETTER})(?:{text})(?!{_LETTER})") for text in spaced]

    def spans(self, folded: str) -> list[tuple[int, int]]:
        return sorted(found.span() for pattern in self._patterns for found in pattern.finditer(folded))


OFFERS = Phrases(lambda book: book.offers)
BENEFITS = Phrases(lambda book: book.benefits)
PITCHES = Phrases(lambda book: book.pitches)
RECORDS = Phrases(lambda book: book.records)
URGINGS = Phrases(lambda book: book.urgings)
ASKS_FOR_A_REPLY = Phrases(lambda book: book.asks_for_a_reply)
# A line of a bill, such as "Discount: ₹100".
BILL_LINE = re.compile(rf"[\w\u0900-\u0963 ()]{{1,30}}:\s*[-−]?\s*(?:{AMOUNT}|{NUMBER})")
