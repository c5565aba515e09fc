"""The folder in which a restore is put together. It is inside the data folder, where `serve` does not look at it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from crm.runtime.backups.archive import sync
from crm.runtime.backups.failures import refuse_interruptions
from crm.runtime.data_folder import open_data_dir
from crm.runtime.errors import CannotStart
from crm.runtime.locks import locked

_NAME = ".draft"


class Draft:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / _NAME
        self._data_dir = data_dir
        self._moved: list[Path] = []

    def move_into_place(self) -> None:
        """The database goes last, as it is what makes the folder an installation."""
        media = self.path / "media"
        parts = list(self.path.glob("*.key"))
        parts += media.glob("*") if (self._data_dir / "media").exists() else self.path.glob("media")
        for path in parts:
            _sync_tree(path)
        refuse_unless_empty(self._data_dir)
        refuse_interruptions()
        for path in (*parts, *self.path.glob("postgres")):
            self._moved.append(self._data_dir / path.relative_to(self.path))
            shutil.move(path, self._moved[-1])
        sync(self._data_dir)

    def undo(self) -> None:
        for path in (*self._moved, self.path):
            _remove(path)


def refuse_unless_empty(data_dir: Path) -> None:
    for path in sorted(data_dir.iterdir()) if data_dir.is_dir() else []:
        is_a_folder = path.is_dir() and not path.is_symlink()
        # An empty media folder may be a shared disk that is mounted there.
        is_vacant = is_a_folder and path.name == "media" and not any(path.iterdir())
        if not (is_vacant or (is_a_folder and path.name in ("run", "lost+found", _NAME))):
            raise CannotStart(
                f"{data_dir} is not empty: it has {path.name}. Restore never overwrites, and nothing was changed. "
                "Set DATA_DIR to a new or empty folder."
            )


@contextmanager
def draft_in(data_dir: Path) -> Iterator[Draft]:
    """On any failure the data folder is left as it was found. After a kill, the next restore removes the draft."""
    draft, lock = Draft(data_dir), data_dir / "run" / "serve.lock"
    made_here = [path for path in (lock, lock.parent, data_dir) if not path.exists()]
    with ExitStack() as held:
        open_data_dir()
        try:
            held.enter_context(locked(lock, wait=False))
        except BlockingIOError:
            raise CannotStart(f"Wellsent is running or restoring in {data_dir}. Choose another DATA_DIR.") from None
        try:
            _remove(draft.path)
            draft.path.mkdir()
            yield draft
        except BaseException:
            draft.undo()
            for path in made_here:
                with suppress(OSError):
                    (path.rmdir if path.is_dir() else path.unlink)()
            raise
        _remove(draft.path)


def _sync_tree(path: Path) -> None:
    for child in path.iterdir() if path.is_dir() else []:
        _sync_tree(child)
    sync(path)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
