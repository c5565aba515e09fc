"""Files and folders that have a fixed name in the storage, so that any machine can take over the work on them."""

import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from crm.storage.base import StorageUnavailable, media_storage
from crm.storage.scratch import scratch_file

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredFile:
    name: str

    def open(self) -> IO[bytes]:
        content = media_storage().open(self.name).file
        assert content
        return content

    def size(self) -> int:
        """0 if it is not there."""
        try:
            return media_storage().size(self.name)
        except FileNotFoundError:
            return 0

    def local_copy(self) -> AbstractContextManager[Path]:
        return media_storage().local_copy(self.name)

    def put(self, content: IO[bytes]) -> None:
        content.seek(0)
        media_storage().put(self.name, content)

    @contextmanager
    def writing(self) -> Iterator[IO[bytes]]:
        """What is written is stored as the block ends, unless it raises."""
        with scratch_file() as draft:
            yield draft
            self.put(draft)

    def delete(self) -> None:
        media_storage().delete(self.name)


@dataclass(frozen=True)
class StoredFolder:
    name: str

    def __truediv__(self, name: str) -> StoredFile:
        return StoredFile(f"{self.name}/{name}")

    def exists(self) -> bool:
        return any(media_storage().walk(self.name))

    def discard(self) -> None:
        """Never fails, so a sweep must look for what is left."""
        try:
            media_storage().delete_folder(self.name)
        except StorageUnavailable as error:
            logger.warning("Could not delete %s yet. %s.", self.name, error)
