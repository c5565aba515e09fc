"""All that a diagnosis looks at, read in a fixed number of queries."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Count, F, Max, Min, Q
from django.db.models.lookups import In
from django.urls import reverse

from contacts.models import Source
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import current_workspace
from deliveries import tallying
from deliveries.diagnosis.findings import Link
from deliveries.health.silence import unanswered
from deliveries.models import Batch, Delivery, Status, Trial, TrialState
from deliveries.slow_counts import SlowCount
from deliveries.treatments import CAPPED, UNCAPPED_COUNTRIES

# Blocks and reports take a while to become a restriction.
LEAD_UP = timedelta(days=3)
_IS_UNCAPPED = In(F("country"), sorted(UNCAPPED_COUNTRIES))
_ALIKE = ("channel", "batch", "source", "template", "status", "error_code", _IS_UNCAPPED)


class Cohort(NamedTuple):
    """Messages that went the same way."""

    channel: int
    batch: int | None
    source: int | None
    template: int | None
    status: str
    error_code: int | None
    # Meta says that its cap on marketing is not active in their country.
    is_uncapped: bool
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
        tried = tallying.sent_since(self.since, Q(superseded=False))
        self.tried = _cohorts(tried)
        self.waiting = _cohorts([tallying.latest_tallies().filter(status=Status.QUEUED)])
        self.failed = [cohort for cohort in self.tried if cohort.status == Status.FAILED]
        self.unanswered = unanswered(list(self.channels.values()), now)
        self.lead_ups = self._lead_ups()
        self.oddly_capped = total(
            cohort for cohort in self.failed if cohort.error_code == CAPPED and cohort.is_uncapped
        )
        every = [*self.tried, *self.waiting]
        self.templates = Template.objects.in_bulk({cohort.template for cohort in every})
        self.batches = Batch.objects.in_bulk({cohort.batch for cohort in every})
        self.source_names: dict[int | None, str] = dict(Source.objects.values_list("pk", "name"))
        self.held_trials = list(Trial.objects.filter(state=TrialState.HELD, batch__in=self.batches).order_by("pk"))

    def _lead_ups(self) -> list[LeadUp]:
        errors = Delivery.objects.filter(error_code=SPAM, failed_at__gte=self.since)
        lead_ups = []
        for channel, first in errors.order_by().values_list("channel").annotate(Min("failed_at")):
            before = Q(last_attempted_at__gte=first - LEAD_UP, day__lte=tallying.local_date(first))
            rows = tallying.count_of(tallying.tallies().filter(before, channel=channel))
            found = count_lead_up.of(channel, first.isoformat(), rows=rows)
            lead_ups += [LeadUp(channel, *row) for row in found]
        return lead_ups

    def rows(self, label: str, **narrowing: object) -> Link:
        """The period's messages, narrowed by the filters of the list of messages."""
        return all_rows(label, sent_since=self.since.isoformat(), **narrowing)


def all_rows(label: str, **narrowing: object) -> Link:
    query = urlencode({name: value for name, value in narrowing.items() if value is not None})
    return Link(label, f"{page('deliveries:list')}?{query}")


def page(name: str, *args: object) -> str:
    return reverse(name, args=[current_workspace().slug, *args])


def total(cohorts: Iterable[Cohort]) -> int:
    return sum(cohort.messages for cohort in cohorts)


@SlowCount
def count_lead_up(channel_id: int, first_error_at: str) -> list[tuple[int | None, bool, int]]:
    first = datetime.fromisoformat(first_error_at)
    # Meta's times are whole seconds.
    before = Delivery.objects.filter(
        channel=channel_id, attempted_at__range=(first - LEAD_UP, first + timedelta(seconds=1))
    )
    return tallying.grouped(before, ["source", "unproven"], Count("pk"))


def _cohorts(parts: list[tallying.Counts]) -> list[Cohort]:
    figures = tallying.total(), tallying.total("opted_out"), Max("meta_message")
    return [Cohort(*row) for part in parts for row in tallying.grouped(part, _ALIKE, *figures)]
