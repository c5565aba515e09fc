"""The one answer to a person who has written to opt out."""

from datetime import datetime

from django.db.models import QuerySet

from contacts.consent_settings.models import settings_of, standard_confirmation
from contacts.models import Contact
from contacts.replies import Reading, read_reply
from crm.workspaces.tenancy import current_workspace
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
        country=request.contact.country,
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


def withdraw_other_answers(about_to_go: QuerySet[Delivery]) -> None:
    """Cancel an automation's texts to those whose last word was to opt out, whether it came before or after them."""
    texts = dict(about_to_go.filter(template=None, status=Status.QUEUED).values_list("pk", "contact"))
    opted_out = Contact.objects.filter(pk__in=texts.values(), standing__opted_out_at__isnull=False)
    silent = set(filter(_last_word_was_stop, opted_out.values_list("pk", flat=True)))
    unwanted = [pk for pk, contact_id in texts.items() if contact_id in silent]
    Delivery.objects.filter(pk__in=unwanted).update(status=Status.CANCELLED, verdict=None)


def _last_word_was_stop(contact_id: int) -> bool:
    last = (
        InboundMessage.objects.filter(contact=contact_id)
        .exclude(kind__in=["reaction", "system"])
        .order_by("at", "pk")
        .last()
    )
    if last is None:
        return False
    # A second STOP gets no confirmation.
    keywords = settings_of(current_workspace()).opt_out_keywords
    is_worded_so = read_reply(last.text, opt_out_keywords=keywords) is Reading.OPT_OUT
    return is_worded_so or Delivery.objects.filter(key=f"{_KEY}{last.pk}").exists()
