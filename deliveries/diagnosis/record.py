"""All that a diagnosis looks at, read in a fixed number of queries."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Count, Max, Min, Q
from django.urls import reverse

from contacts.models import Source
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import current_workspace
from deliveries.diagnosis.findings import Link
from deliveries.health.silence import unanswered
from deliveries.models import Batch, Delivery, Status, Trial, TrialState
from deliveries.outcomes import latest_attempts
from deliveries.treatments import CAPPED, UNCAPPED_COUNTRIES

# Blocks and reports take a while to become a restriction.
LEAD_UP = timedelta(days=3)
_ALIKE = ("channel", "batch", "source", "template", "status", "error_code")


class Tally(NamedTuple):
    """Messages that went the same way."""

    channel: int
    batch: int | None
    source: int | None
    template: int | None
    status: str
    error_code: int | None
    messages: int
    opted_out: int
    meta_message: str


class LeadUp(NamedTuple):
    """What a number sent to one list just before its first 131048."""

    channel: int
    source: int | None
    unproven: bool
    messages: int


class Record:
    def __init__(self, days: int, now: datetime) -> None:
        self.since = now - timedelta(days=days)
        self.channels = Channel.objects.in_bulk()
        # Naming the numbers lets PostgreSQL use the index of each one's sends.
        tried = Q(channel__in=self.channels, attempted_at__gte=self.since)
        self.tried = _tallies(tried)
        self.waiting = _tallies(Q(status=Status.QUEUED))
        self.failed = [tally for tally in self.tried if tally.status == Status.FAILED]
        self.unanswered = unanswered(list(self.channels.values()), now)
        self.lead_ups = self._lead_ups()
        self.oddly_capped = (
            latest_attempts()
            .filter(tried, status=Status.FAILED, error_code=CAPPED, contact__country__in=UNCAPPED_COUNTRIES)
            .count()
        )
        every = [*self.tried, *self.waiting]
        self.templates = Template.objects.in_bulk({tally.template for tally in every})
        self.batches = Batch.objects.in_bulk({tally.batch for tally in every})
        self.source_names: dict[int | None, str] = dict(Source.objects.values_list("pk", "name"))
        self.held_trials = list(Trial.objects.filter(state=TrialState.HELD, batch__in=self.batches).order_by("pk"))

    def _lead_ups(self) -> list[LeadUp]:
        errors = Delivery.objects.filter(error_code=SPAM, failed_at__gte=self.since)
        before = Q(pk=None)
        for channel, first in errors.order_by().values_list("channel").annotate(Min("failed_at")):
            # Meta's times are whole seconds.
            before |= Q(channel=channel, attempted_at__range=(first - LEAD_UP, first + timedelta(seconds=1)))
        alike = Delivery.objects.filter(before).order_by().values_list("channel", "source", "unproven")
        return [LeadUp(*row) for row in alike.annotate(Count("pk"))]

    def rows(self, label: str, **narrowing: object) -> Link:
        """The period's messages, narrowed by the filters of the list of messages."""
        return all_rows(label, sent_since=self.since.isoformat(), **narrowing)


def all_rows(label: str, **narrowing: object) -> Link:
    query = urlencode({name: value for name, value in narrowing.items() if value is not None})
    return Link(label, f"{page('deliveries:list')}?{query}")


def page(name: str, *args: object) -> str:
    return reverse(name, args=[current_workspace().slug, *args])


def total(tallies: Iterable[Tally]) -> int:
    return sum(tally.messages for tally in tallies)


def _tallies(which: Q) -> list[Tally]:
    alike = latest_attempts().filter(which).order_by().values_list(*_ALIKE)
    return [Tally(*row) for row in alike.annotate(Count("pk"), Count("opted_out_at"), Max("meta_message"))]
