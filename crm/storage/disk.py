"""The media folder, on a local disk or on one that the machines share."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from django.core.files.storage import FileSystemStorage

from crm.storage.base import CHUNK_BYTES, Entry, MediaStorage


class DiskStorage(FileSystemStorage, MediaStorage):
    def put(self, name: str, content: IO[bytes]) -> None:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{uuid.uuid4().hex}.draft")
        try:
            with draft.open("xb") as file:
                shutil.copyfileobj(content, file, CHUNK_BYTES)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def walk(self, folder: str = "") -> Iterator[Entry]:
        # The product may delete a file or a folder at any moment.
        with suppress(FileNotFoundError), os.scandir(self.path(folder)) as entries:
            for entry in entries:
                name = f"{folder}/{entry.name}".lstrip("/")
                if entry.is_file():
                    with suppress(FileNotFoundError):
                        yield Entry(name, datetime.fromtimestamp(entry.stat().st_mtime, UTC))
                elif entry.is_dir() and entry.name != "lost+found":
                    yield from self.walk(name)

    def delete_folder(self, folder: str) -> None:
        shutil.rmtree(self.path(folder), ignore_errors=True)

    @contextmanager
    def local_copy(self, name: str) -> Iterator[Path]:
        yield Path(self.path(name))
