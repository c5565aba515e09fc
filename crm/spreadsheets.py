"""CSV downloads that open correctly in a spreadsheet and cannot run as formulas there."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

_FORMULA_STARTS = ("=", "+", "-", "@")
_ROWS_PER_CHUNK = 1000


class Phone(str):
    """A checked E.164 number: digits after a plus cannot be a harmful formula, so it is written as it is."""


def inert(value: object) -> str:
    text = "" if value is None else str(value)
    if isinstance(value, Phone):
        return text
    # An apostrophe is escaped too, so that an import can always take exactly one off again.
    risky = text.startswith(("\t", "\r", "'")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if risky else text


def csv_download(filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    response = StreamingHttpResponse(_chunks(header, iter(rows)), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    return response


def _chunks(header: Sequence[str], rows: Iterator[Sequence[object]]) -> Iterator[bytes]:
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    yield _encoded([header], "utf-8-sig")
    while chunk := list(islice(rows, _ROWS_PER_CHUNK)):
        yield _encoded(chunk, "utf-8")


def _encoded(rows: Iterable[Sequence[object]], encoding: str) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([inert(cell) for cell in row] for row in rows)
    return buffer.getvalue().encode(encoding)
