"""Text that is safe to store, and counts in words."""

import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """The text without NUL or half a surrogate pair, neither of which PostgreSQL can hold."""
    return _UNSTORABLE.sub("", text)


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
