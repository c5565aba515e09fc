"""Queueing, pausing and cancelling a batch."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Expression, QuerySet
from django.db.models.expressions import Combinable

from contacts.models import Contact
from crm.errors import Refusal
from crm.whatsapp.models import Sending
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace
from deliveries import filling
from deliveries.gate import Gate, Intent
from deliveries.models import Batch, Delivery, Status
from deliveries.wakeups import wake_sender

LIFETIME = timedelta(days=14)
# Bulk changes go in steps of this many rows, each of which holds the workspace's lock for a fraction of a second.
ROWS_PER_STEP = 5000

# OFFSET 0 stops PostgreSQL from working the verdict out again for each column that uses it.
_QUEUE = """
    INSERT INTO deliveries_delivery (
        workspace_id, channel_id, batch_id, template_id, created_at, expires_at,
        key, contact_id, digest, address, source_id, variables, verdict, status, not_before
    )
    SELECT %s, %s, %s, %s, %s, %s,
        %s || id, id, digest, COALESCE(NULLIF(phone, ''), user_id), source_id, variables, verdict,
        CASE WHEN (verdict->>'waits')::bool IS FALSE THEN 'suppressed' ELSE 'queued' END,
        CASE WHEN (verdict->>'waits')::bool THEN COALESCE((verdict->>'until')::timestamptz, %s) ELSE %s END
    FROM ({contacts} OFFSET 0) AS contact (id, digest, phone, user_id, source_id, variables, verdict)
    ON CONFLICT (workspace_id, key, attempt) DO NOTHING
"""


def expiry(deadline: datetime | None, start: datetime) -> datetime:
    return deadline or start + LIFETIME


def queue(
    batch: Batch, contacts: QuerySet[Contact], *, values: Mapping[str, Expression], source: Combinable, now: datetime
) -> None:
    """Give each contact a delivery, unless they have one. Those whom the gate suppresses say so from the start."""
    expires_at = expiry(batch.deadline, now)
    with lock_workspace():
        gate = Gate.for_contacts(Intent.of(batch), contacts, now, deadline=expires_at, values=values)
        columns = "id", "digest", "phone", "user_id", source, filling.as_json(values), gate.verdict()
        select, parameters = contacts.order_by("pk").values_list(*columns).query.sql_with_params()
        constants = batch.workspace_id, batch.channel_id, batch.pk, batch.template_id, now, expires_at
        with connection.cursor() as cursor:
            cursor.execute(_QUEUE.format(contacts=select), [*constants, f"batch:{batch.pk}:", now, now, *parameters])
        wake_sender(batch.channel_id)


def set_paused(batch: Batch, *, paused: bool) -> None:
    """Once this commits, no further message of a paused batch is claimed. Calls in flight finish."""
    with lock_workspace():
        batch.paused = paused
        batch.save(update_fields=["paused"])
        wake_sender(batch.channel_id)


def cancel(batch: Batch) -> None:
    with lock_workspace():
        batch.cancelled = True
        batch.save(update_fields=["cancelled"])
        cancel_queued(batch.deliveries.all())


def cancel_queued(deliveries: QuerySet[Delivery]) -> int:
    """One step. The sweep takes the further ones that a large batch needs."""
    step = deliveries.filter(status=Status.QUEUED).values("pk")[:ROWS_PER_STEP]
    return Delivery.objects.filter(pk__in=step).update(status=Status.CANCELLED, verdict=None)


def make_restart(batch: Batch, actor: audit.Actor) -> None:
    with lock_workspace():
        batch.channel.refresh_from_db()
        if batch.channel.sending != Sending.RECOVERING:
            raise Refusal("Only a number that is recovering from a spam restriction needs a restart.")
        batch.is_restart = True
        batch.save(update_fields=["is_restart"])
        audit.record(actor, "batch.restart", f"Let “{batch.label}” go while {batch.channel} is recovering")
        wake_sender(batch.channel_id)
