"""Rows of a CSV or TSV file, or of pasted text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import TextIO

from contacts.export_format import is_export_header
from contacts.importing.limits import MAX_ROW_LENGTH, UnreadableFile, overlong

# On a tie the first wins: a comma is the likeliest of these to be part of a value.
SEPARATORS = "\t;|,"
_SAMPLE_LENGTH = 2**16
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\s*', re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d{1,4}[.)] +(?!\d{2,4}\b)")
_ONLY_A_NUMBER = re.compile(r"\s*\+?(?:[ ()-]*\d){9,15}\s*")


def delimited_rows(file: TextIO) -> Iterator[tuple[int, list[str]]]:
    lines = (line.replace("\0", "") for line in iter(lambda: file.readline(MAX_ROW_LENGTH * 2), ""))
    sample, length = [], 0
    for line in lines:
        sample.append(line)
        length += len(line)
        if length > _SAMPLE_LENGTH:
            break
    if sample and (declared := _DECLARED_SEPARATOR.fullmatch(sample[0])):
        separator, sample = declared[1], sample[1:]
    elif ours := [candidate for candidate in SEPARATORS if sample and is_export_header(sample[0].split(candidate))]:
        separator = ours[0]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    filled = [line for line in sample if line.strip()]
    if len(filled) == 1 and all(map(_ONLY_A_NUMBER.fullmatch, numbers := filled[0].strip(" ,;\r\n").split(separator))):
        # One line of bare numbers is many people, not one person with many phones.
        sample = [number + "\n" for number in numbers]
    elif filled and all(map(_LIST_NUMBER.match, filled)):
        return _parse((_LIST_NUMBER.sub("", line) for line in chain(sample, lines)), separator)
    return _parse(chain(sample, lines), separator)


def _fit(sample: list[str], separator: str) -> int:
    """How many rows this separator splits, and how many of those into equally many cells."""
    widths: Counter[int] = Counter()
    try:
        for cells in islice(csv.reader(sample, delimiter=separator, skipinitialspace=True), 200):
            if len(cells) > 1 and not any(cell.count('"') % 2 for cell in cells):
                widths[len(cells)] += 1
    except csv.Error:
        return 0
    return widths.total() + max(widths.values(), default=0)


def _parse(lines: Iterator[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    number, length = 1, 0
    row_lines: list[str] = []

    def measured() -> Iterator[str]:
        nonlocal length
        for line in lines:
            length += len(line)
            if length > MAX_ROW_LENGTH:
                raise overlong(number)
            row_lines.append(line)
            yield line

    try:
        for cells in csv.reader(measured(), delimiter=separator, skipinitialspace=True):
            if len(row_lines) > 1:
                _check_quotes(row_lines, separator, number)
            yield number, cells
            number, length = number + 1, 0
            row_lines.clear()
    except csv.Error:
        raise overlong(number) from None


def _check_quotes(row_lines: list[str], separator: str, number: int) -> None:
    """A stray quotation mark would otherwise swallow the rows after it without a word."""
    padded = re.compile(f'" +(?={re.escape(separator)}|$)')
    tight = (padded.sub('"', line) for line in row_lines)
    try:
        list(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise UnreadableFile(
            f'Row {number} opens a quotation mark (") that is never closed. Remove it and try again.'
        ) from None
