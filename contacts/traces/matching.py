"""Finding erased people in text, by digest alone."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from contacts.identity import digest_of, is_user_id
from contacts.importing.cells import read_phones
from contacts.phones import plain_digits
from contacts.traces.leaving import name_digest

_LIKE_A_NUMBER = re.compile(r"[+(]*\d[\d\s().\-‐-―]{5,}\d")
_MOST_NAME_CELLS = 3
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Erased:
    digests: set[UUID]
    # For numbers written without a country code.
    country: str

    def has_address(self, address: str) -> bool:
        return digest_of(address) in self.digests

    def has_name(self, name: str) -> bool:
        return len(name) <= _LONGEST_NAME and name_digest(name) in self.digests

    def without_numbers(self, text: str) -> str:
        """The text with their numbers cut out. It never grows."""
        return _LIKE_A_NUMBER.sub(lambda found: "" if self._is_theirs(found[0]) else found[0], text)

    def are_in(self, cells: Iterable[str]) -> bool:
        """Whether a row holds one's number, user id or full name, which may be spread over neighbouring cells."""
        filled = [cell for cell in cells if cell]
        if any(self.without_numbers(cell) != cell or (is_user_id(cell) and self.has_address(cell)) for cell in filled):
            return True
        return any(
            self.has_name(" ".join(filled[start : start + size]))
            for start in range(len(filled))
            for size in range(1, _MOST_NAME_CELLS + 1)
        )

    def _is_theirs(self, written: str) -> bool:
        if self.has_address("+" + re.sub(r"\D", "", plain_digits(written))):
            return True
        return any(self.has_address(phone.e164) for phone in read_phones(written, self.country)[0])
