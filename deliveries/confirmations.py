"""The one answer to a person who has written to opt out."""

from datetime import datetime

from contacts.consent_settings.models import settings_of, standard_confirmation
from contacts.models import Contact
from deliveries.gate import SERVICE_WINDOW
from deliveries.models import Delivery, InboundMessage, Status
from deliveries.wakeups import wake_sender

_KEY = "opt-out:"


def confirm_opt_out(request: InboundMessage, now: datetime) -> None:
    """Queued with the opt-out itself, in one transaction. The gate judges it as it is claimed, like any other."""
    window_closes = request.at + SERVICE_WINDOW
    if window_closes <= now:
        return
    workspace = request.channel.workspace
    Delivery.objects.create(
        key=f"{_KEY}{request.pk}",
        channel=request.channel,
        contact=request.contact,
        digest=request.contact.digest,
        address=request.contact.address,
        text=settings_of(workspace).confirmation or standard_confirmation(workspace),
        created_at=now,
        not_before=now,
        expires_at=window_closes,
    )
    wake_sender(request.channel_id)


def withdraw_confirmation(contact: Contact) -> None:
    """If they have opted in again before it left, it is no longer true."""
    # Apart, as an update with a join reads every delivery many times over while the statistics are stale.
    if Contact.objects.filter(pk=contact.pk, standing__opted_out_at=None).exists():
        waiting = Delivery.objects.filter(contact=contact, status=Status.QUEUED, key__startswith=_KEY)
        waiting.update(status=Status.CANCELLED, verdict=None)
