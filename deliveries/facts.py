"""A delivery's status follows from the facts known about it, so their order and repeats cannot matter."""

from datetime import datetime
from typing import Any

from django.utils.dateparse import parse_datetime

from deliveries.models import Delivery, Status

_STRONGEST_FIRST = [
    ("read_at", Status.READ),
    ("delivered_at", Status.DELIVERED),
    ("failed_at", Status.FAILED),
    ("sent_at", Status.SENT),
    ("accepted_at", Status.ACCEPTED),
]
FACT_FIELDS = ["status", "verdict", *(fact for fact, _ in _STRONGEST_FIRST)]
# What is needed, beside the facts, to act on news of a delivery.
IDENTIFYING_FIELDS = ["id", "channel_id", "batch_id", "contact_id", "template_id", "digest", "is_marketing", "attempt"]
VERDICT_FIELDS = ["status", "verdict", "not_before", "parked"]


def learn(delivery: Delivery, fact: str, at: datetime) -> bool:
    """Note the fact, keeping its earliest time. True if it is news."""
    known = getattr(delivery, fact)
    setattr(delivery, fact, min(at, known or at))
    delivery.status = next(status for fact, status in _STRONGEST_FIRST if getattr(delivery, fact))
    delivery.verdict = None
    return known is None


def obey(delivery: Delivery, verdict: dict[str, Any]) -> None:
    """Suppress a queued delivery, or put it off, as the gate said."""
    delivery.verdict = verdict
    if not verdict["waits"]:
        delivery.status = Status.SUPPRESSED
    elif verdict["code"] == "source_held":
        delivery.parked = True
    elif until := parse_datetime(verdict.get("until") or ""):
        delivery.not_before = until
