"""Works out how a text file's bytes stand for letters."""

import codecs
import re
import unicodedata
from pathlib import Path

import charset_normalizer

from contacts.importing.limits import UnreadableFile

_BLOCK = 2**20
_SAMPLE = 2**15
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Windows saves "CSV" in, by country. Everywhere else it is cp1252.
_LATIN_PAGES = {"cp1250": "PL CZ SK HU RO HR SI BA AL RS", "cp1254": "TR AZ", "cp1257": "LT LV EE", "cp1258": "VN"}
_OTHER_PAGES = {
    "cp1256": "SA AE EG KW QA BH OM JO LB IQ SY YE LY TN DZ MA SD PS IR PK AF",
    "cp1251": "RU UA BY BG KZ KG MK RS UZ TJ MD MN",
    "cp1253": "GR CY",
    "cp1255": "IL",
    "cp874": "TH",
    "gb18030": "CN SG",
    "cp950": "TW HK MO",
    "cp932": "JP",
    "cp949": "KR",
}
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_ORDINARY_MARKS = "’‘“”–—…€£°ºª«»¿¡·´®©™\xa0"

# A UTF-8 file with a few rows pasted in from Windows is common; those bytes are read as Windows wrote them.
STRAY_BYTES = "wellsent_stray_bytes"


def _read_stray_bytes(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error(STRAY_BYTES, _read_stray_bytes)


def detect_encoding(path: Path, country: str) -> str:
    with path.open("rb") as file:
        start = file.read(4096)
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8 and min(even, odd) < max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    controls = len(re.findall(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]", start))
    if start.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")) or controls > 4 + len(start) / 50:
        raise UnreadableFile("This file is not a list. Save your contacts as CSV, Excel or vCard and try again.")
    sample = _words_beyond_ascii(path)
    as_utf8 = sample.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd")
    if sum(not char.isascii() for char in as_utf8) - broken >= broken:
        return "utf-8"
    return _legacy_encoding(sample, country)


def _words_beyond_ascii(path: Path) -> bytes:
    """From anywhere in the file, as the first accent may be on the last row."""
    sample = b""
    with path.open("rb") as file:
        while len(sample) < _SAMPLE and (block := file.read(_BLOCK) + file.readline(_SAMPLE)):
            if not block.isascii():
                sample += b" ".join(word for word in re.split(rb"[\x00-\x2f;]+", block) if not word.isascii()) + b" "
    return sample[: sample.rfind(b" ", 0, _SAMPLE) + 1]


def _legacy_encoding(sample: bytes, country: str) -> str:
    words = _WORD.findall(sample)
    # Latin words carry an accent here and there; words in other scripts have no ASCII letters to speak of.
    foreign = sum(len(word) for word in words if len(word) > 2 and sum(byte > 127 for byte in word) > len(word) * 0.7)
    if foreign > sum(map(len, words)) / 2:
        for encoding in _pages_of(country, _OTHER_PAGES):
            if "\ufffd" not in sample.decode(encoding, "replace"):
                return encoding
        if best := charset_normalizer.from_bytes(sample, cp_isolation=list(_OTHER_PAGES)).best():
            return best.encoding
    # charset-normalizer needs prose to tell Latin pages apart; a few names are better judged by their spelling.
    candidates = [*_pages_of(country, _LATIN_PAGES), "cp1252", "cp1250", "mac_roman", "cp850"]
    return min(candidates, key=lambda encoding: _oddities(sample.decode(encoding, "replace")))


def _pages_of(country: str, pages: dict[str, str]) -> list[str]:
    return [encoding for encoding, countries in pages.items() if country in countries.split()]


def _oddities(text: str) -> int:
    """Counts what nobody types: symbols and capitals inside words."""
    count = 0
    for before, char, after in zip(" " + text, text, text[1:] + " ", strict=False):
        if char.isascii() or unicodedata.combining(char):
            continue
        if char in _ORDINARY_MARKS:
            count += before.isalpha() and after.isalpha() and char not in "’´–\xa0"
        else:
            count += not char.isalpha() or (char.isupper() and before.islower())
    return count
