"""DATA_DIR: the private folder that holds the embedded database, the generated keys and the media."""

import base64
import os
import secrets
import sys
from pathlib import Path

from crm.runtime.errors import CannotStart
from crm.runtime.locks import locked

DEFAULT_LISTEN_URL = "http://127.0.0.1:8000"


def default_data_dir(name: str = "wellsent") -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / name
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / name


def data_dir_path() -> Path:
    return Path(os.environ.get("DATA_DIR") or default_data_dir()).expanduser().resolve()


def open_data_dir() -> Path:
    """Return DATA_DIR, made if it is missing and closed to other users."""
    folder = data_dir_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that also holds somebody else's files keeps its mode; what we put in it is private anyway.
        if not any(folder.iterdir()):
            folder.chmod(0o700)
        (folder / "run").mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise CannotStart(
            f"Cannot keep data in {folder}: {error.strerror}. Set DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def generated_key(data_dir: Path, name: str, *, size: int = 32) -> str:
    """Return the key stored under `name`, generating it the first time. Of 32 bytes, it is a Fernet key."""
    path = data_dir / name
    with locked(data_dir / "run" / "keys.lock"):
        if not path.exists():
            _write_whole(path, random_key(size))
    key = path.read_text(errors="replace").strip()
    if not key:
        raise CannotStart(f"The key file {path} is empty. Restore it from a backup.")
    return key


def random_key(size: int = 32) -> str:
    return base64.urlsafe_b64encode(secrets.token_bytes(size)).decode()


def replace_key(data_dir: Path, name: str, key: str) -> None:
    """It is on the disk, name and all, before anything is encrypted with it."""
    with locked(data_dir / "run" / "keys.lock"):
        _write_whole(data_dir / name, key)
        folder = os.open(data_dir, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def broker_folder(data_dir: Path) -> Path:
    return data_dir / "run" / "queues"


def remember_listen_url(data_dir: Path, url: str) -> None:
    _write_whole(data_dir / "run" / "address", url)


def last_listen_url(data_dir: Path) -> str:
    path = data_dir / "run" / "address"
    return path.read_text().strip() if path.exists() else DEFAULT_LISTEN_URL


def remember_parts(data_dir: Path, parts: tuple[str, ...]) -> None:
    _write_whole(data_dir / "run" / "parts", " ".join(parts))


def last_parts(data_dir: Path) -> list[str]:
    path = data_dir / "run" / "parts"
    return path.read_text().split() if path.exists() else []


def _write_whole(path: Path, line: str) -> None:
    """Write so that neither a reader nor a power cut can meet half a file."""
    draft = path.with_name(f"{path.name}.new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(f"{line}\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
