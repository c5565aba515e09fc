"""From an export to its records: the rows of one customer, order or product together. It touches no database."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import IO

import orjson

from contacts.importing.layout import Column, Row, Use
from contacts.importing.limits import UnreadableFile
from contacts.importing.reading import filled_rows
from contacts.importing.values import ColumnSurvey
from contacts.importing.vocabulary import fold

Cells = dict[str, str]

_HEADER_WITHIN = 30
_NOT_AN_EXPORT = (
    "This is not Shopify's export of customers, orders or products. Export it again as a plain CSV file, unzip it if "
    "it comes zipped, and upload it with its headings unchanged."
)


@dataclass(frozen=True)
class Format:
    # Any of these headings tells this export from the others.
    signs: list[str]
    # Our name for a column -> its headings, the newest first.
    columns: dict[str, list[str]]
    needed: list[str]
    # Rows that follow each other with the same value here make one record.
    grouped_by: str = ""


def _address(prefix: str) -> dict[str, list[str]]:
    return {f"{prefix.lower()}_{each.lower()}": [f"{prefix} {each}"] for each in ("Name", "Phone", "Country", "City")}


FORMATS = {
    "orders": Format(
        ["Lineitem name"],
        {
            "number": ["Name"],
            "id": ["Id"],
            "email": ["Email"],
            "phone": ["Phone"],
            "status": ["Financial Status"],
            "currency": ["Currency"],
            "total": ["Total"],
            "refunded": ["Refunded Amount"],
            "created_at": ["Created at"],
            "cancelled_at": ["Cancelled at"],
            "item": ["Lineitem name"],
            "sku": ["Lineitem sku"],
            "quantity": ["Lineitem quantity"],
            "price": ["Lineitem price"],
            **_address("Billing"),
            **_address("Shipping"),
        },
        ["number", "id", "currency", "total", "created_at"],
        "number",
    ),
    "products": Format(
        ["URL handle", "Handle"],
        {
            "handle": ["URL handle", "Handle"],
            "title": ["Title"],
            "category": ["Product category"],
            "type": ["Type", "Custom Product Type"],
            "sku": ["SKU", "Variant SKU"],
        },
        ["title"],
        "handle",
    ),
    "customers": Format(
        ["Accepts Email Marketing", "Accepts WhatsApp Marketing", "Tax Exempt"],
        {
            "id": ["Customer ID"],
            "first_name": ["First Name"],
            "last_name": ["Last Name"],
            "email": ["Email"],
            "phone": ["Phone"],
            "address_phone": ["Default Address Phone"],
            "country": ["Default Address Country Code", "Country Code"],
            "city": ["Default Address City", "City"],
            "tags": ["Tags"],
            "whatsapp": ["Accepts WhatsApp Marketing"],
        },
        ["phone"],
    ),
}
# A spreadsheet may have rewritten these in its own country's way.
_SURVEYED = ["created_at", "total", "refunded", "price"]


@dataclass(frozen=True)
class Contents:
    holds: str
    records: int
    columns: dict[str, Column]


def extract_records(path: Path, country: str, target: IO[bytes]) -> Contents:
    """Writes [its first row's number, its rows] for each record. The whole file is read before anything changes."""
    rows = filled_rows(path, country)
    holds, header = _find_header(rows)
    places = _places(holds, header)
    surveys = {name: ColumnSurvey(Column(name, Use.FIELD), country) for name in _SURVEYED if name in places}

    def named() -> Iterator[tuple[int, Cells]]:
        for number, cells in rows:
            if cells != header:
                row = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
                for name, survey in surveys.items():
                    survey.see(number, row[name])
                yield number, row

    count = 0
    for _, group in groupby(named(), lambda row: row[1].get(FORMATS[holds].grouped_by) or row[0]):
        numbers, record = zip(*group, strict=True)
        target.write(orjson.dumps([numbers[0], record]) + b"\n")
        count += 1
    if not count:
        raise UnreadableFile(f"This file has headings but no {holds}. Check that you chose the right one.")
    for survey in surveys.values():
        survey.conclude()
    if (dates := surveys.get("created_at")) and dates.column.doubt:
        raise UnreadableFile(
            f"Row {dates.column.doubt_row} has the date “{dates.column.doubt}”, which reads two ways. "
            "Upload the file as Shopify made it, without saving it in a spreadsheet."
        )
    return Contents(holds, count, {name: survey.column for name, survey in surveys.items()})


def _find_header(rows: Iterator[Row]) -> tuple[str, list[str]]:
    for _, cells in islice(rows, _HEADER_WITHIN):
        headings = set(map(_plain, cells))
        for holds, layout in FORMATS.items():
            if headings & set(map(_plain, layout.signs)):
                return holds, cells
    raise UnreadableFile(_NOT_AN_EXPORT)


def _places(holds: str, header: list[str]) -> dict[str, int]:
    layout, found = FORMATS[holds], list(map(_plain, header))
    places = {}
    for name, headings in layout.columns.items():
        if present := [found.index(each) for each in map(_plain, headings) if each in found]:
            places[name] = present[0]
        elif name in layout.needed:
            raise UnreadableFile(f"This export of {holds} has no column “{headings[0]}”. Export it again from Shopify.")
    return places


def _plain(heading: str) -> str:
    return fold(heading).replace(" ", "")
