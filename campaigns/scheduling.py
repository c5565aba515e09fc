"""A campaign's start and deadline: reading them in the workspace's zone, and changing them until it starts."""

from datetime import UTC, datetime

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.launching import check_timing
from campaigns.models import Campaign
from crm.errors import Refusal
from crm.pages.formats import in_full
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries.models import Batch


def in_our_zone(wall_clock: datetime) -> datetime:
    """Of a time that comes twice as the clocks go back, the first."""
    zone = current_workspace().zone
    moment = wall_clock.replace(tzinfo=zone).astimezone(UTC)
    if (shown := moment.astimezone(zone)).replace(tzinfo=None) != wall_clock:
        raise Refusal(
            f"The clocks go forward then, so there is no {wall_clock:%H:%M} on that day. "
            f"Choose another time, such as {shown:%H:%M}."
        )
    return moment


def reschedule(campaign: Campaign, actor: audit.Actor, *, start_at: datetime, deadline: datetime | None) -> None:
    now = timezone.now()
    with lock_workspace():
        batch = _scheduled(campaign)
        if start_at <= now:
            raise Refusal("Choose a time that is still to come, or unschedule it and send it now.", field="start_at")
        if (start_at, deadline) == (campaign.start_at, campaign.deadline):
            return
        campaign.start_at, campaign.deadline, batch.deadline = start_at, deadline, deadline
        check_timing(campaign, now)
        campaign.save(update_fields=["start_at", "deadline"])
        batch.save(update_fields=["deadline"])
        audit.record(actor, "campaign.rescheduled", f"Moved “{campaign.name}” to {in_full(start_at)}")


def unschedule(campaign: Campaign, actor: audit.Actor) -> None:
    """It becomes a draft again."""
    with lock_workspace():
        campaign.refresh_from_db()
        if campaign.batch:
            batch, campaign.batch = _scheduled(campaign), None
            campaign.save(update_fields=["batch"])
            batch.delete()
            audit.record(actor, "campaign.unscheduled", f"Made “{campaign.name}” a draft again")


def starting(
    campaigns: QuerySet[Campaign], starts_from: datetime | None = None, starts_before: datetime | None = None
) -> QuerySet[Campaign]:
    """By when each began, or is to begin, and in that order."""
    limits = {"start__gte": starts_from, "start__lt": starts_before}
    timed = campaigns.alias(start=Coalesce("started_at", "start_at"))
    return timed.filter(**{lookup: moment for lookup, moment in limits.items() if moment}).order_by("start", "pk")


def _scheduled(campaign: Campaign) -> Batch:
    campaign.refresh_from_db()
    if campaign.batch is None:
        raise Refusal("This campaign is a draft. Set its time, and schedule it.")
    if campaign.batch.cancelled:
        raise Refusal("This campaign was cancelled. Duplicate it instead.")
    if campaign.started_at:
        raise Refusal("This campaign has started, so its time cannot change. You can still pause or cancel it.")
    return campaign.batch
