"""When messages arrived and were answered: by the hour if nearly all of it took two days, else by the day."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from django.db.models import DateTimeField, F, Func, Value
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from campaigns.reports.charts import Chart, Column
from campaigns.reports.figures import COUNTS
from campaigns.reports.selection import Selection, read_selection
from crm.workspaces.tenancy import current_workspace
from deliveries.models import Happening
from deliveries.slow_counts import SlowCount
from deliveries.tallying import count_of, grouped, local_date, start_of, total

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
    if selection.is_tallied and not selection.where:
        by_hour = _tallied_hours(selection)
    else:
        by_hour = count_hours.of(selection.parameters, rows=count_of(selection.tallies))
    everything = sum(by_hour.values(), Counter[datetime]())
    if not everything:
        return Timeline(selection, "hour", [])
    unit, edges = _edges(everything)
    steps = [Step(since, until, dict.fromkeys(TONES, 0)) for since, until in pairwise(edges)]
    for figure, hours in by_hour.items():
        for hour, count in hours.items():
            if edges[0] <= hour < edges[-1]:
                steps[bisect_right(edges, hour) - 1].counts[figure] += count
    return Timeline(selection, unit, steps, everything.total() - _between(everything, edges[0], edges[-1]))


def _tallied_hours(selection: Selection) -> dict[str, Counter[datetime]]:
    happened = Happening.objects.filter(batch=selection.batch) if selection.batch else Happening.objects.all()
    if selection.first_day:
        happened = happened.filter(day__range=(selection.first_day, selection.last_day))
    by_time: dict[str, Counter[datetime]] = {COUNTS[figure].time: Counter() for figure in TONES}
    for time, hour, count in grouped(happened, ["what", _hour_of("at")], total()):
        by_time[time][hour] = count
    return {figure: +by_time[COUNTS[figure].time] for figure in TONES}


@SlowCount
def count_hours(parameters: dict[str, str]) -> dict[str, Counter[datetime]]:
    deliveries, by_hour = read_selection(parameters).deliveries, {}
    for figure in TONES:
        happened = deliveries.filter(**{f"{COUNTS[figure].time}__isnull": False})
        by_hour[figure] = Counter[datetime](dict(grouped(happened, [_hour_of(COUNTS[figure].time)], total())))
    return by_hour


def _hour_of(time: str) -> Func:
    # From a local midnight, as some zones are half an hour off.
    origin = Value(start_of(timezone.localdate()))
    return Func(Value(_HOUR), F(time), origin, function="date_bin", output_field=DateTimeField())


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
