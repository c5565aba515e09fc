"""What one cell says: a name, tags, a yes or no, a country, phone numbers."""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache

import phonenumbers
from babel import Locale
from babel.core import get_global

from contacts.importing import vocabulary
from contacts.importing.dates import both_readings
from contacts.importing.vocabulary import fold
from contacts.phones import MAX_TEXT_LENGTH, InvalidPhone, Phone, plain_digits, read_phone

_CONTROLS = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
# Exports keep a spreadsheet from reading a cell as a number or a formula with '... or ="...".
_KEPT_AS_TEXT = re.compile(r"""'(?=[\d\s'=+\-@])(.*)|="([^"]*)"$""", re.DOTALL)
_BETWEEN_NUMBERS = re.compile(r":::|[,;/|\\&\n،]|\s-\s|(?<=[\d)])\s+[^\W\d]+[.:]?\s*(?=[+(\d])|(?<=\d)\s*(?=\+)")
_BETWEEN_TAGS = re.compile(r":::|[,;|\n،]")
# What starts as a date, or is how a spreadsheet counts the days from 2009 to 2036.
_LIKE_A_DATE = re.compile(r"\d{4}-\d\d|\d\d?[./-]\d\d?[./-]\d\d|4\d{4}$")
# Databases that must hold a date write a year of zeros, or the first or last that they have.
_NO_SUCH_YEAR = re.compile(r"(?:\d\d?[./-]\d\d?[./-])?(?:000[01]|1\d{3}|9999)\b")
_PLACEHOLDERS = {"", "-", "--", "—", "–", "?", "n/a", "na", "n.a.", "#n/a", "null", "none", "nil", "nan", "unknown"}
_MAX_NUMBERS_IN_A_CELL = 10


class Answer(IntEnum):
    """Of several rows about one person the highest counts."""

    UNCLEAR = 0
    UNKNOWN = 1
    YES = 2
    NO = 3


