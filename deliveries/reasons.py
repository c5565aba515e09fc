"""Why one message is where it is: Meta's words first, then ours, then the next step."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from contacts.phones import locate
from crm.pages.formats import in_full
from crm.whatsapp.errors import explain
from deliveries.budgets import budgets_for
from deliveries.intent import Intent
from deliveries.models import Delivery, Status
from deliveries.outcomes import TONES, outcome_of
from deliveries.treatments import CAPPED, UNCAPPED_COUNTRIES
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
_SWITCHED_OFF = Words("Paused", "Its sequence or rule is paused.", "Turn that on again to send it.")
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
    return deliveries.prefetch_related("channel", "template", "batch__trials")


def current_verdict(delivery: Delivery, now: datetime) -> dict[str, Any] | None:
    """Holds, trials and budgets are not written on each waiting row, so those are looked up as they stand now."""
    if delivery.status != Status.QUEUED:
        return delivery.verdict
    batch = delivery.batch
    exemptions = frozenset(batch.exemptions if batch else ())
    is_restart = delivery.taken_in or bool(batch and batch.is_restart)
    intent = Intent(delivery.channel, delivery.template, bool(batch and batch.is_campaign), is_restart, exemptions)
    if delivery.parked and not intent.is_campaign:
        return {"code": "restored", "waits": True}
    if intent.halt:
        return intent.halt
    if batch and delivery.unproven and delivery.source_id in batch.held_source_ids:
        return {"code": "source_held", "waits": True}
    if delivery.parked:
        return {"code": "trial_wave", "waits": True}
    if delivery.verdict and delivery.verdict.get("until") and delivery.not_before > now:
        return delivery.verdict
    # The rows of one page share their channel, so each kind of message costs one look at the budgets.
    spent = vars(delivery.channel).setdefault("_spent_budgets", {})
    if intent not in spent:
        spent[intent] = [budget.verdict for budget in budgets_for(intent, now) if not budget.room]
    return next(iter(spent[intent]), None)


def reason_for(delivery: Delivery, now: datetime) -> Reason:
    status, outcome = Status(delivery.status), outcome_of(delivery.status, delivery.error_code)
    if status in (Status.DELIVERED, Status.READ):
        return Reason(status.label, TONES[outcome])
    verdict = current_verdict(delivery, now)
    label = outcome.label if status in (Status.FAILED, Status.SUPPRESSED) else status.label
    words = words_for(verdict, now) if verdict else _without_a_verdict(delivery, status)
    reason = Reason(label, TONES[outcome], *words, reason_code=verdict["code"] if verdict else None)
    if status in (Status.FAILED, Status.QUEUED):
        return replace(reason, error_code=delivery.error_code, meta_message=delivery.meta_message)
    return reason


def _without_a_verdict(delivery: Delivery, status: Status) -> Words:
    error = explain(delivery.error_code)
    match status:
        case Status.FAILED if delivery.error_code == CAPPED:
            return _capped(delivery, Words(error.title, error.reason, error.advice))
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
            return _PAUSED if delivery.batch.is_campaign else _SWITCHED_OFF
        case Status.QUEUED if delivery.error_code is not None:
            return Words(error.title, error.reason, "Wellsent will try it again by itself.")
        case Status.QUEUED if delivery.refusals:
            return _NOT_REACHED
    return _ON_THE_WAY


def _capped(delivery: Delivery, words: Words) -> Words:
    if delivery.phone and locate(delivery.phone).country in UNCAPPED_COUNTRIES:
        oddity = (
            "Meta says that this limit is not active in their country, so tell Meta's support if it keeps happening."
        )
        words = words._replace(reason=f"{words.reason} {oddity}")
    if delivery.retry_at:
        return words._replace(
            advice=f"There is nothing to do. Wellsent tries once more on {in_full(delivery.retry_at)}."
        )
    return words
