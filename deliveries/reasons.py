"""Why one message is where it is: Meta's words first, then ours, then the next step."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from crm.whatsapp.errors import explain
from deliveries.gate import Intent
from deliveries.models import Delivery, Status
from deliveries.outcomes import TONES, outcome_of
from deliveries.verdict_words import Words, words_for

_ON_THE_WAY = Words("", "", "")
UNKNOWN = Words(
    "Not known",
    "The call to Meta was cut off, so the message may or may not have gone.",
    "Wellsent will not resend it, as they could get it twice. If Meta reports on it, this changes by itself.",
)
CANCELLED = Words("Cancelled", "It was cancelled before it was sent.", "Nothing went out, and you were not charged.")
_NOT_CONFIRMED = Words(
    "Not delivered yet",
    "Meta has taken the message, and has not yet said that it arrived. Their phone may be off or offline.",
    "Wait: Meta keeps trying for up to 30 days. If no message ever shows as delivered, check the number's webhook.",
)
_HELD_BY_META = Words(
    "Held by Meta",
    "Meta is holding the message while it sees how people take to this template.",
    "There is nothing to do. Meta usually decides within an hour.",
)
_PAUSED = Words("Paused", "Its campaign is paused.", "Resume the campaign to send it.")
_NOT_REACHED = Words("Meta is not answering", "Meta could not be reached.", "Wellsent keeps trying by itself.")


@dataclass(frozen=True)
class Reason:
    # A word or two for the status, and its colour.
    label: str
    tone: str
    # Empty once a message has arrived.
    title: str = ""
    reason: str = ""
    advice: str = ""
    error_code: int | None = None
    meta_message: str = ""
    reason_code: str | None = None


def ready_to_explain(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    """With all that `reason_for` reads, in a fixed number of queries."""
    return deliveries.prefetch_related("channel", "template", "batch")


def current_verdict(delivery: Delivery) -> dict[str, Any] | None:
    """A hold on a number or template is not written on each waiting row, so we ask the gate about that now."""
    if delivery.status != Status.QUEUED:
        return delivery.verdict
    batch = delivery.batch
    intent = Intent(delivery.channel, delivery.template, batch is not None, batch is not None and batch.is_restart)
    if intent.halt:
        return intent.halt
    # A wait without an end was for a hold, and that has since been lifted.
    return delivery.verdict if delivery.verdict and delivery.verdict.get("until") else None


def reason_for(delivery: Delivery, now: datetime) -> Reason:
    status, outcome = Status(delivery.status), outcome_of(delivery.status, delivery.error_code)
    if status in (Status.DELIVERED, Status.READ):
        return Reason(status.label, TONES[outcome])
    verdict = current_verdict(delivery)
    label = outcome.label if status in (Status.FAILED, Status.SUPPRESSED) else status.label
    words = words_for(verdict, now) if verdict else _without_a_verdict(delivery, status)
    reason = Reason(label, TONES[outcome], *words, reason_code=verdict["code"] if verdict else None)
    if status in (Status.FAILED, Status.QUEUED):
        return replace(reason, error_code=delivery.error_code, meta_message=delivery.meta_message)
    return reason


def _without_a_verdict(delivery: Delivery, status: Status) -> Words:
    error = explain(delivery.error_code)
    match status:
        case Status.FAILED:
            return Words(error.title, error.reason, error.advice)
        case Status.UNKNOWN:
            return UNKNOWN
        case Status.CANCELLED:
            return CANCELLED
        case Status.ACCEPTED if delivery.held_by_meta:
            return _HELD_BY_META
        case Status.ACCEPTED | Status.SENT:
            return _NOT_CONFIRMED
        case Status.QUEUED if delivery.batch and delivery.batch.paused:
            return _PAUSED
        case Status.QUEUED if delivery.error_code is not None:
            return Words(error.title, error.reason, "Wellsent will try it again by itself.")
        case Status.QUEUED if delivery.refusals:
            return _NOT_REACHED
    return _ON_THE_WAY
