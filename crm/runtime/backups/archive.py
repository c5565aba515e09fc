"""The backup file: a ZIP with a manifest, whose comment is the SHA-256 of every byte before it."""

import hashlib
import json
import os
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path
from typing import IO

from crm.runtime.errors import CannotStart

# Raise it when the layout changes, and go on reading every earlier one.
FORMAT = 1
MANIFEST, KEYS, MEDIA = "manifest.json", "keys.json", "media.tar"
CHUNK_BYTES = 1 << 20
_SEAL_LABEL, _SEAL_LENGTH = b"Wellsent backup, SHA-256 ", 64
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, tarfile.TarError),
    *(EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError),
)


def this_release() -> str:
    return metadata.version("wellsent")


@dataclass
class Manifest:
    made_at: str = ""
    # App -> the names of its applied migrations.
    migrations: dict[str, list[str]] = field(default_factory=dict)
    # Table -> its columns, in the order of its member.
    tables: dict[str, list[str]] = field(default_factory=dict)
    # Sequence -> the last id that it gave out.
    counters: dict[str, int] = field(default_factory=dict)
    # Member -> its SHA-256.
    checksums: dict[str, str] = field(default_factory=dict)
    release: str = field(default_factory=this_release)
    format: int = FORMAT


def table_member(table: str) -> str:
    return f"tables/{table}.copy"


class Writer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.manifest = Manifest()
        self._archive = archive

    @contextmanager
    def member(self, name: str) -> Iterator[IO[bytes]]:
        with self._archive.open(name, "w", force_zip64=True) as member:
            yield member
        # By reading it back, so that the checksum is of what the file really holds.
        self.manifest.checksums[name] = _checksum(self._archive, name)


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file is private, and takes its name only once it is whole and on the disk."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".wellsent-", suffix=".partial")
    try:
        with os.fdopen(descriptor, "w+b") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.comment = _SEAL_LABEL + bytes(_SEAL_LENGTH)
                yield (writer := Writer(archive))
                archive.writestr(MANIFEST, json.dumps(asdict(writer.manifest), indent=1))
            file.write(_seal_of(file))
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
        sync(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


@dataclass(frozen=True)
class Backup:
    archive: zipfile.ZipFile
    manifest: Manifest
    master_keys: list[str]
    secret_key: str


@contextmanager
def reading(path: Path) -> Iterator[Backup]:
    """Refuses unless every byte is as it was written."""
    if not path.is_file() or not os.access(path, os.R_OK):
        raise CannotStart(f"Cannot read {path}. Give the path of a file that `wellsent backup` wrote.")
    with path.open("rb") as file:
        try:
            backup = _checked(file)
        except _DAMAGE as error:
            raise CannotStart(
                f"{path} is damaged, cut short or not a Wellsent backup ({error}). Nothing was changed. "
                "Copy it again, or use another backup."
            ) from None
        yield backup


def looks_like_a_backup(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - len(_SEAL_LABEL) - _SEAL_LENGTH))
        return file.read().startswith(_SEAL_LABEL)


def from_a_later_release(release: str) -> CannotStart:
    return CannotStart(
        f"This backup is from a later release of Wellsent ({release}) than this one ({this_release()}). "
        "Nothing was changed. Upgrade Wellsent, then restore it."
    )


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _checked(file: IO[bytes]) -> Backup:
    archive = zipfile.ZipFile(file)
    # Every format must keep the seal, and these two fields, so that earlier releases can say why they refuse it.
    if _seal_of(file) != file.read():
        raise ValueError("its checksum is wrong")
    fields = json.loads(archive.read(MANIFEST))
    if fields["format"] > FORMAT or _numbers(fields["release"]) > _numbers(this_release()):
        raise from_a_later_release(fields["release"])
    manifest = Manifest(**fields)
    for name in (KEYS, MEDIA, *map(table_member, manifest.tables)):
        if _checksum(archive, name) != manifest.checksums[name]:
            raise ValueError(f"the checksum of {name} is wrong")
    keys = json.loads(archive.read(KEYS))
    return Backup(archive, manifest, keys["master_keys"], keys["secret_key"])


def _checksum(archive: zipfile.ZipFile, name: str) -> str:
    digest = hashlib.sha256()
    with archive.open(name) as member:
        while chunk := member.read(CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


def _seal_of(file: IO[bytes]) -> bytes:
    """Leaves the file at the place of its seal."""
    digest, left = hashlib.sha256(), file.seek(-_SEAL_LENGTH, os.SEEK_END)
    file.seek(0)
    while chunk := file.read(min(left, CHUNK_BYTES)):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest().encode()


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]
