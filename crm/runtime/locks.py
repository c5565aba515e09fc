"""File locks, which the system releases however their holder ends, so that none is ever stale."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, *, shared: bool = False, wait: bool = True) -> Iterator[int]:
    """Yield a descriptor that holds the lock. Without `wait`, a taken lock raises BlockingIOError.

    A child process that inherits the descriptor keeps the lock for as long as it lives.
    """
    descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
        yield descriptor
    finally:
        os.close(descriptor)


def is_locked(path: Path) -> bool:
    """Whether someone holds the lock alone. Two who ask at once do not mistake each other for a holder."""
    try:
        with locked(path, shared=True, wait=False):
            return False
    except BlockingIOError:
        return True
