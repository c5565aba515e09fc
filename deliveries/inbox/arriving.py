"""What a message from a customer does to the inbox. It runs with the message itself, before anything reacts to it."""

from datetime import datetime

from celery import signature
from django.db.models import F

from crm.media.models import Kind
from crm.wakeups import wake
from deliveries.inbox.changes import beat, change
from deliveries.inbox.models import Attachment
from deliveries.models import Conversation, InboundMessage

# These ask for no answer, so they neither reopen a conversation nor count as unread.
QUIET_KINDS = ("reaction", "revoke", "system")


def note_arrival(message: InboundMessage, now: datetime) -> None:
    if message.kind in Kind.values:
        Attachment.objects.create(contact=message.contact, inbound=message, due_at=now)
        wake(signature("deliveries.inbox.tasks.fetch_attachments"))
    conversation = Conversation.objects.filter(channel=message.channel_id, contact=message.contact_id).first()
    if conversation is None or message.kind in QUIET_KINDS:
        beat()
    else:
        # A draft answered what they had said before this.
        change(conversation, is_closed=False, unread=F("unread") + 1, active_at=now, draft="")
