"""The stored files as one stream, as a ZIP would keep a line in memory for each of a million files."""

import os
import shutil
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO

from crm.runtime.backups.archive import CHUNK_BYTES, MEDIA, Backup
from crm.runtime.errors import CannotStart
from crm.storage.base import media_storage
from crm.storage.places import StoredFolder


def pack(stream: IO[bytes]) -> int:
    count, storage = 0, media_storage()
    with tarfile.open(fileobj=stream, mode="w|") as tar:
        for name, modified_at in storage.walk():
            # The product may delete a file at any moment. Its header must not be written unless its bytes can be.
            with suppress(FileNotFoundError), storage.local_copy(name) as path, path.open("rb") as file:
                entry = tarfile.TarInfo(name)
                entry.size, entry.mtime, entry.mode = (
                    os.fstat(file.fileno()).st_size,
                    int(modified_at.timestamp()),
                    0o600,
                )
                tar.addfile(entry, file)
                forget_entries(tar)
                count += 1
    return count


def check(backup: Backup) -> None:
    for _ in _entries(backup):
        pass


def unpack(backup: Backup, folder: Path) -> None:
    for entry, content in _entries(backup):
        path = folder / entry.name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            shutil.copyfileobj(content, file, CHUNK_BYTES)
        os.utime(path, (entry.mtime, entry.mtime))


@contextmanager
def empty_bucket() -> Iterator[None]:
    """Refuses a bucket that holds anything, and leaves it empty again if the block fails."""
    if any(media_storage().walk()):
        raise CannotStart(
            "S3_BUCKET already has files under S3_PREFIX. Restore never overwrites, and nothing was changed. "
            "Set S3_PREFIX to a new name, or use an empty bucket."
        )
    try:
        yield
    except BaseException:
        StoredFolder("").discard()
        raise


def upload(backup: Backup) -> None:
    for entry, content in _entries(backup):
        media_storage().put(entry.name, content)


def _entries(backup: Backup) -> Iterator[tuple[tarfile.TarInfo, IO[bytes]]]:
    with backup.archive.open(MEDIA) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
        while entry := tar.next():
            path = PurePosixPath(entry.name)
            content = tar.extractfile(entry) if entry.isreg() else None
            if content is None or path.is_absolute() or ".." in path.parts or not path.parts:
                raise CannotStart(
                    f"This backup has been altered: {entry.name!r} is not a plain file inside the media folder. "
                    "Nothing was changed. Use another backup."
                )
            yield entry, content
            forget_entries(tar)


def forget_entries(tar: tarfile.TarFile) -> None:
    """Even a stream remembers them all, before Python 3.13."""
    vars(tar)["members"].clear()
