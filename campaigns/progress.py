"""Where a campaign stands. Its status is worked out from its deliveries, so the two cannot disagree."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import models
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from deliveries.models import Delivery, Trial, TrialState
from deliveries.outcomes import Totals, groups_of, latest_attempts


class CampaignStatus(models.TextChoices):
    DRAFT = "draft"
    SCHEDULED = "scheduled"
    SENDING = "sending"
    PAUSED = "paused"
    DONE = "done"
    CANCELLED = "cancelled"


_TONES = dict(zip(CampaignStatus, ["faint", "info", "info", "warn", "good", "neutral"], strict=True))


@dataclass(frozen=True)
class Progress:
    campaign: Campaign
    totals: Totals
    held_sources: list[str]

    @property
    def status(self) -> CampaignStatus:
        campaign, batch = self.campaign, self.campaign.batch
        if batch is None:
            return CampaignStatus.DRAFT
        if batch.cancelled:
            return CampaignStatus.CANCELLED
        if campaign.is_fully_queued and not self.totals.unfinished:
            return CampaignStatus.DONE
        if batch.paused:
            return CampaignStatus.PAUSED
        not_yet = campaign.started_at is None and campaign.start_at and campaign.start_at > timezone.now()
        return CampaignStatus.SCHEDULED if not_yet else CampaignStatus.SENDING

    @property
    def tone(self) -> str:
        return _TONES[self.status]


def deliveries_of(campaign: Campaign) -> QuerySet[Delivery]:
    return latest_attempts().filter(batch=campaign.batch_id) if campaign.batch_id else latest_attempts().none()


def totals_of(campaign: Campaign) -> Totals:
    return Totals(groups_of([campaign.batch_id]))


def progress_of(campaign: Campaign) -> Progress:
    return progress_of_each([campaign])[0]


def progress_of_each(campaigns: Iterable[Campaign]) -> list[Progress]:
    campaigns = list(campaigns)
    batch_ids = [each.batch_id for each in campaigns if each.batch_id]
    groups = groups_of(batch_ids)
    held = Trial.objects.filter(batch__in=batch_ids, state=TrialState.HELD).select_related("source").order_by("pk")
    progress = []
    for campaign in campaigns:
        totals = Totals(group for group in groups if group.batch_id == campaign.batch_id)
        # A hold ends with its campaign, whether that ran out of time or was cancelled.
        names = [trial.name for trial in held if trial.batch_id == campaign.batch_id and totals.unfinished]
        progress.append(Progress(campaign, totals, names))
    return progress
