"""How the background parts on this machine show that they are working, through files in the data folder."""

import os
import time
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path

from crm.runtime.data_folder import broker_folder
from crm.runtime.locks import is_locked, locked
from crm.runtime.parts import BACKGROUND_PARTS, PARTS_VARIABLE
from crm.runtime.queues import waiting_tasks, written_at

STALLED_AFTER_SECONDS = 60

_held_until_exit = ExitStack()


class Pulse:
    """A running part holds a lock on its file, and touches it for as long as it can take work."""

    def __init__(self, data_dir: Path, part: str) -> None:
        self._file = data_dir / "run" / f"ready-{part}.lock"
        self._may_rest = data_dir / "run" / f"may-rest-{part}"
        self._queue = broker_folder(data_dir) / part

    def begin(self) -> None:
        self.give()
        _held_until_exit.enter_context(locked(self._file))

    def give(self) -> None:
        self._file.touch(mode=0o600)

    def last_given(self) -> float:
        return written_at(self._file) / 1e9

    def allow_rest(self) -> None:
        """From now on, having no process is no fault unless work is kept waiting."""
        self._may_rest.touch(mode=0o600)

    def forbid_rest(self) -> None:
        self._may_rest.unlink(missing_ok=True)

    def has_work_waiting(self) -> bool:
        return bool(waiting_tasks(self._queue))

    def is_well(self) -> bool:
        long_ago = time.time() - STALLED_AFTER_SECONDS
        if is_locked(self._file):
            return self.last_given() > long_ago
        neglected = any(0 < written_at(task) / 1e9 < long_ago for task in waiting_tasks(self._queue))
        return self._may_rest.exists() and not neglected


def parts_here() -> list[str]:
    """Outside `wellsent serve` this is empty: whoever runs the parts watches them."""
    return os.environ.get(PARTS_VARIABLE, "").split()


def parts_not_well(data_dir: Path, parts: Collection[str]) -> list[str]:
    return [part for part in BACKGROUND_PARTS if part in parts and not Pulse(data_dir, part).is_well()]
