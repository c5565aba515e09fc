"""Noticing that a campaign has ended. Its status is worked out and never stored, so we look while it is going.

Whatever fills, reopens or cancels a batch asks for a look, and a look that finds it unfinished sets a timer.
"""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.outgoing.hearing import local_time
from campaigns.outgoing.models import CampaignEnd, EventType
from campaigns.outgoing.queueing import News, is_wanted, tell_subscribers
from campaigns.progress import CampaignStatus, progress_of
from crm.events.models import Event
from crm.events.outbox import event_being_handled
from crm.workspaces.tenancy import lock_workspace
from deliveries.events import BATCH_CHANGED, announce_batches
from deliveries.models import Delivery, Status

LOOK = f"{__name__}.look"
LOOK_AGAIN_AFTER = timedelta(seconds=5)


def watch_those_going() -> None:
    """For an endpoint that starts to listen in the middle of a campaign."""
    queued, sending = (Exists(each) for each in _unfinished(OuterRef("batch")))
    announce_batches(Campaign.objects.filter(Q(queued) | Q(sending)).values_list("batch", flat=True))


def look(batch_id: int) -> None:
    campaign = Campaign.objects.select_related("batch").filter(batch=batch_id).first()
    if campaign is None or not is_wanted(EventType.CAMPAIGN_ENDED):
        return
    # Read first, so that a retry which starts after this is seen as newer.
    newest = Delivery.objects.filter(batch=batch_id).order_by("-pk").values_list("pk", flat=True).first() or 0
    if any(rows.exists() for rows in _unfinished(batch_id)):
        _look_again(batch_id)
        return
    progress = progress_of(campaign)
    if progress.totals.unfinished or progress.status not in (CampaignStatus.DONE, CampaignStatus.CANCELLED):
        return  # Whatever is adding its rows asks for another look.
    told = CampaignEnd.objects.filter(campaign=campaign).first()
    if told and told.status == progress.status and told.newest_delivery_id >= newest:
        return
    data = {
        "id": str(campaign.pk),
        "name": campaign.name,
        "channel": str(campaign.channel_id),
        "template": str(campaign.template_id),
        "status": progress.status,
        "counts": progress.totals.counts,
        "outcomes": progress.totals.outcomes,
        "started_at": local_time(campaign.started_at),
        "ended_before": told is not None,
    }
    with lock_workspace():
        CampaignEnd.objects.update_or_create(
            campaign=campaign, defaults={"status": progress.status, "newest_delivery_id": newest}
        )
        tell_subscribers([News(EventType.CAMPAIGN_ENDED, timezone.now(), data)])


def _unfinished(batch: int | OuterRef) -> list[QuerySet[Delivery]]:
    """Apart, as each has an index of its own."""
    return [Delivery.objects.filter(batch=batch, status=status) for status in (Status.QUEUED, Status.SENDING)]


def _look_again(batch_id: int) -> None:
    looks = Event.objects.filter(subscriber=LOOK, payload__batch_id=batch_id)
    if not looks.exclude(pk=event_being_handled().pk).exists():
        due_at = timezone.now() + LOOK_AGAIN_AFTER
        Event.objects.create(kind=BATCH_CHANGED, subscriber=LOOK, payload={"batch_id": batch_id}, due_at=due_at)
