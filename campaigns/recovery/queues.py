"""The campaigns of a restricted number: those that wait, and those that could be its restart."""

from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns import forecast
from campaigns.models import Campaign
from contacts.figures import LARGE_FROM, is_large
from crm.whatsapp.models import Channel
from deliveries.gate import Gate
from deliveries.incidents import ending
from deliveries.intent import Intent
from deliveries.models import Batch, Status
from deliveries.slow_counts import RECENT, SlowCount
from deliveries.tallying import grouped, tallies, total

# Each costs a forecast.
_NEWEST_DRAFTS = 5


@dataclass(frozen=True)
class Queue:
    batch: Batch
    waiting: int


@dataclass(frozen=True)
class Candidate:
    campaign: Campaign
    sendable: int
    # Of those, how many have ordered, replied, clicked or read.
    engaged: int
    frequency_capped: int


def queues_of(batches: QuerySet[Batch]) -> list[Queue]:
    counts = dict(grouped(tallies().filter(batch__in=batches, status=Status.QUEUED), ["batch"], total()))
    return [Queue(batch, counts.get(batch.pk, 0)) for batch in batches.order_by("pk")]


def possible_restarts(channel: Channel) -> list[Campaign]:
    campaigns = Campaign.objects.filter(channel=channel).select_related("template", "batch").order_by("-pk")
    return [*campaigns.filter(batch=None)[:_NEWEST_DRAFTS], *campaigns.filter(batch__in=ending.older_queues(channel))]


def candidates_for(channel: Channel) -> list[Candidate]:
    """The one with the largest share of engaged people first."""
    candidates = [_candidate(campaign) for campaign in possible_restarts(channel)]
    return sorted(candidates, key=lambda one: -one.engaged / max(1, one.sendable))


def suggestion(candidates: list[Candidate]) -> Campaign | None:
    """Never one that was stopped, which may be the cause, nor one that is mostly for strangers."""
    keen = (one.campaign for one in candidates if not one.campaign.batch and one.engaged * 2 > one.sendable)
    return next(keen, None)


def _candidate(campaign: Campaign) -> Candidate:
    # An edited draft is another question.
    edition = [campaign.audience, campaign.template_id, campaign.batch_id]
    rows = LARGE_FROM if is_large() else 0
    return Candidate(campaign, *count_candidate.of(campaign.pk, edition, rows=rows, good_for=RECENT))


@SlowCount
def count_candidate(campaign_id: int, _edition: object) -> tuple[int, int, int]:
    campaign, now = Campaign.objects.get(pk=campaign_id), timezone.now()
    if batch := campaign.batch:
        gate = Gate.for_deliveries(Intent.of(batch), batch.deliveries.filter(status=Status.QUEUED), now)
        census = gate.census({"engaged": ~F("unproven")})
    else:
        census = forecast.Gates(campaign, now).census
    tally, engaged = census.tally, census.sendable_by("engaged")[True]
    return tally.sendable, engaged, tally.suppressed.get("frequency_cap", 0)
