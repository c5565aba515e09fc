"""When messages arrived and were answered: by the hour if nearly all of it took two days, else by the day."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from django.db.models import Count, DateTimeField, F, Func, Value
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from campaigns.reports.charts import Chart, Column
from campaigns.reports.figures import COUNTS
from campaigns.reports.selection import Selection
from crm.workspaces.tenancy import current_workspace
from deliveries.days import local_date, start_of

TONES = {
    "delivered": "good",
    "read": "good",
    "replied": "info",
    "tapped": "info",
    "clicked": "info",
    "opted_out": "bad",
}
_HOUR, _FEWEST_STEPS, _MOST_HOURS, _MOST_DAYS = timedelta(hours=1), 12, 48, 90


@dataclass(frozen=True)
class Step:
    since: datetime
    until: datetime
    counts: dict[str, int]


@dataclass(frozen=True)
class Timeline:
    selection: Selection
    unit: str
    steps: list[Step]
    # Events before the first step or after the last.
    left_off: int = 0

    @property
    def charts(self) -> list[Chart]:
        charts = (
            Chart(COUNTS[figure].label, tone, [self._column(step, figure) for step in self.steps])
            for figure, tone in TONES.items()
        )
        return [chart for chart in charts if chart.highest]

    def _column(self, step: Step, figure: str) -> Column:
        label = format_date(timezone.localtime(step.since), "j M, H:i" if self.unit == "hour" else "j M")
        rows = replace(self.selection, figure=figure, since=step.since, until=step.until)
        return Column(
            label, step.counts[figure], f"{reverse('reports:rows', args=[current_workspace().slug])}?{rows.query}"
        )


def timeline_of(selection: Selection) -> Timeline:
    by_hour = {figure: _by_hour(selection, COUNTS[figure].time) for figure in TONES}
    everything = sum(by_hour.values(), Counter[datetime]())
    if not everything:
        return Timeline(selection, "hour", [])
    unit, edges = _edges(everything)
    steps = [
        Step(since, until, {figure: _between(hours, since, until) for figure, hours in by_hour.items()})
        for since, until in pairwise(edges)
    ]
    return Timeline(selection, unit, steps, everything.total() - _between(everything, edges[0], edges[-1]))


def _by_hour(selection: Selection, time: str) -> Counter[datetime]:
    # From a local midnight, as some zones are half an hour off.
    origin = Value(start_of(timezone.localdate()))
    hour = Func(Value(_HOUR), F(time), origin, function="date_bin", output_field=DateTimeField())
    happened = selection.deliveries.filter(**{f"{time}__isnull": False}).order_by()
    return Counter(dict(happened.annotate(hour=hour).values_list("hour").annotate(Count("pk"))))


def _edges(events: Counter[datetime]) -> tuple[str, list[datetime]]:
    first, last = min(events).astimezone(UTC), max(events)
    if _between(events, first, first + _MOST_HOURS * _HOUR) >= 0.9 * events.total():
        hours = min(max((last - first) // _HOUR + 1, _FEWEST_STEPS), _MOST_HOURS)
        return "hour", [first + step * _HOUR for step in range(hours + 1)]
    first_day = max(local_date(first), local_date(last) - timedelta(days=_MOST_DAYS - 1))
    days = max((local_date(last) - first_day).days + 1, _FEWEST_STEPS)
    return "day", [start_of(first_day + timedelta(days=step)) for step in range(days + 1)]


def _between(events: Counter[datetime], since: datetime, until: datetime) -> int:
    return sum(count for hour, count in events.items() if since <= hour < until)
