"""What staff send from a conversation. It passes the gate like any other message."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

from contacts.models import Contact
from crm.errors import Refusal
from crm.media.models import File
from crm.text import storable
from crm.whatsapp.content import text_message
from crm.whatsapp.models import Template
from crm.whatsapp.outgoing import files_in
from crm.workspaces.audit import Actor
from crm.workspaces.models import Membership
from crm.workspaces.tenancy import lock_workspace
from deliveries import filling
from deliveries.gate import SERVICE_WINDOW, Gate
from deliveries.inbox.changes import change, reload
from deliveries.inbox.handling import assign, signature_of
from deliveries.inbox.models import Attachment
from deliveries.inbox.reading import mark_read
from deliveries.inbox.threads import pair
from deliveries.intent import Intent
from deliveries.models import Conversation, Delivery, InboundMessage, Status
from deliveries.singles import MAX_TEXT_LENGTH, lifetime, send_message
from deliveries.verdict_words import Words, words_for
from deliveries.webhooks.applying import catch_up


def window_closes_at(conversation: Conversation) -> datetime | None:
    return conversation.last_inbound_at + SERVICE_WINDOW if conversation.last_inbound_at else None


def window_is_open(conversation: Conversation, now: datetime) -> bool:
    return (window_closes_at(conversation) or now) > now


def reply(
    conversation: Conversation,
    actor: Actor,
    text: str = "",
    file: File | None = None,
    quote: str = "",
    key: str = "",
    *,
    owns_file: bool = False,
) -> Delivery:
    """Send a text, or a file with its caption. `quote` is an entry's id. A repeat with the same key sends nothing.

    With `owns_file`, the file was stored for this message alone, and is erased with its recipient.
    """
    text = storable(text).replace("\r\n", "\n").strip()
    if not (text or file):
        raise Refusal("Write something, or attach a file.", field="text")
    if (excess := len(text) - MAX_TEXT_LENGTH) > 0:
        raise Refusal(f"A message can have {MAX_TEXT_LENGTH:,} characters. Shorten this by {excess:,}.", field="text")
    content = None
    if quote:
        content = ({} if file else text_message(text)) | {"context": {"message_id": _wamid_of(conversation, quote)}}
    with lock_workspace():
        catch_up(timezone.now())
        reload(conversation)
        if not window_is_open(conversation, timezone.now()):
            raise Refusal(
                "Free text and files can only go within 24 hours of their last message. Send a template instead.",
                code="window_closed",
            )
        # Without the quote, which a reload of the page forgets.
        what = [text, file and (file.name, file.size)]
        delivery = _send(conversation, actor, key and f"{key}:{what}", text=text, content=content, file=file)
        if file and owns_file:
            _keep_for_them_alone(file, delivery, conversation.contact)
    return delivery


def send_template(
    conversation: Conversation,
    actor: Actor,
    template: Template,
    variables: Mapping[str, filling.Filling],
    key: str = "",
) -> Delivery:
    with lock_workspace():
        reload(conversation)
        what = [template.pk, sorted(variables.items())]
        return _send(conversation, actor, key and f"{key}:{what}", template=template, variables=variables)


def obstacle_to(conversation: Conversation, template: Template, now: datetime) -> tuple[Words, bool] | None:
    """What the gate would say to this template now, whatever fills it, and whether that is only a wait."""
    them = Contact.objects.filter(pk=conversation.contact_id)
    gate = Gate.for_contacts(Intent(conversation.channel, template), them, now, deadline=now + lifetime(), values={})
    verdict = them.values_list(gate.verdict(), flat=True).first()
    return (words_for(verdict, now), bool(verdict["waits"])) if verdict else None


def _send(conversation: Conversation, actor: Actor, key: str, **message: Any) -> Delivery:
    """Whoever answers a conversation that nobody has takes it on."""
    if actor.user and conversation.assignee_id is None:
        assign(conversation, Membership.objects.filter(user=actor.user).first(), actor)
    delivery = send_message(
        conversation.channel,
        conversation.contact,
        sent_by=signature_of(actor),
        idempotency_key=key and f"inbox:{conversation.pk}:{storable(key)}",
        **message,
    )
    now = timezone.now()
    mark_read(conversation)
    answered = {} if delivery.status == Status.SUPPRESSED else {"needs_person": False, "draft": ""}
    change(conversation, is_closed=False, active_at=now, agent_joined_at=now, **answered)
    return delivery


def _keep_for_them_alone(file: File, delivery: Delivery, contact: Contact) -> None:
    if file.reference not in files_in(delivery.content):
        # A repeat, whose first copy is the one that goes.
        file.delete()
        return
    Attachment.objects.create(contact=contact, delivery=delivery, file=file)
    # It may be their invoice, so like a file that they sent, it is offered to no campaign.
    File.objects.filter(pk=file.pk).update(is_received=True)


def _wamid_of(conversation: Conversation, entry_id: str) -> str:
    if found := re.fullmatch(r"(inbound|outbound)-([0-9]{1,18})", entry_id):
        rows = InboundMessage.objects.all() if found[1] == "inbound" else Delivery.objects.all()
        if wamid := rows.filter(pk=int(found[2]), **pair(conversation)).values_list("wamid", flat=True).first():
            return wamid
    raise Refusal("Only a message that went or came in this conversation can be quoted.", field="quote")
