"""Reading Meta's JSON, in which any part may be missing or of an unexpected type."""

from typing import Any

from crm.text import storable

LARGEST_INTEGER = 2**31 - 1


def as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_dicts(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_text(value: object, limit: int = 500) -> str:
    """A string or a whole number as storable text, cut to `limit`. Anything else is empty."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    return storable(str(value)).strip()[:limit]


def as_integer(value: object, largest: int = LARGEST_INTEGER) -> int | None:
    """A number from 0 to `largest`, however it is written."""
    text = as_text(int(value) if isinstance(value, float) and value.is_integer() else value, 30)
    return int(text) if text.isascii() and text.isdecimal() and int(text) <= largest else None


def as_storable(value: object, depth: int = 12) -> Any:
    """A copy that a JSON column can hold."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, dict) and depth:
        return {storable(key): as_storable(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list) and depth:
        return [as_storable(item, depth - 1) for item in value]
    return value if isinstance(value, int) or (isinstance(value, float) and abs(value) < float("inf")) else None
