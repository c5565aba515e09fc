"""Chance as a pure function of its inputs, so that the order of calls cannot change it."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

Option = TypeVar("Option")


def digest(*parts: object) -> bytes:
    return hashlib.sha256(ascii(parts).encode()).digest()


def draw(*parts: object) -> float:
    """From 0 up to, but not including, 1."""
    return int.from_bytes(digest(*parts)[:6]) / 2**48


def pick(options: Sequence[Option], *parts: object) -> Option:
    return options[int(draw(*parts) * len(options))]


def graph_id(*parts: object) -> str:
    """Fifteen digits."""
    return str(10**14 + int.from_bytes(digest(*parts)[:8]) % (9 * 10**14))
