"""A phone's address book (vCard 2.1, 3.0 and 4.0) as a table, one card to a row.

Read by hand, one line at a time, so that photos take no memory and one odd card does not stop the rest.
"""

import quopri
import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from contacts.importing.limits import MAX_CELL_LENGTH, MAX_ROW_LENGTH, overlong

HEADINGS = ["Name", "WhatsApp", "Mobile", "Phone", "Company", "Email", "Birthday", "Tags"]

_PROPERTY = re.compile(r"(?:([\w-]+)\.)?(BEGIN|END|FN|N|TEL|ORG|EMAIL|BDAY|CATEGORIES|X-ABLABEL)(;[^:]*)?:", re.I)
_SYSTEM_GROUPS = {"mycontacts", "starred"}


class _Property(NamedTuple):
    group: str
    name: str
    parameters: str
    value: str


def vcard_rows(file: TextIO) -> Iterator[tuple[int, list[str]]]:
    """The headings as row 0, then each card under its position."""
    yield 0, list(HEADINGS)
    number, length = 0, 0
    card: list[_Property] | None = None
    for line in _unfolded(file):
        item = _read_property(line)
        if item.name in ("BEGIN", "END"):
            if card is not None:
                yield number, _row(card)
            card, length = ([] if item.name == "BEGIN" else None), 0
            number += item.name == "BEGIN"
        elif card is not None:
            card.append(item)
            length += len(line)
            if length > MAX_ROW_LENGTH or len(line) > MAX_CELL_LENGTH:
                raise overlong(number)
    if card is not None:
        yield number, _row(card)


def _unfolded(file: TextIO) -> Iterator[str]:
    """Whole lines, of the properties that we use."""
    current = ""
    for raw in iter(lambda: file.readline(MAX_ROW_LENGTH), ""):
        line = raw.rstrip("\r\n").replace("\0", "").lstrip("\ufeff")
        if len(current) > MAX_CELL_LENGTH:
            yield current
            current = ""
        if current.rstrip().endswith("=") and "QUOTED-PRINTABLE" in current.partition(":")[0].upper():
            current = current.rstrip()[:-1] + line
        elif line.startswith((" ", "\t")) and not (line.strip().isupper() and line.strip().endswith(":VCARD")):
            current += line[1:] if current else ""
        else:
            if current:
                yield current
            current = line.lstrip() if _PROPERTY.match(line.lstrip()) else ""
    if current:
        yield current


def _read_property(line: str) -> _Property:
    head, _, value = line.partition(":")
    label, _, parameters = head.upper().partition(";")
    group, _, name = label.rpartition(".")
    if "QUOTED-PRINTABLE" in parameters:
        charset = re.search(r"CHARSET=([\w-]+)", parameters)
        raw = quopri.decodestring(value.encode())
        try:
            value = raw.decode(charset[1] if charset else "utf-8")
        except (LookupError, UnicodeError):
            value = raw.decode("cp1252", "replace")
    return _Property(group, name, parameters, value)


def _row(card: list[_Property]) -> list[str]:
    def parts(name: str, separator: str = ";") -> list[str]:
        value = next((item.value for item in card if item.name == name), "")
        return [_unescape(part) for part in re.split(rf"(?<!\\){separator}", value)]

    family, given, middle, *_ = [*parts("N"), "", ""]
    name = ";".join(parts("FN")).strip() or " ".join(filter(None, (given, middle, family)))
    labels = {item.group: item.value.upper() for item in card if item.name == "X-ABLABEL" and item.group}
    whatsapp, mobile, other = [], [], []
    for item in sorted((item for item in card if item.name == "TEL"), key=lambda item: "PREF" not in item.parameters):
        marks, number = item.parameters + labels.get(item.group, ""), _unescape(item.value)
        if wa_id := re.search(r"WAID=(\d+)", marks):
            whatsapp.append("+" + wa_id[1])
        elif "WHATSAPP" in marks:
            whatsapp.append(number)
        elif "CELL" in marks or "MOBILE" in marks or "IPHONE" in marks:
            mobile.append(number)
        elif "FAX" not in marks:
            other.append(number)
    birthday = re.sub(r"^(\d{4})-?(\d\d)-?(\d\d).*", r"\1-\2-\3", parts("BDAY")[0])
    has_year = birthday[:4].isdigit() and not birthday.startswith("1604")  # Apple writes 1604 for "no year".
    tags = [tag for tag in parts("CATEGORIES", ",") if tag.lower() not in _SYSTEM_GROUPS]
    phones = [" ::: ".join(numbers) for numbers in (whatsapp, mobile, other)]
    return [name, *phones, parts("ORG")[0], parts("EMAIL")[0], birthday if has_year else "", ",".join(tags)]


def _unescape(value: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nN" else escape[1], value)
