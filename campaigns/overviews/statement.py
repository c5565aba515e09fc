"""All that a workspace sent in a range of days: campaigns, automations and replies."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import cached_property

from django.utils import timezone

from campaigns.reports.breakdowns import Line, added_up, breakdown
from campaigns.reports.dimensions import KINDS
from campaigns.reports.selection import Selection, read_selection
from deliveries.models import Batch


class Statement:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection

    @cached_property
    def kinds(self) -> list[Line]:
        return sorted(breakdown(self.selection, "kind"), key=lambda line: list(KINDS).index(line.value))

    @property
    def total(self) -> Line:
        return added_up(self.kinds, self.selection)

    @property
    def campaigns(self) -> list[Line]:
        return self._senders("campaigns")

    @property
    def automations(self) -> list[Line]:
        return self._senders("automations")

    @property
    def sections(self) -> list[tuple[str, Line]]:
        """For a spreadsheet. The lines of each name, campaigns and automations aside, add up to the total."""
        tables = {"total": [self.total], "kind": self.kinds, "campaign": self.campaigns, "automation": self.automations}
        tables |= {by: breakdown(self.selection, by) for by in ("category", "country", "channel")}
        return [(name, line) for name, lines in tables.items() for line in lines]

    def _senders(self, kind: str) -> list[Line]:
        return [line for line in self._batches if self._kinds_of_batches.get(line.value) == kind]

    @cached_property
    def _batches(self) -> list[Line]:
        return breakdown(self.selection, "sender")

    @cached_property
    def _kinds_of_batches(self) -> dict[str, str]:
        batches = Batch.objects.filter(pk__in=[line.value for line in self._batches if line.value.isdecimal()])
        return {str(each.pk): "campaigns" if each.is_campaign else "automations" for each in batches}


def read_period(parameters: Mapping[str, str]) -> Selection:
    """This month so far, unless they say otherwise."""
    today = timezone.localdate()
    usual = {"first_day": today.replace(day=1), "last_day": today, "window": ""}
    return read_selection({name: parameters.get(name) or value for name, value in usual.items()})


def usual_periods(today: date) -> dict[str, Selection]:
    last_month = today.replace(day=1) - timedelta(days=1)
    ranges = {
        "This month": (today.replace(day=1), today),
        "Last month": (last_month.replace(day=1), last_month),
        "Last 30 days": (today - timedelta(days=29), today),
        "This year": (today.replace(month=1, day=1), today),
    }
    return {name: Selection(first_day=first, last_day=last) for name, (first, last) in ranges.items()}
