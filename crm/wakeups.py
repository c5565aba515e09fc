"""Waking a worker. All work is rows in the database, so a lost wake-up only delays it until the next sweep."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from celery import Task
from django.db import InterfaceError, OperationalError, transaction

import crm.celery  # noqa: F401  Binds shared tasks to our broker in whichever process wakes one.

logger = logging.getLogger(__name__)

# Set when the worker is asked to stop, so that long tasks finish what is in flight and return.
stopping = threading.Event()

_last_woken: dict[tuple[object, ...], float] = {}
# After a wake-up has failed slowly, none is tried for this long, so that requests do not each wait for the broker.
_REST_SECONDS = 10
_SLOW_SECONDS = 1
_resting_until = 0.0


def wake(task: Task, *args: object, at_most_every: float = 0.0) -> None:
    """Queue `task` once the current transaction commits.

    With `at_most_every`, the task must keep looking for work for at least that many seconds before it returns.
    """

    def publish() -> None:
        global _resting_until
        now = time.monotonic()
        if now < _resting_until:
            return
        if at_most_every:
            key = (task.name, *args)
            if now - _last_woken.get(key, -at_most_every) < at_most_every:
                return
            _last_woken[key] = now
        try:
            task.apply_async(args, retry=False, expires=60)
        except Exception as error:
            if time.monotonic() - now >= _SLOW_SECONDS:
                _resting_until = time.monotonic() + _REST_SECONDS
            logger.warning("Could not wake %s; the next sweep will. %r", task.name, error)

    transaction.on_commit(publish)


def one_at_a_time(work: Callable[[], None]) -> Callable[[], None]:
    """For a task that does all the work it finds: while it runs, further wake-ups in this process return at once."""
    running = threading.Lock()

    @wraps(work)
    def unless_running() -> None:
        if running.acquire(blocking=False):
            try:
                work()
            finally:
                running.release()

    return unless_running


@contextmanager
def isolated(work: str) -> Iterator[None]:
    """For one item of a sweep over every workspace: its fault is logged, and must not stop the others."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # The database's trouble, which the next item would meet too.
    except Exception:
        logger.exception("%s failed, and will be tried again.", work)
