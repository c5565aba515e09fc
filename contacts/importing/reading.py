"""From a file of any kind to plain rows and their layout. Nothing here touches the database."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from json.encoder import encode_basestring
from pathlib import Path
from typing import IO

import orjson

from contacts.export_format import is_export_header
from contacts.importing.cells import tidy_row
from contacts.importing.charsets import STRAY_BYTES, detect_encoding
from contacts.importing.delimited import delimited_rows
from contacts.importing.layout import SAMPLE_ROWS, Layout, Row, detect_layout
from contacts.importing.limits import MAX_ROWS, MAX_UNPACKED_BYTES, SPLIT_IT, UnreadableFile, check_file_size, check_row
from contacts.importing.own_export import as_own_export, exact_row, restore_types
from contacts.importing.values import ColumnSurvey
from contacts.importing.vcards import vcard_rows
from contacts.importing.workbooks import is_workbook, workbook_rows

NO_PHONE_COLUMN = "No column holds phone numbers. Add one headed “Phone”, or choose the right column in the preview."
_SAMPLE_LENGTH = 2**22


@dataclass
class Table:
    layout: Layout
    row_count: int
    unread_sheets: list[str]


def extract_rows(
    path: Path, country: str, target: IO[bytes], still_working: Callable[[], None] = lambda: None
) -> Table:
    """Writes the rows under the header to `target`, for `stored_rows`, so that later steps can start at any of them.

    The whole file is read, and so refused if need be, before one contact is changed.
    """
    check_file_size(path.stat().st_size)
    unread_sheets: list[str] = []
    rows = _filled(_raw_rows(path, country, unread_sheets))
    sample = list(islice(_up_to_length(rows, _SAMPLE_LENGTH), SAMPLE_ROWS))
    if not sample:
        raise UnreadableFile("This file is empty. Check that you chose the right one.", "empty_file")
    layout = as_own_export(detect_layout(sample, country), sample)
    surveys = [ColumnSurvey(column, country) for column in layout.columns]
    undecided = list(enumerate(surveys))
    header = next((cells for number, cells in sample if number == layout.header_row), None)
    count = size = 0
    for number, cells in chain(sample, rows):
        if number < layout.first_row or cells == header:
            continue
        size += target.write(f"[{number},[{','.join(map(encode_basestring, cells))}]]\n".encode())
        for position, survey in undecided:
            if position < len(cells):
                survey.see(number, cells[position])
        count += 1
        if count % 1000 == 0:
            undecided = [(position, survey) for position, survey in undecided if not survey.is_plain_text]
            still_working()
        if size > MAX_UNPACKED_BYTES:
            raise UnreadableFile(f"This file unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB. {SPLIT_IT}")
    if not count:
        raise UnreadableFile(
            "This file has headings but no contacts. Check that you chose the right one.", "empty_file"
        )
    for survey in surveys:
        survey.conclude()
    restore_types(layout)
    return Table(layout, count, unread_sheets)


def filled_rows(path: Path, country: str) -> Iterator[Row]:
    """Every row that holds anything, headings and all, for a file whose layout is known."""
    check_file_size(path.stat().st_size)
    return _filled(_raw_rows(path, country, []))


def stored_rows(source: IO[bytes], count: int, length: int) -> list[Row]:
    """The next `count` rows, or fewer if they come to `length` bytes."""
    lines: list[bytes] = []
    while len(lines) < count and length > 0 and (line := source.readline()):
        lines.append(line)
        length -= len(line)
    return orjson.loads(b"[" + b",".join(lines) + b"]")


def _raw_rows(path: Path, country: str, unread_sheets: list[str]) -> Iterator[Row]:
    with path.open("rb") as binary:
        start = binary.read(8)
    if is_workbook(start):
        yield from workbook_rows(path, country, unread_sheets)
        return
    with path.open(encoding=detect_encoding(path, country), errors=STRAY_BYTES, newline="") as file:
        opening = file.read(2000).lstrip()
        if re.match(r'<(?:!doctype|html|table|\?xml|meta|head|style)|\[\s*\{|\{\s*"|\{\\rtf', opening, re.IGNORECASE):
            raise UnreadableFile("This file is not a plain table. Open it in a spreadsheet and save it as CSV or xlsx.")
        file.seek(0)
        if re.search(r"^BEGIN:VCARD\s*$", opening[:200], re.IGNORECASE | re.MULTILINE) or opening[:11] == "BEGIN:VCARD":
            yield from vcard_rows(file)
        else:
            yield from delimited_rows(file)


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    tidy = tidy_row
    for number, raw in rows:
        if number <= SAMPLE_ROWS and is_export_header(raw):
            tidy = exact_row
        cells = tidy(raw) if raw else raw
        if cells or number > MAX_ROWS:
            check_row(number, cells)
            yield number, cells


def _up_to_length(rows: Iterator[Row], length: int) -> Iterator[Row]:
    for row in rows:
        yield row
        length -= sum(map(len, row[1]))
        if length < 0:
            return
