"""Queueing, pausing and cancelling a batch."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BigIntegerField, Expression, F, QuerySet, TextField
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast
from django.utils import timezone

from contacts.models import Contact
from crm.errors import Refusal
from crm.events.alerts import close_alert
from crm.whatsapp.models import Sending, Template
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace
from deliveries import filling
from deliveries.events import announce_batches, announcing_suppressed
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import FIRST_RANK_IN_WAVES, ROWS_PER_STEP, Batch, Delivery, Status
from deliveries.trials import waves
from deliveries.wakeups import wake_sender

# Orders rank first, then replies and taps, then reads, each by minutes since. The unproven follow in a random order.
# OFFSET 0 stops PostgreSQL from working the verdict out again for each column that uses it.
_QUEUE = """
    WITH queued AS (
        INSERT INTO deliveries_delivery (
            workspace_id, channel_id, batch_id, template_id, created_at, expires_at, key, contact_id, digest, address,
            country, source_id, variables, text, verdict, status, not_before, rank, unproven, parked
        )
        SELECT given.workspace, given.channel, given.batch, given.template, given.now, given.expires_at,
            'batch:' || given.batch || ':' || occasion, id, digest, COALESCE(NULLIF(phone, ''), user_id),
            country, source_id, variables, given.text, verdict,
            CASE WHEN (verdict->>'waits')::bool IS FALSE THEN 'suppressed' ELSE 'queued' END,
            COALESCE(CASE WHEN (verdict->>'waits')::bool THEN (verdict->>'until')::timestamptz END, given.start),
            CASE
                WHEN is_test_number THEN 0
                WHEN engaged_at IS NULL THEN CASE WHEN trial.waits THEN {first_rank_in_waves} ELSE 100000000 END
                    + ('x' || left(md5(phone || user_id || given.start), 6))::bit(24)::int
                ELSE CASE WHEN ordered_at IS NOT NULL THEN 1 WHEN replied_at IS NOT NULL THEN 2 ELSE 3 END * 10000000
                    + LEAST(9999999, abs(extract(epoch FROM given.now - engaged_at)) / 60)
            END,
            given.is_campaign AND engaged_at IS NULL AND NOT is_test_number,
            trial.waits
        FROM (VALUES (%s, %s, %s, %s::bigint, %s::text, %s, %s, %s, %s, %s))
            AS given (workspace, channel, batch, template, text, now, start, expires_at, is_campaign, on_trial),
            ({contacts} OFFSET 0) AS contact (
                id, digest, phone, user_id, country, is_test_number, engaged_at, ordered_at, replied_at,
                occasion, source_id, variables, verdict
            ),
            LATERAL (
                SELECT CASE WHEN given.on_trial AND engaged_at IS NULL AND NOT is_test_number THEN NOT EXISTS (
                    SELECT FROM contacts_sourcemember member JOIN contacts_source list ON list.id = member.source_id
                    WHERE member.contact_id = contact.id AND list.id = contact.source_id
                        AND member.id <= list.proven_through
                ) ELSE false END OFFSET 0
            ) AS trial (waits)
        ON CONFLICT (workspace_id, key, attempt) DO NOTHING
        RETURNING source_id, status, unproven, parked
    )
    SELECT source_id, count(*) FILTER (WHERE parked) FROM queued WHERE unproven AND status = 'queued' GROUP BY 1
"""
_CONTACT_COLUMNS = [
    "id",
    "digest",
    "phone",
    "user_id",
    "country",
    "is_test_number",
    "last_engaged_at",
    "last_order_at",
    "last_replied_at",
]


def key_in(batch_id: int, occasion: int) -> str:
    """The key that `queue` gives a delivery."""
    return f"batch:{batch_id}:{occasion}"


def expiry(deadline: datetime | None, start: datetime) -> datetime:
    return deadline or start + timedelta(days=current_workspace().campaign_lifetime_days)


def queue(
    batch: Batch,
    contacts: QuerySet[Contact],
    *,
    values: Mapping[str, Expression],
    source: Combinable,
    start: datetime,
    now: datetime,
    template: Template | None = None,
    text: str = "",
    occasion: Combinable | None = None,
    deadline: datetime | None = None,
) -> None:
    """Give each contact a delivery, unless they have one. Those whom the gate suppresses say so from the start.

    It sends `text` if there is one, else `template`, else the batch's own. Where one person may have several messages
    in a batch, `occasion` tells them apart. Every step of a campaign gives the same `start`, so that rank alone
    decides their order. Call `waves.begin` after the last.
    """
    expires_at, on_trial = expiry(deadline or batch.deadline, start), waves.applies_to(batch)
    intent = replace(Intent.of(batch), template=None) if text else Intent.of(batch, template)
    template_id = intent.template.pk if intent.template else None
    with lock_workspace():
        gate = Gate.for_contacts(intent, contacts, now, deadline=expires_at, values=values)
        columns: list[str | Combinable] = [*_CONTACT_COLUMNS, Cast(occasion or F("pk"), TextField())]
        columns += [Cast(source, BigIntegerField()), filling.as_json(values), gate.verdict()]
        try:
            select, parameters = contacts.order_by("pk").values_list(*columns).query.sql_with_params()
        except EmptyResultSet:
            return
        batch.admit(intent.template)
        given = [batch.workspace_id, batch.channel_id, batch.pk, template_id, text, now, start, expires_at]
        with announcing_suppressed(batch), connection.cursor() as cursor:
            sql = _QUEUE.format(contacts=select, first_rank_in_waves=FIRST_RANK_IN_WAVES)
            cursor.execute(sql, [*given, batch.is_campaign, on_trial, *parameters])
            newly_queued = cursor.fetchall()
        if on_trial:
            waves.enrol(batch, newly_queued, now)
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
        planned_retries(batch).update(retry_at=None)
        announce_batches([batch.pk])
        for trial in batch.trials.all():
            close_alert(waves.incident_of(trial))


def planned_retries(batch: Batch) -> QuerySet[Delivery]:
    """Capped messages that will be tried once more. Their batch looks finished until then."""
    return batch.deliveries.filter(retry_at__isnull=False)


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


def set_exemptions(batch: Batch, exemptions: list[str]) -> None:
    """Whatever the gate had put off is judged again."""
    with lock_workspace():
        batch.exemptions = exemptions
        batch.save(update_fields=["exemptions"])
        reconsider(batch.deliveries.all())
        wake_sender(batch.channel_id)


def reconsider(deliveries: QuerySet[Delivery]) -> None:
    now = timezone.now()
    waiting = deliveries.filter(status=Status.QUEUED, not_before__gt=now, verdict__isnull=False)
    # They keep their rank's order among those that have been due all along.
    waiting.update(not_before=F("created_at"), verdict=None)
