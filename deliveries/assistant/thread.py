"""What else has been said between one person and one number. Private notes are never read."""

from datetime import datetime

from django.db.models import QuerySet

from deliveries.assistant.endpoint import MAX_LINES, Line
from deliveries.assistant.models import Turn
from deliveries.gate import SERVICE_WINDOW
from deliveries.models import GONE_OUT, Delivery, InboundMessage

# These ask nothing, or belong to whatever offered the button.
TAPS = ("button", "interactive", "reaction", "sticker", "system")


def next_message(message: InboundMessage) -> InboundMessage | None:
    return _theirs(message).filter(pk__gt=message.pk).exclude(kind__in=TAPS).order_by("pk").first()


def sent_since(message: InboundMessage, moment: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(contact=message.contact_id, channel=message.channel_id, created_at__gt=moment)


def turns_of_the_last_day(message: InboundMessage, now: datetime) -> QuerySet[Turn]:
    return Turn.objects.filter(inbound__in=_theirs(message), decided_at__gt=now - SERVICE_WINDOW)


def lines_before(message: InboundMessage) -> list[Line]:
    since = message.at - SERVICE_WINDOW
    theirs = _theirs(message).filter(pk__lt=message.pk, at__gt=since).exclude(text="").order_by("-pk")
    ours = sent_since(message, since).filter(status__in=GONE_OUT).exclude(text="").order_by("-pk")
    said = [(each.at, each.pk, Line(True, each.text)) for each in theirs[:MAX_LINES]]
    said += [(each.created_at, each.pk, Line(False, each.text)) for each in ours[:MAX_LINES]]
    return [line for *_, line in sorted(said, key=lambda each: each[:2])]


def _theirs(message: InboundMessage) -> QuerySet[InboundMessage]:
    return InboundMessage.objects.filter(contact=message.contact_id, channel=message.channel_id)
