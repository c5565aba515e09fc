"""One stored form for a phone number, however it was written."""

import re
import unicodedata
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import phonenumbers
from babel.core import get_global
from phonenumbers import NumberParseException, PhoneMetadata, PhoneNumber, PhoneNumberType
from phonenumbers.tzdata import TIMEZONE_DATA

MAX_TEXT_LENGTH = 200

PROBLEMS = {
    "missing_phone": "There is no phone number. Add one.",
    "lost_digits": (
        "A spreadsheet shortened this number and its last digits are lost. "
        "Format the column as text and copy the number again from where it came from."
    ),
    "too_short": "This number has too few digits. Write it in full, with its area and country code.",
    "too_long": "This number has too many digits. Check it, and give one number only.",
    "invalid_number": "No such number exists. Check the digits, and start with + and the country code.",
    "not_a_number": "This is not a phone number. Write the number in digits, with its country code.",
}

_SCIENTIFIC = re.compile(r"\+?(\d)(?:[.,](\d+))?e\+?(\d{1,2})", re.IGNORECASE)
_FLOAT_SUFFIX = re.compile(r"(\+?\d{7,})[.,]0{1,2}")
_EXTENSION = re.compile(r"(?<=\d)[\s,;(]*(?:ext|extn|extension|x|ramal|int|anexo|poste|#)[\s.:=]*\d{1,6}\)?$", re.I)
# Words may stand before or after the number ("p:", "tel:", "wa.me/", "(home)"), but not inside it.
_NUMBER_AMONG_WORDS = re.compile(r"[^\d+]*(\+[\s(+]*)?(\d[\d\s().,/_\-‐-―−·]*)\D*")
_NOT_A_DIGIT = re.compile(r"\D")
_MOBILE_TYPES = (PhoneNumberType.MOBILE, PhoneNumberType.FIXED_LINE_OR_MOBILE)


class InvalidPhone(ValueError):
    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return PROBLEMS[self.cause]


class Phone(NamedTuple):
    e164: str
    is_mobile: bool


class Place(NamedTuple):
    country: str
    timezone: str


def canonical_phone(text: str, country: str = "") -> str:
    """The number in E.164. Without + or 00 it is read in `country`, and failing that as starting with its code."""
    return read_phone(text, country).e164


def read_phone(text: str, country: str = "") -> Phone:
    has_plus, digits = _digits_of(text)
    country = country.upper() if country.upper() in phonenumbers.SUPPORTED_REGIONS else ""
    if country and (e164 := _plain_home_mobile(has_plus, digits, country)):
        return Phone(e164, True)
    if has_plus and (e164 := _plain_home_mobile(has_plus, digits, _only_country_of(digits[:4]))):
        return Phone(e164, True)
    if has_plus or not country:
        written = "+" + digits.removeprefix("00")
        phone = _existing(written, "")
    else:
        written = digits
        phone = _national_or_foreign(digits, country)
    if phone is None:
        raise InvalidPhone(_why_invalid(written, country))
    return phone


def phone_from_wa_id(wa_id: str) -> str | None:
    """Meta vouches for the id, so a number that libphonenumber does not know is kept."""
    if not re.fullmatch(r"\+?[0-9]{5,15}", wa_id):
        return None
    return "+" + _one_form(wa_id.removeprefix("+"))


def locate(phone: str) -> Place:
    digits = phone.removeprefix("+")
    code, longest = _code_and_longest_prefix(digits[:4])
    if not code:
        return Place("", "")
    country = _country_of(code, digits[len(code) :])
    if digits.startswith("614"):
        return Place(country, "")  # The data puts every Australian mobile in Sydney.
    for size in range(longest, 0, -1):
        if zones := TIMEZONE_DATA.get(digits[:size]):
            return Place(country, _shared_zone(zones, country))
    return Place(country, "")


