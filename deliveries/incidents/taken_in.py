"""The messages that a restart has taken in, and that have not gone yet."""

from django.db.models import Exists, OuterRef, QuerySet

from crm.whatsapp.models import Channel
from deliveries.models import Delivery, Status


def waiting(channel: Channel) -> QuerySet[Delivery]:
    return Delivery.objects.filter(channel=channel, taken_in=True, status=Status.QUEUED)


def withdraw(channel: Channel) -> None:
    """They read as failed again, so that the next restart can take them in."""
    next_try = waiting(channel).filter(key=OuterRef("key"), attempt=OuterRef("attempt") + 1)
    Delivery.objects.filter(Exists(next_try), key__in=waiting(channel).values("key")).update(superseded=False)
    waiting(channel).delete()
