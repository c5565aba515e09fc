"""How fast a number may send, and the lease that gives it to one task at a time."""

import time
from collections import deque
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db.models import Q

from crm.whatsapp.models import Channel
from deliveries.models import Line

LEASE = timedelta(seconds=10)
_SLOWEST_RATE = 2.0
# A burst of refusals is one signal, so the rate halves at most this often, and then rests this long before it rises.
_SETTLING_TIME = timedelta(seconds=1)
_RECOVERY_SECONDS = 10
# Calls bunch up a little on their way to Meta, so our second is longer than theirs.
_WINDOW_SECONDS = 1.02
# On a busy machine a tick runs long, and the next may make up this much.
_BURST_SECONDS = 0.5


def take_lease(channel: Channel, now: datetime) -> UUID | None:
    line, _ = Line.objects.get_or_create(channel=channel)
    lease = uuid4()
    free = Line.objects.filter(Q(lease_until=None) | Q(lease_until__lte=now), pk=line.pk)
    return lease if free.update(lease=lease, lease_until=now + LEASE) else None


def keep_lease(channel: Channel, lease: UUID, now: datetime) -> Line | None:
    """The line, or None if another task has taken it over."""
    held = Line.objects.filter(channel=channel, lease=lease)
    line = held.first()
    if line and line.lease_until and line.lease_until - now < LEASE * 0.8:
        held.update(lease_until=now + LEASE)
    return line


def release_lease(channel: Channel, lease: UUID) -> None:
    Line.objects.filter(channel=channel, lease=lease).update(lease=None, lease_until=None)


def allowed_rate(channel: Channel, line: Line, now: datetime) -> float:
    ceiling = channel.messages_per_second
    if line.slowed_at is None:
        return ceiling
    recovering_for = max(0.0, (now - line.slowed_at - _SETTLING_TIME).total_seconds())
    return min(ceiling, line.slowed_to + ceiling * recovering_for / _RECOVERY_SECONDS)


def slow_down(channel: Channel, now: datetime) -> None:
    line, _ = Line.objects.get_or_create(channel=channel)
    if line.slowed_at is None or now - line.slowed_at >= _SETTLING_TIME:
        line.slowed_to = max(_SLOWEST_RATE, allowed_rate(channel, line, now) / 2)
        line.slowed_at = now
        line.save(update_fields=["slowed_to", "slowed_at"])


class Pacer:
    """Spreads calls evenly, and keeps every second's total within the rate."""

    def __init__(self) -> None:
        self._credit = 1.0
        self._credited_at = time.monotonic()
        self._recent: deque[tuple[float, int]] = deque()

    def allowance(self, rate: float) -> int:
        now = time.monotonic()
        self._credit = min(self._credit + (now - self._credited_at) * rate, max(1.0, rate * _BURST_SECONDS))
        self._credited_at = now
        while self._recent and self._recent[0][0] <= now - _WINDOW_SECONDS:
            self._recent.popleft()
        return max(0, int(min(self._credit, rate - sum(calls for _, calls in self._recent))))

    def spend(self, calls: int) -> None:
        self._credit -= calls
        self._recent.append((time.monotonic(), calls))
