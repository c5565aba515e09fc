"""The headings of our own export, which the importer knows again and then reads exactly, with no guessing."""

import re
from collections.abc import Iterable

DETAILS = ("phone", "name", "tags", "marketing")
CONSENT = ("opt_in_source", "opted_in_at", "opted_out_at", "declined_at", "blocked_at", "review_since", "retired_at")
# For the reader only: an import leaves these to what really happens.
HISTORY = ("last_delivered_at", "last_read_at", "last_replied_at", "last_clicked_at", "last_order_at", "created_at")
HEADINGS = (*DETAILS, *CONSENT, "user_id", *HISTORY)

_SIGNATURE = {"phone", "marketing", "opt_in_source", "opted_out_at"}
_TYPE_WORDS = {"text": "text", "number": "number", "date": "date", "boolean": "yes or no"}
_TYPED = re.compile(rf"(.+) \(({'|'.join(_TYPE_WORDS.values())})\)", re.IGNORECASE | re.DOTALL)


def plain_heading(cell: str) -> str:
    """As we write it, even if it has been restyled as "Opt In Source"."""
    return re.sub(r"[\s-]+", "_", cell.strip(' "\r\n').lower())


def is_export_header(cells: Iterable[str]) -> bool:
    return set(map(plain_heading, cells)) >= _SIGNATURE


def field_heading(name: str, field_type: str) -> str:
    """Such as "Birthday (date)"."""
    return f"{name} ({_TYPE_WORDS[field_type]})"


def read_field_heading(heading: str) -> tuple[str, str] | None:
    """The field's name and type; None for a column that somebody has added to the file."""
    typed = _TYPED.fullmatch(heading)
    return typed and (typed[1], next(name for name, word in _TYPE_WORDS.items() if word == typed[2].lower()))
