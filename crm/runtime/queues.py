"""The embedded broker's folder as the supervisor sees it: waiting tasks, and a bell that rings for each new one."""

import os
import select
import shutil
import signal
from contextlib import suppress
from pathlib import Path

_BELL = "bell"


def waiting_tasks(queue_folder: Path) -> list[Path]:
    try:
        with os.scandir(queue_folder) as entries:
            return [Path(entry.path) for entry in entries if entry.name.endswith(".task")]
    except FileNotFoundError:
        return []


def written_at(path: Path) -> int:
    """In nanoseconds, or 0 if it has gone."""
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:
        return 0


def ring(folder: Path) -> None:
    # Nobody may be listening, or they may have many rings still to hear.
    with suppress(OSError):
        bell = os.open(folder / _BELL, os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.write(bell, b".")
        finally:
            os.close(bell)


class Bell:
    """It also rings when a child process ends."""

    def __init__(self, folder: Path) -> None:
        # Old wake-ups are of no use: the work is in the database, and the sweeps find it.
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        os.mkfifo(folder / _BELL, 0o600)
        self._pipe = os.open(folder / _BELL, os.O_RDWR | os.O_NONBLOCK)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(self._pipe, warn_on_full_buffer=False)

    def wait(self, seconds: float) -> None:
        if select.select([self._pipe], [], [], seconds)[0]:
            os.read(self._pipe, 65536)
