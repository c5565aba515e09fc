"""What happens to messages when their contact is erased, merged or readdressed."""

from django.db.models import QuerySet

from contacts import registry
from contacts.models import Contact
from deliveries.models import Conversation, Delivery, InboundMessage, Status


def blank_deliveries(contacts: QuerySet[Contact]) -> None:
    """The rows stay, so that reports keep their counts."""
    theirs = Delivery.objects.filter(contact__in=contacts)
    theirs.filter(status=Status.QUEUED).update(status=Status.CANCELLED, verdict=None)
    # A wamid holds the phone number, thinly encoded.
    theirs.update(contact=None, address="", variables={}, text="", wamid="")


def move_messages(keep: Contact, drop: Contact) -> None:
    theirs = Delivery.objects.filter(contact__in=[keep, drop])
    theirs.filter(status=Status.QUEUED).update(address=keep.address)
    if keep.pk != drop.pk:
        _cancel_second_copies(keep, drop)
    theirs.update(contact=keep, digest=keep.digest)
    InboundMessage.objects.filter(contact=drop).update(contact=keep)

    latest_first = Conversation.objects.filter(contact__in=[keep, drop]).order_by("channel", "-last_inbound_at")
    kept = list(latest_first.distinct("channel").values_list("pk", flat=True))
    latest_first.exclude(pk__in=kept).delete()
    Conversation.objects.filter(pk__in=kept).update(contact=keep)


def _cancel_second_copies(keep: Contact, drop: Contact) -> None:
    """Both were in one campaign, and they turn out to be one person."""
    live = (
        Delivery.objects.filter(superseded=False)
        .exclude(batch=None)
        .exclude(status__in=[Status.CANCELLED, Status.SUPPRESSED])
    )
    for one, other in [(drop, keep), (keep, drop)]:
        copies = live.filter(contact=one, status=Status.QUEUED, batch__in=live.filter(contact=other).values("batch"))
        copies.update(status=Status.CANCELLED, verdict=None)


registry.erase_steps.append(blank_deliveries)
registry.merge_steps.append(move_messages)
