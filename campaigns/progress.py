"""Where a campaign stands. Its status is worked out from its deliveries, so the two cannot disagree."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import models
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from deliveries.models import Delivery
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
    return Totals(groups_of(deliveries_of(campaign)))


def progress_of(campaign: Campaign) -> Progress:
    return Progress(campaign, totals_of(campaign))


def progress_of_each(campaigns: Iterable[Campaign]) -> list[Progress]:
    campaigns = list(campaigns)
    groups = groups_of(latest_attempts().filter(batch__in=[each.batch_id for each in campaigns if each.batch_id]))
    return [Progress(each, Totals(group for group in groups if group.batch_id == each.batch_id)) for each in campaigns]
