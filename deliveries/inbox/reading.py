"""Unread counts, and telling Meta what has been read, which the customer sees as blue ticks."""

import logging
from datetime import datetime, timedelta

from celery import signature
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from crm.wakeups import isolated, wake
from crm.whatsapp.errors import explain
from crm.whatsapp.graph import Graph, GraphError
from crm.workspaces.tenancy import in_workspace, lock_workspace
from deliveries.inbox.arriving import QUIET_KINDS
from deliveries.inbox.changes import change, reload
from deliveries.inbox.models import ReadReceipt
from deliveries.models import Conversation, InboundMessage

logger = logging.getLogger(__name__)

_META_ACCEPTS_FOR = timedelta(days=30)
_RETRY_AFTER = timedelta(minutes=1)
_MOST_TRIES = 3


def mark_read(conversation: Conversation) -> None:
    if not conversation.unread:
        return
    now = timezone.now()
    with lock_workspace():
        reload(conversation)
        theirs = InboundMessage.objects.filter(
            contact=conversation.contact_id, channel=conversation.channel_id, at__gt=now - _META_ACCEPTS_FOR
        )
        if conversation.unread and (latest := theirs.exclude(kind__in=QUIET_KINDS).order_by("at", "pk").last()):
            ReadReceipt.objects.get_or_create(inbound=latest, defaults={"due_at": now})
            wake(signature("deliveries.inbox.tasks.send_read_receipts"))
        change(conversation, unread=0)


def mark_unread(conversation: Conversation) -> None:
    """For staff alone: the customer's ticks stay blue."""
    change(conversation, unread=Greatest(F("unread"), 1))


def send_next_receipt(now: datetime) -> bool:
    """Try one receipt that is due. False when there is none."""
    due = ReadReceipt.unscoped.filter(due_at__lte=now)
    receipt = due.select_related("workspace", "inbound__channel").order_by("due_at").first()
    if receipt is None:
        return False
    if due.filter(pk=receipt.pk).update(due_at=now + _RETRY_AFTER, tries=receipt.tries + 1):
        with in_workspace(receipt.workspace), isolated(f"Sending {receipt}"):
            if _is_settled(receipt.inbound) or receipt.tries + 1 >= _MOST_TRIES:
                receipt.delete()
    return True


def _is_settled(message: InboundMessage) -> bool:
    body = {"messaging_product": "whatsapp", "status": "read", "message_id": message.wamid}
    try:
        Graph.of(message.channel).post(message.channel.phone_number_id, "messages", **body)
    except GraphError as error:
        logger.info("Meta was not told that %s was read (code %s).", message, error.error.code)
        # Meta throttles with HTTP 400, so only its code tells a refusal from a "not now".
        return explain(error.error.code).retry != "later" and (error.status or 0) < 500
    return True
