"""Levels the ways of spelling one word. It goes letter for letter, so that positions in the text stay true."""

import unicodedata

_SAME_LETTER = str.maketrans("’ıأإآىةँ", "'iااايهं")
_MARKS = str.maketrans("*~", "  ")


def fold(text: str) -> str:
    """Without capitals, accents or bold marks."""
    return unaccented("".join(letter.lower()[0] for letter in text.translate(_MARKS)))


def unaccented(text: str) -> str:
    letters = text.translate(_SAME_LETTER)
    return "".join(unicodedata.normalize("NFD", letter)[0] if letter < "ɐ" else letter for letter in letters)
