"""What beat looks for every few seconds, so that work goes on after a crash or a lost wake-up."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet

from crm.bulk import save_all
from crm.wakeups import isolated
from crm.whatsapp.message_pool import CALL_TIMEOUT_SECONDS
from crm.whatsapp.models import Channel
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace, lock_workspace
from deliveries import batches, requeueing
from deliveries.events import announce_settled, announce_suppressed
from deliveries.facts import VERDICT_FIELDS, obey
from deliveries.models import Batch, Delivery, ItemState, Line, Status, WebhookItem
from deliveries.reasons import current_verdict, ready_to_explain
from deliveries.sending.lanes import has_any_of, open_lanes
from deliveries.sending.overtaking import bring_forward

# Longer than any call can take, so that whoever sent these is gone.
IN_DOUBT_AFTER = timedelta(seconds=2 * CALL_TIMEOUT_SECONDS)


def channels_with_due_messages(now: datetime) -> QuerySet[Channel]:
    due = Delivery.unscoped.filter(status=Status.QUEUED, parked=False, not_before__lte=now)
    live_batches = Batch.unscoped.filter(has_any_of(due), paused=False, cancelled=False)
    return Channel.unscoped.filter(
        Exists(due.filter(channel=OuterRef("pk"), batch=None)[:1]) | Exists(live_batches.filter(channel=OuterRef("pk")))
    )


def unattended_channels(now: datetime) -> QuerySet[Channel]:
    """They have messages due, and no task is sending them."""
    leased = Line.unscoped.filter(lease_until__gt=now).values("channel")
    return channels_with_due_messages(now).exclude(pk__in=leased)


def due_webhook_items(now: datetime) -> QuerySet[WebhookItem]:
    return WebhookItem.unscoped.filter(state=ItemState.PENDING, due_at__lte=now)


def abandoned_calls(now: datetime) -> QuerySet[Delivery]:
    return Delivery.unscoped.filter(status=Status.SENDING, attempted_at__lte=now - IN_DOUBT_AFTER)


def batches_to_cancel(now: datetime) -> QuerySet[Batch]:
    queued = Delivery.unscoped.filter(status=Status.QUEUED, batch=OuterRef("pk"))
    return Batch.unscoped.filter(Exists(queued[:1]), cancelled=True)


def overdue_messages(now: datetime) -> QuerySet[Delivery]:
    return Delivery.unscoped.filter(status=Status.QUEUED, expires_at__lte=now)


def due_retries(now: datetime) -> QuerySet[Delivery]:
    return Delivery.unscoped.filter(retry_at__lte=now)


def channels_with_work(now: datetime) -> list[Channel]:
    """Numbers that have something to send and no task sending it."""
    ready = []
    for channel in unattended_channels(now).select_related("workspace"):
        with in_workspace(channel.workspace):
            if open_lanes(channel, now):
                ready.append(channel)
    return ready


def let_overtake(now: datetime) -> None:
    for channel in channels_with_due_messages(now).select_related("workspace"):
        with in_workspace(channel.workspace), isolated(f"Searching the queue of number {channel.pk}"):
            bring_forward(channel, now)


def settle_stragglers(now: datetime) -> bool:
    """One step of marking rows unknown, cancelled or expired. True if there may be more."""
    abandoned = abandoned_calls(now)
    for workspace in _workspaces_of(abandoned):
        with in_workspace(workspace), lock_workspace():
            ids = list(abandoned.filter(workspace=workspace).values_list("pk", flat=True))
            abandoned.filter(pk__in=ids).update(status=Status.UNKNOWN)
            announce_settled((pk, Status.UNKNOWN) for pk in ids)

    changed = 0
    for batch in batches_to_cancel(now).select_related("workspace"):
        with in_workspace(batch.workspace), lock_workspace():
            changed += batches.cancel_queued(batch.deliveries.all())

    if overdue := overdue_messages(now).order_by("expires_at").first():
        with in_workspace(overdue.workspace), lock_workspace():
            changed += _expire(now)
    return retry_capped(now) or changed > 0


def reconsider_waits() -> None:
    """The workspace's rules changed, so whatever the gate put off is judged again."""
    with lock_workspace():
        batches.reconsider(Delivery.objects.all())


def retry_capped(now: datetime) -> bool:
    """One step of giving capped messages their one more try. True if there may be more."""
    first = due_retries(now).order_by("retry_at").first()
    if first is None:
        return False
    with in_workspace(first.workspace), lock_workspace():
        due = list(Delivery.objects.filter(retry_at__lte=now).order_by("retry_at")[:1000])
        Delivery.objects.filter(pk__in=[row.pk for row in due]).update(retry_at=None)
        requeueing.supersede(
            [row for row in due if row.status == Status.FAILED and row.expires_at > now], now, afresh=True
        )
    return True


def _expire(now: datetime) -> int:
    overdue = Delivery.objects.filter(status=Status.QUEUED, expires_at__lte=now)
    rows = list(ready_to_explain(overdue)[:1000])
    for delivery in rows:
        waited_for = current_verdict(delivery, now)
        cause = "paused" if delivery.batch and delivery.batch.paused else waited_for and waited_for["code"]
        obey(delivery, {"code": "expired", "waits": False, "until": delivery.expires_at.isoformat(), "detail": cause})
    save_all(rows, VERDICT_FIELDS)
    announce_suppressed(rows)
    return len(rows)


def _workspaces_of(deliveries: QuerySet[Delivery]) -> QuerySet[Workspace]:
    return Workspace.objects.filter(pk__in=set(deliveries.values_list("workspace", flat=True)))
