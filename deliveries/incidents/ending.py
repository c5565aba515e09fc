"""What becomes of the queues when a person ends a recovery, whether on a page or through the API."""

from django.db.models import Exists, OuterRef, QuerySet

from crm.whatsapp import holds
from crm.whatsapp.models import Channel
from deliveries.incidents import opening, taken_in
from deliveries.incidents.models import Ending
from deliveries.models import Batch, Delivery, Status


def unfinished_batches(channel: Channel) -> QuerySet[Batch]:
    queued = Delivery.objects.filter(batch=OuterRef("pk"), status=Status.QUEUED)
    return Batch.objects.filter(Exists(queued[:1]), channel=channel, is_campaign=True, cancelled=False)


def older_queues(channel: Channel) -> QuerySet[Batch]:
    """Those that the hold has kept back. What a restart took in does not make a finished campaign one of them."""
    kept_back = Delivery.objects.filter(batch=OuterRef("pk"), status=Status.QUEUED, taken_in=False)
    return unfinished_batches(channel).filter(Exists(kept_back[:1]), is_restart=False)


def _wind_up(channel: Channel) -> None:
    older_queues(channel).update(paused=True)
    Batch.objects.filter(channel=channel, is_restart=True).update(is_restart=False)
    taken_in.waiting(channel).update(taken_in=False)
    if incident := opening.open_incident(channel):
        opening.close(incident, Ending.RECOVERED)


holds.before_reopening.append(_wind_up)
