"""How fast a number may send, and the lease that gives it to one task at a time."""

import math
import time
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db.models import F, Q

from crm.whatsapp.models import Channel
from deliveries.models import Line

LEASE = timedelta(seconds=10)
_SLOWEST_RATE = 2.0
# A burst of refusals is one signal, so the rate halves at most this often, and then rests this long before it rises.
_SETTLING_TIME = timedelta(seconds=1)
_RECOVERY_SECONDS = 10
# Each call without a clear answer leaves somebody unknown. After this many in a row, we only try now and then.
_MOST_DOUBTS_IN_A_ROW = 200
_TRYING_RATE = 0.2
# Calls bunch up a little on their way to Meta, so we keep just under its rate.
_SHARE_OF_RATE = 0.985
# Calls are claimed ahead of their turn, so that the line stays busy while the next claim is made: by this many
# times the gap between claims, within bounds. A STOP cannot call back what has been claimed.
_LEAD_IN_GAPS, _SHORTEST_LEAD_SECONDS, _LONGEST_LEAD_SECONDS = 2.5, 0.25, 0.75
# A claim costs much the same whatever its size, so above this rate they are made half as often.
_FAST_RATE = 250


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
    if line.doubts_in_a_row >= _MOST_DOUBTS_IN_A_ROW:
        return _TRYING_RATE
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


def count_doubts(channel: Channel, doubts: int) -> None:
    Line.objects.filter(channel=channel).update(doubts_in_a_row=F("doubts_in_a_row") + doubts)


def forget_doubts(channel: Channel) -> None:
    Line.objects.filter(channel=channel, doubts_in_a_row__gt=0).update(doubts_in_a_row=0)


def stride(rate: float) -> int:
    return 2 if rate > _FAST_RATE else 1


class Pacer:
    """Gives each call its own moment, evenly spaced, so that no second holds more than the rate."""

    def __init__(self) -> None:
        self._next_free = 0.0
        self._asked_at = time.monotonic()

    def allowance(self, rate: float) -> int:
        now = time.monotonic()
        lead = min(_LONGEST_LEAD_SECONDS, max(_SHORTEST_LEAD_SECONDS, _LEAD_IN_GAPS * (now - self._asked_at)))
        self._asked_at = now
        unbooked = now + lead - max(self._next_free, now)
        return max(0, math.ceil(unbooked * rate * _SHARE_OF_RATE))

    def book(self, calls: int, rate: float) -> list[float]:
        """When each may leave, by time.monotonic()."""
        first, gap = max(self._next_free, time.monotonic()), 1 / (rate * _SHARE_OF_RATE)
        self._next_free = first + calls * gap
        return [first + index * gap for index in range(calls)]
