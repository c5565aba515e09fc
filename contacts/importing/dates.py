"""Dates as people write them."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache

from babel import Locale

from contacts.importing import vocabulary
from contacts.importing.vocabulary import fold
from contacts.phones import plain_digits

_TIME = (
    r"(?:(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.? ?m\.?)? ?(Z|UTC|GMT|[+-]\d\d:?\d\d)?)?"
)
YEAR_FIRST = re.compile(r"(\d{4})[./-](\d\d?)[./-](\d\d?)" + _TIME, re.I)
_YEAR_LAST = re.compile(r"(\d\d?)[./-] ?(\d\d?)[./-] ?(\d{4}|\d\d)" + _TIME, re.I)
_DAY_THEN_MONTH = re.compile(
    r"(\d\d?)(?:st|nd|rd|th)?[ ./-]*(?:de )?([^\W\d]{3,})[ .,/-]*(?:de )?(\d{4}|\d\d)" + _TIME, re.I
)
_MONTH_THEN_DAY = re.compile(r"([^\W\d]{3,})[ .-]*(\d\d?)(?:st|nd|rd|th)?[ ,-]+(\d{4})" + _TIME, re.I)
# A date whose cell lost its format shows as the days since 1899; these reach from 1927 to 2063.
DAY_COUNT = re.compile(r"[1-5]\d{4}")
_DAY_ZERO = date(1899, 12, 30)


@lru_cache(maxsize=4096)
def read_date(cell: str, day_first: bool) -> str | None:
    """ISO 8601, with the time if there is one; None if there is no such date."""
    if DAY_COUNT.fullmatch(cell):
        return (_DAY_ZERO + timedelta(int(cell))).isoformat()
    parts = _date_parts(cell, day_first)
    if parts is None:
        return None
    year, month, day, (hour, minute, second, half, zone) = parts
    if year < 100:
        year += 2000 if 2000 + year <= datetime.now(UTC).year + 5 else 1900
    try:
        text = date(year, month, day).isoformat()
        if not hour:
            return text
        hours = int(hour) % 12 + (12 if half.lower() == "p" else 0) if half else int(hour)
        offset = "+00:00" if zone.isalpha() else zone
        return datetime.fromisoformat(f"{text}T{hours:02}:{minute}:{second or '00'}{offset}").isoformat()
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def both_readings(cell: str) -> tuple[str | None, str | None] | None:
    """Day first and month first; None if it does not even look like a date."""
    return (read_date(cell, True), read_date(cell, False)) if _date_parts(cell, True) else None


def _date_parts(cell: str, day_first: bool) -> tuple[int, int, int, tuple[str, ...]] | None:
    cell = plain_digits(cell)
    month: int | None
    if found := YEAR_FIRST.fullmatch(cell):
        year, month, day = found[1], int(found[2]), found[3]
    elif found := _YEAR_LAST.fullmatch(cell):
        year, month, day = found[3], int(found[2 if day_first else 1]), found[1 if day_first else 2]
    elif found := _DAY_THEN_MONTH.fullmatch(cell):
        year, month, day = found[3], _months().get(fold(found[2])), found[1]
    elif found := _MONTH_THEN_DAY.fullmatch(cell):
        year, month, day = found[3], _months().get(fold(found[1])), found[2]
    else:
        return None
    return None if month is None else (int(year), month, int(day), found.groups("")[3:])


@cache
def _months() -> dict[str, int]:
    return {"sept": 9} | {
        fold(name): number
        for language in reversed(vocabulary.LANGUAGES)
        for width in ("wide", "abbreviated")
        for number, name in Locale(language).months["format"][width].items()
    }
