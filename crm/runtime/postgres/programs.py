"""Finds PostgreSQL's programs: PG_BIN, else an installed copy, else one fetched once from conda-forge."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from crm.runtime import PACKAGE_ROOT
from crm.runtime.errors import CannotStart
from crm.runtime.locks import locked

OLDEST_MAJOR = 15
FETCHED_MAJOR = 17
INSTALL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find_programs(major: int | None) -> Path:
    """Return the folder with `postgres` and `initdb`: of the given major version, else the newest at hand."""
    if setting := os.environ.get("PG_BIN"):
        return _checked_setting(Path(setting).expanduser().resolve(), major)
    versions = {folder: _major_version(folder) for folder in _candidates()}
    suitable = [folder for folder, version in versions.items() if _suits(version, major)]
    if suitable:
        return max(suitable, key=versions.__getitem__)
    return _fetch(major or FETCHED_MAJOR)


def _suits(version: int, major: int | None) -> bool:
    return version == major if major else version >= OLDEST_MAJOR


def _checked_setting(folder: Path, major: int | None) -> Path:
    version = _major_version(folder)
    if not version:
        raise CannotStart(
            f"PG_BIN is {folder}, which has no working postgres and initdb. "
            "Set it to PostgreSQL's bin folder, or unset it."
        )
    if not _suits(version, major):
        need = f"the data was written by PostgreSQL {major}" if major else f"Wellsent needs {OLDEST_MAJOR} or later"
        raise CannotStart(f"PG_BIN has PostgreSQL {version}, but {need}. Point PG_BIN at that version, or unset it.")
    return folder


def _candidates() -> Iterator[Path]:
    if on_path := shutil.which("postgres"):
        yield Path(on_path).resolve().parent
    for pattern in INSTALL_FOLDERS:
        yield from Path("/").glob(pattern)
    yield from (marker.parent / "bin" for marker in _cache_dir().glob("postgresql-*/complete"))


def _major_version(folder: Path) -> int:
    """Return 0 for a folder without a server that runs, such as one with only the client programs."""
    if not os.access(folder / "initdb", os.X_OK):
        return 0
    try:
        answer = subprocess.run([folder / "postgres", "--version"], capture_output=True, text=True).stdout
    except OSError:
        return 0
    match = re.search(r"\(PostgreSQL\) (\d+)", answer)
    return int(match[1]) if match else 0


def _cache_dir() -> Path:
    if setting := os.environ.get("XDG_CACHE_HOME"):
        return Path(setting).resolve() / "wellsent"
    # Root may have to run PostgreSQL as another user, who cannot read root's home.
    return Path("/var/cache/wellsent") if os.geteuid() == 0 else Path.home() / ".cache" / "wellsent"


def _fetch(major: int) -> Path:
    prefix = _cache_dir() / f"postgresql-{major}"
    advice = f"Install PostgreSQL {major} yourself, or set PG_BIN or DATABASE_URL."
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotStart(f"Cannot keep PostgreSQL in {prefix}: {error.strerror}. {advice}") from error
    with locked(prefix.parent / "fetch.lock"):
        if not (prefix / "complete").exists():
            print(f"PostgreSQL {major} is not installed. Fetching it once, into {prefix} ...", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            # In a process of its own, so that the solver's memory and threads end with it.
            command = [sys.executable, "-m", "crm.runtime.postgres.fetch", str(major), str(prefix)]
            result = subprocess.run(command, capture_output=True, text=True, umask=0o022, cwd=PACKAGE_ROOT)
            if not _major_version(prefix / "bin") or result.returncode:
                cause = result.stderr.strip().rpartition("\n")[2] or "it does not run on this machine"
                raise CannotStart(f"Could not fetch PostgreSQL {major} from conda-forge ({cause}). {advice}")
            (prefix / "complete").touch()
    return prefix / "bin"
