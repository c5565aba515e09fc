"""Listing what a ZIP file from outside holds, without unpacking it."""

import zipfile
from typing import IO, cast

# Room for tens of thousands of members. Millions would take gigabytes of memory just to list.
LONGEST_INDEX = 4 * 2**20


def members_of(content: IO[bytes]) -> list[zipfile.ZipInfo] | None:
    """None if it is damaged, or has too many."""
    try:
        with zipfile.ZipFile(cast(IO[bytes], _ShortReads(content))) as archive:
            return archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        return None


class _ShortReads:
    """ZipFile asks for the whole index in one read."""

    def __init__(self, content: IO[bytes]) -> None:
        self._content, self.seek, self.tell = content, content.seek, content.tell

    def read(self, size: int = -1) -> bytes:
        if size > LONGEST_INDEX:
            raise zipfile.BadZipFile
        return self._content.read(size)
