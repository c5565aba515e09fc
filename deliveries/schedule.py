"""How a campaign spreads over days, worked through hour by hour with the budgets that sending will meet.

It supposes that every message goes through, that each day is healthy, and that nothing else is sent meanwhile.
"""

from collections import Counter, deque
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.db.models import Count
from django.db.models.functions import TruncHour

from crm.workspaces.tenancy import current_workspace
from deliveries import budgets
from deliveries.intent import Intent
from deliveries.models import Exemption
from deliveries.quiet_hours import quiet_until
from deliveries.tallying import local_date, start_of

_HOUR = timedelta(hours=1)
_FURTHEST = timedelta(days=400)


@dataclass
class Schedule:
    per_day: Counter[date] = field(default_factory=Counter)
    ends_at: datetime | None = None
    # Those for whom there is no room before the deadline.
    out_of_time: int = 0
    # The size, at the start, of each budget that makes anybody wait.
    limited_by: dict[str, int] = field(default_factory=dict)


class _Rolling:
    def __init__(self, budget: budgets.Budget) -> None:
        self.code, self.size, self.first_size = budget.code, budget.size, budget.size
        what = Count("digest", distinct=True) if budget.code == budgets.MESSAGING_LIMIT else Count("pk")
        hours = budget.counted.order_by().values_list(TruncHour("attempted_at")).annotate(what)
        # Room from a past hour is only sure to be back a day after that hour's end.
        self.uses = deque(sorted((hour + _HOUR, used) for hour, used in hours))

    def room(self, at: datetime) -> int:
        while self.uses and self.uses[0][0] <= at - budgets.DAY:
            self.uses.popleft()
        return max(0, self.size - sum(used for _, used in self.uses))

    def spend(self, at: datetime, messages: int) -> None:
        self.uses.append((at, messages))


class _WarmingUp:
    def __init__(self, budget: budgets.Budget, start: datetime) -> None:
        self.code, self.size, self.first_size = budget.code, budget.size, budget.size
        self.day, self.used = local_date(start), budget.counted.count()

    def room(self, at: datetime) -> int:
        if local_date(at) != self.day:
            self.size = max(self.size, budgets.warm_up_size(self.used))
            self.day, self.used = local_date(at), 0
        return max(0, self.size - self.used)

    def spend(self, at: datetime, messages: int) -> None:
        self.used += messages


def spread(intent: Intent, people: int, *, now: datetime, start: datetime, deadline: datetime) -> Schedule:
    limits = [
        _WarmingUp(budget, now) if budget.day_began else _Rolling(budget) for budget in budgets.applicable(intent, now)
    ]
    schedule, at, rate = Schedule(), start, intent.channel.messages_per_second
    while people and at < min(deadline, start + _FURTHEST):
        if morning := _end_of_quiet_hours(intent, at):
            at = morning
            continue
        step_end = min(at + _HOUR, deadline, start_of(local_date(at) + timedelta(days=1)))
        wanted = min(people, int((step_end - at).total_seconds() * rate))
        rooms = [limit.room(at) for limit in limits]
        sent = min([wanted, *rooms])
        for limit, room in zip(limits, rooms, strict=True):
            if room == sent < wanted:
                schedule.limited_by[limit.code] = limit.first_size
            if sent:
                limit.spend(at, sent)
        if sent:
            schedule.per_day[local_date(at)] += sent
            schedule.ends_at = at + timedelta(seconds=sent / rate)
        people, at = people - sent, step_end
    schedule.out_of_time = people
    return schedule


def _end_of_quiet_hours(intent: Intent, at: datetime) -> datetime | None:
    """In the workspace's zone, where most of its customers are."""
    workspace = current_workspace()
    start, end = workspace.quiet_hours_start, workspace.quiet_hours_end
    if not intent.is_marketing or Exemption.QUIET_HOURS in intent.exemptions or start is None or end is None:
        return None
    return quiet_until(at, workspace.timezone, start, end)
