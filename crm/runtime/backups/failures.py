"""Ending a backup or a restore early, so that it tidies up and says why."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.db import Error as DatabaseError

from crm.runtime.errors import CannotStart


@contextmanager
def explained(outcome: str, advice: str) -> Iterator[None]:
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        yield
    except (OSError, DatabaseError, psycopg.Error) as error:
        # The further lines of PostgreSQL's errors can hold customers' data.
        cause = str(error).strip().partition("\n")[0]
        raise CannotStart(f"{outcome} ({cause}). {advice}") from None


def refuse_interruptions() -> None:
    """For the last steps, which cannot all be undone."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
