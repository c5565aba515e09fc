"""Fetching the files that customers send, while Meta still has them."""

from datetime import datetime, timedelta

from celery import signature
from django.db.models import QuerySet

from crm.errors import Refusal
from crm.media import meta
from crm.media.models import File
from crm.wakeups import isolated, wake
from crm.whatsapp.graph import GraphError
from crm.whatsapp.shapes import as_dict, as_text
from crm.workspaces.tenancy import in_workspace, lock_workspace
from deliveries.inbox.changes import beat
from deliveries.inbox.models import Attachment
from deliveries.models import InboundMessage

META_KEEPS = timedelta(days=7)
TOO_LATE = "Meta keeps a file for 7 days, and this one was not fetched in time. Ask them to send it again."
_BAD_PARAMETER = 100
_RETRY_SECONDS = (10, 60, 300, 1800, 3600, 6 * 3600)
# Put off by this much while it runs, so that a crash only delays it.
_LEASE = timedelta(minutes=10)


def fetch_next(now: datetime) -> bool:
    """Try one file that is due. False when there is none."""
    due = Attachment.unscoped.filter(due_at__lte=now)
    attachment = due.select_related("workspace", "inbound__channel").order_by("tries", "due_at").first()
    if attachment is None:
        return False
    if due.filter(pk=attachment.pk).update(due_at=now + _LEASE) and attachment.inbound:
        with in_workspace(attachment.workspace), isolated(f"Fetching {attachment}"):
            _fetch(attachment, attachment.inbound, now)
    return True


def fetch_again(message: InboundMessage, now: datetime) -> None:
    if now >= message.at + META_KEEPS:
        raise Refusal(TOO_LATE)
    fetch_failed(InboundMessage.objects.filter(pk=message.pk), now)


def fetch_failed(messages: QuerySet[InboundMessage], now: datetime) -> None:
    with lock_workspace():
        if (
            Attachment.objects.filter(inbound__in=messages, file=None)
            .exclude(problem="")
            .update(due_at=now, problem="")
        ):
            beat()
            wake(signature("deliveries.inbox.tasks.fetch_attachments"))


def _fetch(attachment: Attachment, message: InboundMessage, now: datetime) -> None:
    part = as_dict(message.content.get(message.kind))
    file: File | None = None
    problem, due_at = "", None
    try:
        if now >= message.at + META_KEEPS:
            raise Refusal(TOO_LATE)
        file = meta.fetch(message.channel, as_text(part.get("id")), as_text(part.get("filename")) or message.kind)
    except Refusal as refusal:
        problem = refusal.message
    except GraphError as error:
        # The advice for this code is about templates.
        problem = error.words if error.error.code == _BAD_PARAMETER else error.explained
        due_at = now + timedelta(seconds=_RETRY_SECONDS[min(attachment.tries, len(_RETRY_SECONDS) - 1)])
    with lock_workspace():
        waiting = Attachment.objects.filter(pk=attachment.pk, file=None)
        if waiting.update(file=file, problem=problem, due_at=due_at, tries=attachment.tries + 1):
            beat()
        elif file:
            # They were erased while it was on its way.
            file.delete()
