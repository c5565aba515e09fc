"""Trying a message again. Until Meta has taken it the same row goes back; after that, another try is a new row."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from crm.whatsapp.content import is_removed
from deliveries.events import announce_batches
from deliveries.models import GONE_OUT, Batch, Delivery, Status
from deliveries.treatments import Treatment, treatment_of
from deliveries.wakeups import wake_sender

# How often a message is put back before it fails. Being slowed down or held is no fault of the message's.
_MOST_TRIES = {
    Treatment.TRY_A_FEW_TIMES: 3,
    Treatment.USE_MARKETING_API: 5,
    Treatment.HOLD_TEMPLATE: 10,
    Treatment.BACK_OFF: 10,
    Treatment.SLOW_DOWN: 1000,
    Treatment.HOLD_CHANNEL: 1000,
}
_LONGEST_BACK_OFF = timedelta(minutes=10)
_MOST_REFUSALS_COUNTED = 30_000


def may_try_again(delivery: Delivery, *, was_accepted: bool = False) -> bool:
    treatment = treatment_of(delivery.error_code, held_by_meta=delivery.held_by_meta)
    if was_accepted:
        # After an unexplained fault, a message that Meta had taken may still arrive. A person decides.
        return treatment is not Treatment.TRY_A_FEW_TIMES and delivery.attempt < min(_MOST_TRIES.get(treatment, 0), 20)
    return delivery.refusals + 1 < _MOST_TRIES.get(treatment, 0)


def put_back(deliveries: list[Delivery], now: datetime) -> None:
    """Queue again, in memory, rows that Meta surely did not take."""
    stopped = _cancelled_batches(deliveries)
    for delivery in deliveries:
        delivery.status = Status.CANCELLED if delivery.batch_id in stopped or not delivery.contact_id else Status.QUEUED
        delivery.not_before = now + _back_off(delivery.error_code, delivery.refusals)
        delivery.refusals = min(delivery.refusals + 1, _MOST_REFUSALS_COUNTED)
        delivery.attempted_at = None


def supersede(
    failed: list[Delivery], now: datetime, *, afresh: bool = False, expires_at: datetime | None = None
) -> int:
    """Queue a new attempt for each. A retry that somebody chose starts `afresh`: at once, and without the error."""
    stopped = _cancelled_batches(failed)
    failed = [old for old in failed if old.contact_id and not old.superseded and old.batch_id not in stopped]
    failed = [old for old in failed if not is_removed(old.content)]
    doubled = set(Delivery.objects.filter(has_a_twin(), pk__in=[old.pk for old in failed]).values_list("pk", flat=True))
    failed = [old for old in failed if old.pk not in doubled]
    Delivery.objects.filter(pk__in=[old.pk for old in failed]).update(superseded=True)
    attempts = []
    for old in failed:
        attempt = Delivery(
            **{name: getattr(old, name) for name in _CARRIED_OVER},
            attempt=old.attempt + 1,
            created_at=now,
            not_before=now,
            expires_at=expires_at or old.expires_at,
        )
        if not afresh:
            attempt.not_before += _back_off(old.error_code, old.attempt - 1)
            attempt.error_code, attempt.meta_message = old.error_code, old.meta_message
        attempts.append(attempt)
    Delivery.objects.bulk_create(attempts)
    announce_batches(attempt.batch_id for attempt in attempts)
    for channel_id in {attempt.channel_id for attempt in attempts}:
        wake_sender(channel_id)
    return len(attempts)


def has_a_twin() -> Exists:
    """Two contacts in one campaign proved to be one person, and the other's message went, or is the one to retry."""
    theirs = Delivery.objects.filter(batch=OuterRef("batch"), contact=OuterRef("contact"), superseded=False)
    theirs = theirs.filter(batch__is_campaign=True)
    is_live = Q(status__in=[Status.QUEUED, *GONE_OUT]) | Q(status=Status.FAILED, pk__lt=OuterRef("pk"))
    return Exists(theirs.filter(is_live).exclude(pk=OuterRef("pk")))


def withdraw_later_attempts(arrived: Delivery) -> None:
    """A message that Meta reported as failed has arrived after all, so its retry must not go."""
    later = Delivery.objects.filter(key=arrived.key, attempt__gt=arrived.attempt)
    if not later.exclude(attempted_at=None).exists():
        later.delete()
        Delivery.objects.filter(pk=arrived.pk).update(superseded=False)


_CARRIED_OVER = [
    *("workspace_id", "key", "request_digest", "channel_id", "batch_id", "contact_id", "country", "source_id"),
    *("digest", "address", "template_id", "variables", "text", "content", "sent_by", "rank", "unproven", "taken_in"),
]


def _back_off(code: int | None, earlier_tries: int) -> timedelta:
    grows = treatment_of(code) in (Treatment.BACK_OFF, Treatment.TRY_A_FEW_TIMES)
    return min(timedelta(seconds=4 ** min(earlier_tries, 5) if grows else 1), _LONGEST_BACK_OFF)


def _cancelled_batches(deliveries: Iterable[Delivery]) -> set[int]:
    batch_ids = {delivery.batch_id for delivery in deliveries if delivery.batch_id}
    return set(Batch.objects.filter(pk__in=batch_ids, cancelled=True).values_list("pk", flat=True))