def tidy_row(cells: list[str]) -> list[str]:
    """Trimmed cells without invisible marks, up to the last that holds anything."""
    whole = "".join(cells)
    if not whole.isascii() or not whole.isprintable():
        cells = [unicodedata.normalize("NFC", _CONTROLS.sub("", cell).replace("\xa0", " ")) for cell in cells]
    cells = [cell.strip() for cell in cells]
    if "'" in whole or '="' in whole:
        cells = [(kept[1] or kept[2] or "").strip() if (kept := _KEPT_AS_TEXT.match(cell)) else cell for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def is_placeholder(cell: str) -> bool:
    return cell.lower() in _PLACEHOLDERS


@lru_cache(maxsize=1024)
def read_tags(cell: str) -> tuple[str, ...]:
    tags = (" ".join(tag.strip().strip('"').split()) for tag in _BETWEEN_TAGS.split(cell))
    return tuple(dict.fromkeys(tag for tag in tags if tag and not tag.startswith("* ")))  # "* " marks Google's own.


@lru_cache(maxsize=1024)
def read_answer(cell: str, *, asks_for_refusal: bool = False) -> Answer:
    """`asks_for_refusal` is for a column such as "Unsubscribed", where yes means no and no says nothing."""
    words = fold(cell) or cell.strip("\ufe0f")
    if is_placeholder(cell) or words in vocabulary.NOT_ASKED:
        return Answer.UNKNOWN
    if asks_for_refusal and (stands_for_no_date(cell) or vocabulary.NOT_REFUSED.fullmatch(words)):
        return Answer.UNKNOWN
    if asks_for_refusal and words == "never":
        return Answer.UNCLEAR  # They never left, or must never be written to.
    if vocabulary.REFUSED.fullmatch(words):
        return Answer.NO
    if asks_for_refusal and _is_a_day(cell):
        return Answer.NO  # The one on which they left.
    if vocabulary.NO.fullmatch(words):
        return Answer.UNKNOWN if asks_for_refusal else Answer.NO
    if vocabulary.AGREED.fullmatch(words):
        return Answer.UNKNOWN if asks_for_refusal else Answer.YES
    if vocabulary.YES.fullmatch(words) or vocabulary.YES_AND_MORE.fullmatch(words):
        return Answer.NO if asks_for_refusal else Answer.YES
    return Answer.UNCLEAR


def stands_for_no_date(cell: str) -> bool:
    """For the day on which somebody left, which cannot be in the last century as a birthday can."""
    return bool(_NO_SUCH_YEAR.match(cell)) and _is_a_day(cell)


def _is_a_day(cell: str) -> bool:
    return bool(_LIKE_A_DATE.match(cell) or (len(cell) < 50 and both_readings(cell)))


@lru_cache(maxsize=1024)
def read_country(cell: str) -> str:
    """The ISO region for "IN", "IND", "India", "91" or "India (+91)"; "" for anything else."""
    if re.fullmatch(r"\d(?:\.\d+)?E\+0?[0-2]", cell, re.IGNORECASE):
        cell = f"{float(cell):g}"
    if code := re.fullmatch(r"(?:\D*\+|00)?\s*([1-9]\d{0,2})(?:[.,]0+)?\)?", plain_digits(cell)):
        region = phonenumbers.region_code_for_country_code(int(code[1]))
    elif cell.upper() in phonenumbers.SUPPORTED_REGIONS:
        region = cell.upper()
    else:
        region = _countries_by_name().get(fold(cell), "") if cell else ""
    return region if region in phonenumbers.SUPPORTED_REGIONS else ""


@cache
def _countries_by_name() -> dict[str, str]:
    names = {alias.lower(): regions[0] for alias, regions in get_global("territory_aliases").items() if alias.isalpha()}
    for language in vocabulary.LANGUAGES:
        names |= {fold(name): region for region, name in Locale(language).territories.items()}
    return names | vocabulary.COUNTRY_NICKNAMES


def read_phones(cell: str, country: str) -> tuple[list[Phone], list[tuple[str, InvalidPhone]]]:
    """The numbers in a cell, and the parts of it that are not good ones."""
    try:
        phone = read_phone(cell, country)
        if not _is_mobile_and_more(cell, phone, country):
            return [phone], []
        whole = [(cell, InvalidPhone("too_long"))]
    except InvalidPhone as problem:
        whole = [(cell, problem)]
    if whole[0][1].cause == "lost_digits" or len(cell) > MAX_TEXT_LENGTH * 2:
        return [], whole
    parts = [part.strip() for part in _BETWEEN_NUMBERS.split(plain_digits(cell)) if re.search(r"\d", part)]
    phones, problems = [], []
    for part in parts[:_MAX_NUMBERS_IN_A_CELL]:
        try:
            phones.append(read_phone(part, country))
        except InvalidPhone as problem:
            if spaced := _spaced_numbers(part.split(), country) if problem.cause == "too_long" else None:
                phones += spaced
            else:
                problems.append((part, problem))
    problems += [(part, InvalidPhone("too_long")) for part in parts[_MAX_NUMBERS_IN_A_CELL:]]
    return (phones, problems) if phones else ([], whole)


def _is_mobile_and_more(cell: str, whole: Phone, country: str) -> bool:
    """Run together, "98765 43211/12" is a stranger's number in Iran. But "0171/3920077" is one number."""
    if "/" not in cell and "," not in cell:
        return False
    try:
        first = read_phone(re.split("[/,]", cell)[0], country)
    except InvalidPhone:
        return False
    return first.is_mobile and first != whole and not whole.e164.startswith(first.e164)


def _spaced_numbers(groups: list[str], country: str) -> list[Phone] | None:
    """Numbers with only spaces between them, if every group of digits finds a place."""
    for size in range(1, min(len(groups), 7) + 1) if len(groups) <= 14 else ():
        try:
            first = read_phone(" ".join(groups[:size]), country)
        except InvalidPhone:
            continue
        if size == len(groups):
            return [first]
        if rest := _spaced_numbers(groups[size:], country):
            return [first, *rest]
    return None
