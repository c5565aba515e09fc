"""Removing what old messages said.

Their rows stay. The gate, the counts and the statements read them, and their keys keep anything from happening twice.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from campaigns.automations.rules.models import Firing, Result
from campaigns.automations.rules.triggers.messages import occasion_of
from campaigns.lifecycle.models import RetentionMark
from campaigns.outgoing import log
from campaigns.outgoing.models import Call, CallState
from contacts.models import Alias
from crm.bulk import save_all
from crm.media.models import File
from crm.wakeups import isolated, stopping
from crm.whatsapp.content import REMOVED, is_removed, variables_of
from crm.whatsapp.models import Template
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace
from deliveries.assistant.models import Turn
from deliveries.inbox.models import Attachment
from deliveries.models import Conversation, Delivery, InboundMessage, Status
from deliveries.tracked_links import MARK

ROWS_PER_STEP = 500


def remove_old_content(now: datetime) -> None:
    for workspace in Workspace.objects.filter(deleted_at=None).exclude(message_retention_days=None):
        with in_workspace(workspace), isolated(f"Removing the old messages of workspace {workspace.pk}"):
            ours = Delivery.objects.only(
                *("workspace", "created_at", "attempted_at", "status", "retry_at", "contact", "digest"),
                *("template", "variables", "text", "content"),
            )
            _walk(ours, "created_at", "delivery_id", _empty_ours, now)
            _walk(InboundMessage.objects.all(), "at", "inbound_id", _empty_theirs, now)
            if cutoff := _cutoff(now):
                log.delete_in_steps(Call.objects.filter(created_at__lt=cutoff).exclude(state=CallState.PENDING))


def _cutoff(now: datetime) -> datetime | None:
    """Read afresh at each step, so that undoing a mistaken setting stops the work."""
    kept = Workspace.objects.filter(pk=current_workspace().pk).values_list("message_retention_days", flat=True)
    return now - timedelta(days=days) if (days := kept.first()) else None


def _walk(
    messages: QuerySet[Any], time: str, mark_name: str, empty: Callable[[list[Any], datetime], None], now: datetime
) -> None:
    """In order of id, until a step finds nothing old. The mark stays before the first that still has its content."""
    mark, _ = RetentionMark.objects.get_or_create()
    after, is_unbroken = getattr(mark, mark_name), True
    while not stopping.is_set():
        ids = list(messages.filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)[:ROWS_PER_STEP])
        with lock_workspace():
            rows, cutoff = list(messages.filter(pk__in=ids).order_by("pk")), _cutoff(now)
            old = [row for row in rows if cutoff and getattr(row, time) < cutoff]
            if not (cutoff and old):
                return
            empty([row for row in old if not is_removed(row.content)], cutoff)
            for row in rows:
                if is_unbroken := is_unbroken and is_removed(row.content):
                    setattr(mark, mark_name, row.pk)
            mark.save(update_fields=[mark_name])
        after = ids[-1]


def _empty_ours(deliveries: list[Delivery], cutoff: datetime) -> None:
    over = [row for row in deliveries if _was_over_by(row, cutoff)]
    templates = Template.objects.filter(pk__in={row.template_id for row in over})
    links = {each.pk: [part.key for part in variables_of(each) if part.is_tracked] for each in templates}
    files = _personal_files(over)
    for row in over:
        # A link in a customer's chat must still open, and a tap on a button must still be known for an opt-out.
        tracked = [key.removeprefix(MARK) for key in row.variables if key.startswith(MARK)]
        kept = {*tracked, *links.get(row.template_id or 0, [])}
        buttons = (row.content or {}).get("interactive", {}).get("action", {}).get("buttons")
        row.variables = {key: value for key, value in row.variables.items() if key in kept}
        row.text, row.content = "", REMOVED | ({"interactive": {"action": {"buttons": buttons}}} if buttons else {})
    save_all(over, ["variables", "text", "content"])
    Attachment.objects.filter(delivery__in=over).delete()
    for file, row in files.items():
        theirs = Delivery.objects.filter(contact=row.contact_id) if row.contact_id else []
        if not any(_names(each, file) for each in theirs):
            file.delete()


def _was_over_by(delivery: Delivery, cutoff: datetime) -> bool:
    """One that waited for days is as old as its sending, since it may yet fail and need another try."""
    waits = delivery.status in (Status.QUEUED, Status.SENDING) or delivery.retry_at is not None
    return not waits and (delivery.attempted_at or delivery.created_at) < cutoff


def _personal_files(deliveries: list[Delivery]) -> dict[File, Delivery]:
    """Those that went to one person alone, under any of their addresses, each with a message that names it."""
    aliases = Alias.objects.filter(contact__in={row.contact_id for row in deliveries})
    addresses = {(row.contact_id, row.digest) for row in deliveries} | set(aliases.values_list("contact", "digest"))
    return {
        file: row
        for file in File.objects.filter(sent_only_to__in={digest for _, digest in addresses})
        for row in deliveries
        if (row.contact_id, file.sent_only_to) in addresses and _names(row, file)
    }


def _names(delivery: Delivery, file: File) -> bool:
    return repr(file.reference) in repr([delivery.variables, delivery.content])


def _empty_theirs(messages: list[InboundMessage], cutoff: datetime) -> None:
    people = {message.contact_id for message in messages}
    firings = Firing.objects.filter(contact_id__in=people, occasion__in=[occasion_of(each) for each in messages])
    undecided = firings.filter(result__in=[Result.WAITING, Result.UNCONFIRMED])
    awaited = set(undecided.values_list("occasion", flat=True))
    over = [message for message in messages if occasion_of(message) not in awaited]
    if not over:
        return
    for message in over:
        message.text, message.content = "", REMOVED
    save_all(over, ["text", "content"])
    firings.exclude(occasion__in=awaited).update(summary="Sent a message", values={})
    Turn.objects.filter(inbound__in=over).update(question="", needs_answer=False)
    attachments = Attachment.objects.filter(inbound__in=over)
    File.objects.filter(pk__in=list(attachments.values_list("file", flat=True)), is_received=True).delete()
    attachments.delete()
    silent = Conversation.objects.filter(contact__in=people, last_inbound_at__lt=cutoff)
    silent.exclude(draft="").update(draft="")
