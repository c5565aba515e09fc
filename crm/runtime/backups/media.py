"""The media folder as one stream, as a ZIP would keep a line in memory for each of a million files."""

import os
import shutil
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO

from crm.runtime.backups.archive import CHUNK_BYTES, MEDIA, Backup
from crm.runtime.errors import CannotStart


def pack(folder: Path, stream: IO[bytes]) -> int:
    count = 0
    with tarfile.open(fileobj=stream, mode="w|") as tar:
        for path in _files_in(folder):
            # The product may delete a file at any moment.
            with suppress(FileNotFoundError), path.open("rb") as file:
                entry, status = tarfile.TarInfo(path.relative_to(folder).as_posix()), os.fstat(file.fileno())
                entry.size, entry.mtime, entry.mode = status.st_size, int(status.st_mtime), 0o600
                tar.addfile(entry, file)
                _forget_entries(tar)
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
            _forget_entries(tar)


def _files_in(folder: Path) -> Iterator[Path]:
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_file():
                yield Path(entry.path)
            elif entry.is_dir() and entry.name != "lost+found":
                yield from _files_in(Path(entry.path))


def _forget_entries(tar: tarfile.TarFile) -> None:
    """Even a stream remembers them all, before Python 3.13."""
    vars(tar)["members"].clear()
