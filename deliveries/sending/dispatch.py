"""Draining one number's queue. Calls overlap: while some are with Meta, the next are claimed and the last recorded."""

import time
from collections.abc import Callable
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from crm.wakeups import stopping
from crm.whatsapp.message_pool import MessagePool
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import lock_workspace_in_turn
from deliveries.sending import pacing
from deliveries.sending.answers import record_answers
from deliveries.sending.claiming import claim
from deliveries.sending.outages import record_once_back

TICK_SECONDS = 0.1


def drain(channel: Channel, *, seconds: float, linger: float = 0.0, may_stay: Callable[[], bool] | None = None) -> bool:
    """Send until nothing has been due for `linger`. False if another task has the number.

    After `seconds` it ends, unless `may_stay()` gives it as long again.
    """
    lease = pacing.take_lease(channel, timezone.now())
    if lease is None:
        return False
    pool = MessagePool()
    try:
        with pool:
            _pump(channel, lease, pool, _Stay(seconds, may_stay), linger)
    except (OperationalError, InterfaceError):
        record_once_back(channel, [*pool.last_answers, *pool.answers()])
        raise
    finally:
        pacing.release_lease(channel, lease)
    return True


class _Stay:
    def __init__(self, seconds: float, may_stay: Callable[[], bool] | None) -> None:
        self._seconds, self._may_stay = seconds, may_stay
        self._until = time.monotonic() + seconds

    def is_over(self) -> bool:
        if time.monotonic() >= self._until and self._may_stay and self._may_stay():
            self._until = time.monotonic() + self._seconds
        return time.monotonic() >= self._until or stopping.is_set()


def _pump(channel: Channel, lease: UUID, pool: MessagePool, stay: _Stay, linger: float) -> None:
    pacer = pacing.Pacer()
    last_busy = time.monotonic()
    turn, hurried = 0, False
    while True:
        tick = time.monotonic()
        # One wait for the lock, and one commit, serve both the answers and the claim.
        with lock_workspace_in_turn():
            now = timezone.now()
            if answers := pool.answers():
                record_answers(channel, answers, now)
            line = pacing.keep_lease(channel, lease, now)
            rate = pacing.allowed_rate(channel, line, now) if line and not stay.is_over() else 0
            # A crash leaves whatever is in flight in doubt, so that is never more than one second's worth.
            room = min(pacer.allowance(rate), channel.messages_per_second - pool.in_flight)
            calls = claim(channel, room, timezone.now(), turn, hurry=not hurried) if room > 0 else []
        # Never twice running, so that a stream of single messages cannot shut a campaign out.
        hurried = not hurried and any(call.is_prompt for call in calls or ())
        if calls:
            pool.submit(calls, pacer.book(len(calls), rate))
            turn += not hurried
        if pool.in_flight or (rate and calls is not None):
            last_busy = time.monotonic()
        elif not rate or tick - last_busy >= linger:
            return
        ticks = pacing.stride(rate) if calls and len(calls) == room else 1
        time.sleep(max(0.0, tick + ticks * TICK_SECONDS - time.monotonic()))
