"""Reduces the many ways of typing a word to one."""

import re
import unicodedata

STOP_SIGNS = "🛑⛔🚫✋🖕🔕📵🙅❌"
QUESTION_MARKS = frozenset("?¿")

# Latin accents, Arabic vowel marks and tatweel, Devanagari nasal marks and nukta, and invisible formatting.
_IGNORED = re.compile(
    "[\u0300-\u036f\u064b-\u065f\u0670\u0640\u0901\u0902\u093c"
    "\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]"
)
_LETTER_FORMS = str.maketrans("ٱىیةکı؟،؛।’‘`´", "اييهكi?,;.''''")
_SPELT_OUT = re.compile(r"\b[a-z](?:[ .-][a-z]\b){3,}")
# Python's \w leaves out the vowel signs of the Indian scripts and Thai.
_WORD = re.compile(rf"(?:[^\W_]|[\u0900-\u0e7f])+|[{STOP_SIGNS}]")
_CLAUSE = re.compile(r"[^.,;:!?()\n\r—–]+[.,;:!?]*")
_REPEATS = re.compile(r"(\D)\1+")


def fold(text: str) -> str:
    """Without case, accents, letter forms or direction marks; "don't" becomes "dont" and "s t o p" "stop"."""
    text = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold()
    text = _IGNORED.sub("", text).translate(_LETTER_FORMS).replace("n't", "nt")
    return _SPELT_OUT.sub(lambda letters: letters[0][::2], text)


def words_of(folded: str) -> list[str]:
    return _WORD.findall(folded)


def clauses_of(folded: str) -> list[tuple[list[str], bool]]:
    """The words between punctuation marks, and whether they end in a question mark."""
    return [(words_of(clause), not QUESTION_MARKS.isdisjoint(clause)) for clause in _CLAUSE.findall(folded)]


def squeeze(word: str) -> str:
    """Without doubled letters, so that "stoooop" and "mesage" are found. Only "off" needs its pair."""
    return word if word == "off" else _REPEATS.sub(r"\1", word)


def slips_of(word: str) -> set[str]:
    """Every spelling that is one slip of the finger away."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    slips = {head + tail[1:2] + tail[:1] + tail[2:] for head, tail in cuts}
    for key in ("", *"abcdefghijklmnopqrstuvwxyz05"):
        slips.update(head + key + tail[skip:] for head, tail in cuts for skip in (0, 1))
    return slips - {word}
