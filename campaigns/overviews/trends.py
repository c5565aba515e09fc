"""The workspace's figures, day by day."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import F

from campaigns.reports.breakdowns import Line, added_up
from campaigns.reports.charts import Chart, Column
from campaigns.reports.figures import Figures, figures_by
from campaigns.reports.selection import Selection

PERIODS = [7, 30, 90]
USUAL_PERIOD = 30


@dataclass(frozen=True)
class Trends:
    total: Line
    # Oldest first.
    days: list[Line]

    @property
    def charts(self) -> list[Chart]:
        delivered = [Column(day.name, day.figures.counts["delivered"], day.links["delivered"]) for day in self.days]
        return [
            Chart("Delivered", "good", delivered),
            self._rate("Read, of those delivered", "good", "read", "delivered"),
            self._rate("Capped by Meta, of marketing sent", "warn", "capped", "marketing_sent"),
            self._rate("Opted out, of those delivered", "bad", "opted_out", "delivered"),
        ]

    def _rate(self, title: str, tone: str, part: str, whole: str) -> Chart:
        columns = []
        for day in self.days:
            counts = day.figures.counts
            columns.append(Column(day.name, counts[part] / counts[whole] if counts[whole] else 0, day.links[part]))
        return Chart(title, tone, columns, is_rate=True)


def trends(today: date, length: int) -> Trends:
    """A message and all that came of it count on the day that it was sent."""
    days = [today - timedelta(days=ago) for ago in reversed(range(length))]
    selection = Selection(first_day=days[0], last_day=today)
    figures = figures_by(selection.tallies, selection.credits, F("day"))
    lines = [
        Line(
            f"{day.day} {day:%b}",
            day.isoformat(),
            figures.get(day, Figures()),
            replace(selection, first_day=day, last_day=day),
        )
        for day in days
    ]
    return Trends(added_up(lines, selection), lines)
