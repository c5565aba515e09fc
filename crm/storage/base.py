"""What the product needs of a storage, beyond what Django's own do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple, cast

from django.core.files.storage import Storage, storages

CHUNK_BYTES = 2**20
NOT_SHARED = (
    "The worker could not find the uploaded file. If Wellsent runs on several machines, they must share one media "
    "folder or bucket. Tell whoever runs it, then upload the file again."
)


class StorageUnavailable(OSError):
    """The bucket does not answer, or refuses us. The work is to be tried again, not given up."""


class StorageRefused(StorageUnavailable):
    """It answers, but not to these settings."""


class Entry(NamedTuple):
    name: str
    modified_at: datetime


class MediaStorage(Storage, ABC):
    """`open` only reads, and raises FileNotFoundError at once for a file that is not there."""

    @abstractmethod
    def put(self, name: str, content: IO[bytes]) -> None:
        """Store what is left to read of `content` under exactly this name. A reader never sees part of it."""

    @abstractmethod
    def walk(self, folder: str = "") -> Iterator[Entry]:
        """Every file under the folder, at any depth, in constant memory."""

    @abstractmethod
    def delete_folder(self, folder: str) -> None:
        """With all that is in it. It need not exist."""

    @abstractmethod
    def local_copy(self, name: str) -> AbstractContextManager[Path]:
        """For readers that want a path. They must not write to it."""


def media_storage() -> MediaStorage:
    return cast(MediaStorage, storages["default"])