def plain_digits(text: str) -> str:
    """The text with digits of any script as 0-9, and without invisible direction marks."""
    if text.isascii():
        return text
    visible = (char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")
    return "".join(str(unicodedata.decimal(char, char)) for char in visible)


def _digits_of(text: str) -> tuple[bool, str]:
    if len(text) > MAX_TEXT_LENGTH:
        raise InvalidPhone("too_long")
    if text.isascii() and text.removeprefix("+").isdecimal():
        return text[0] == "+", text.removeprefix("+")
    text = plain_digits(text).strip().strip("'\"=’‘`").strip()
    if not text:
        raise InvalidPhone("missing_phone")
    if scientific := _SCIENTIFIC.fullmatch(text):
        first, rest, exponent = scientific.groups("")
        if len(rest) < int(exponent):
            raise InvalidPhone("lost_digits")
        if rest[int(exponent) :].strip("0"):
            raise InvalidPhone("not_a_number")
        return False, first + rest[: int(exponent)]
    if as_float := _FLOAT_SUFFIX.fullmatch(text):
        text = as_float[1]
    found = _NUMBER_AMONG_WORDS.fullmatch(_EXTENSION.sub("", text))
    if not found or "@" in text:
        raise InvalidPhone("too_long" if len(_NOT_A_DIGIT.sub("", text)) > 15 else "not_a_number")
    return bool(found[1]), _NOT_A_DIGIT.sub("", found[2])


def _plain_home_mobile(has_plus: bool, digits: str, country: str) -> str | None:
    """A short cut for the usual row of a list: libphonenumber's own pattern, without the cost of its parser."""
    code, trunk, mobile = _mobile_pattern(country)
    if has_plus and not digits.startswith(code):
        return None
    national = digits[len(code) :] if has_plus else digits.removeprefix("0") if trunk == "0" else digits
    if not mobile.fullmatch(national) or national.startswith((trunk or "0", "0", code)):
        return None
    return "+" + _one_form(code + national)


@cache
def _mobile_pattern(country: str) -> tuple[str, str, re.Pattern[str]]:
    metadata = PhoneMetadata.metadata_for_region(country)
    if not metadata or not metadata.mobile or not metadata.mobile.national_number_pattern or country == "AR":
        return "", "", re.compile("(?!)")  # Argentina's 9 is written only from abroad.
    return (
        str(metadata.country_code),
        metadata.national_prefix or "",
        re.compile(metadata.mobile.national_number_pattern),
    )


def _national_or_foreign(digits: str, country: str) -> Phone | None:
    national = _existing(digits, country)
    if digits.startswith("0"):
        return national or (_existing("+" + digits[2:], "") if digits.startswith("00") else None)
    if national and (national.is_mobile or len(digits) < 11):
        return national
    # Some countries have landlines of almost any length, so a mistyped number often passes for one of those.
    foreign = _existing("+" + digits, "")
    if foreign and (foreign.is_mobile or (not national and len(digits) >= 11)):
        return foreign
    return national


def _existing(written: str, country: str) -> Phone | None:
    number = _parse(written, country)
    if number is None:
        return None
    digits = f"{number.country_code}{phonenumbers.national_significant_number(number)}"
    stored = _one_form(digits)
    if stored != digits:
        number = _parse("+" + stored, "")
    kind = phonenumbers.number_type(number) if number else PhoneNumberType.UNKNOWN
    return None if kind == PhoneNumberType.UNKNOWN else Phone("+" + stored, kind in _MOBILE_TYPES)


def _parse(written: str, country: str) -> PhoneNumber | None:
    try:
        return phonenumbers.parse(written, country or None)
    except NumberParseException:
        return None


def _one_form(digits: str) -> str:
    """Where WhatsApp knows one person by two numbers, the one that we store."""
    if not digits.startswith(("52", "54", "55")):
        return digits
    if brazil := re.fullmatch(r"(55[1-9]{2})([6-9]\d{7})", digits):
        return f"{brazil[1]}9{brazil[2]}"
    if mexico := re.fullmatch(r"52(?:1|01|044|045|520?1)(\d{10})", digits):
        return f"52{mexico[1]}"
    if argentina := re.fullmatch(r"54([1-3]\d{9})", digits):
        return f"549{argentina[1]}"
    return digits


def _why_invalid(written: str, country: str) -> str:
    digits = written.removeprefix("+")
    if len(digits) < 7:
        return "too_short"
    if len(digits.lstrip("0")) > 15:
        return "too_long"
    number = _parse(written, country)
    if number is None or not digits.strip("0"):
        return "invalid_number"
    national = phonenumbers.national_significant_number(number).lstrip("0")
    if number.country_code == 54 and national.startswith("15"):
        return "too_short"  # Argentina's mobile prefix, with no area code before it.
    metadata = PhoneMetadata.metadata_for_region(phonenumbers.region_code_for_country_code(number.country_code or 0))
    lengths = metadata.mobile.possible_length if metadata and metadata.mobile else ()
    if lengths and len(national) < min(lengths):
        return "too_short"
    return "too_long" if lengths and len(national) > max(lengths) else "invalid_number"


@lru_cache(maxsize=10_000)
def _code_and_longest_prefix(start: str) -> tuple[str, int]:
    """The country code of numbers that start so, and how many of their digits can bear on the time zone."""
    code = next((start[:size] for size in (1, 2, 3) if _regions_of(start[:size])), "")
    return code, max((len(prefix) for prefix in TIMEZONE_DATA if prefix.startswith(start)), default=len(start))


@cache
def _regions_of(code: str) -> tuple[str, ...]:
    return tuple(phonenumbers.region_codes_for_country_code(int(code))) if re.fullmatch(r"[1-9][0-9]*", code) else ()


def _only_country_of(start: str) -> str:
    regions = _regions_of(_code_and_longest_prefix(start)[0])
    return regions[0] if len(regions) == 1 else ""


def _country_of(code: str, national: str) -> str:
    regions = _regions_of(code)
    if len(regions) == 1:
        return regions[0] if regions[0] in phonenumbers.SUPPORTED_REGIONS else ""
    if code == "1":
        return _region_of_sample(f"+1{national[:3]}2345678")  # The area code alone decides.
    return _region_of_sample(f"+{code}{national[:5].ljust(len(national), '5')}") or regions[0]


@lru_cache(maxsize=65536)
def _region_of_sample(phone: str) -> str:
    number = _parse(phone, "")
    return (phonenumbers.region_code_for_number(number) if number else "") or ""


@cache
def _shared_zone(zones: tuple[str, ...], country: str) -> str:
    own = tuple(get_global("territory_zones").get(country, ()))
    zones = tuple(zone for zone in zones if zone in own) or own or zones
    year = datetime.now(UTC).year
    seasons = [datetime(year, month, 15, tzinfo=UTC) for month in (1, 4, 7, 10)]
    clocks = {tuple(moment.astimezone(ZoneInfo(zone)).utcoffset() for moment in seasons) for zone in zones}
    return zones[0] if len(clocks) == 1 else ""
