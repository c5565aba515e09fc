"""A delivery's result as people read it, and the counts of a set of deliveries."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import models
from django.db.models import Max, Q, QuerySet

from deliveries.models import Delivery, Status
from deliveries.tallying import grouped, latest_tallies, total
from deliveries.treatments import CAPPED, UNREACHABLE


class Outcome(models.TextChoices):
    RECEIVED = "received", "Delivered"
    CAPPED = "capped", "Capped by Meta"
    UNREACHABLE = "unreachable", "Unreachable"
    FAILED = "failed", "Failed"
    LEFT_OUT = "left_out", "Left out"
    PENDING = "pending", "On the way"


_STATUSES = {
    Outcome.RECEIVED: [Status.DELIVERED, Status.READ],
    Outcome.FAILED: [Status.FAILED],
    Outcome.LEFT_OUT: [Status.SUPPRESSED, Status.CANCELLED],
    Outcome.PENDING: [Status.QUEUED, Status.SENDING, Status.ACCEPTED, Status.SENT, Status.UNKNOWN],
}
_OWN_ERROR = {Outcome.CAPPED: CAPPED, Outcome.UNREACHABLE: UNREACHABLE}
TONES = dict(zip(Outcome, ["good", "warn", "info", "bad", "neutral", "faint"], strict=True))


def outcome_of(status: str, error_code: int | None) -> Outcome:
    if status == Status.FAILED:
        return next((outcome for outcome, code in _OWN_ERROR.items() if code == error_code), Outcome.FAILED)
    return next(outcome for outcome, statuses in _STATUSES.items() if status in statuses)


def with_outcome(outcome: Outcome) -> Q:
    if outcome in _OWN_ERROR:
        return Q(status=Status.FAILED, error_code=_OWN_ERROR[outcome])
    statuses = Q(status__in=_STATUSES[outcome])
    return statuses & ~Q(error_code__in=_OWN_ERROR.values()) if outcome is Outcome.FAILED else statuses


def latest_attempts() -> QuerySet[Delivery]:
    """What every list, count and export shows."""
    return Delivery.objects.filter(superseded=False)


@dataclass(frozen=True)
class Group:
    """Deliveries that ended alike."""

    batch_id: int | None
    source_id: int | None
    status: str
    error_code: int | None
    reason_code: str | None
    people: int
    went_out: int
    replied: int
    opted_out: int
    # One example of Meta's words.
    meta_message: str

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.status, self.error_code)


def groups_of(batch_ids: Iterable[int | None]) -> list[Group]:
    """One query, from which every figure of a report is added up, so that they agree."""
    theirs = latest_tallies().filter(batch__in=[pk for pk in batch_ids if pk])
    alike = ["batch", "source", "status", "error_code", "reason_code"]
    figures = total(), total(where=Q(was_sent=True)), total("replied"), total("opted_out"), Max("meta_message")
    return [Group(*row) for row in grouped(theirs, alike, *figures)]


class Totals:
    def __init__(self, groups: Iterable[Group]) -> None:
        self.groups = list(groups)
        by_status: Counter[str] = Counter()
        by_outcome: Counter[str] = Counter()
        for group in self.groups:
            by_status[group.status] += group.people
            by_outcome[group.outcome] += group.people
        self.total = by_status.total()
        self.counts = {"total": self.total} | {status: by_status[status] for status in Status.values}
        self.outcomes = {outcome: by_outcome[outcome] for outcome in Outcome.values}
        self.went_out = sum(group.went_out for group in self.groups)
        self.replied = sum(group.replied for group in self.groups)
        self.opted_out = sum(group.opted_out for group in self.groups)
        self.unfinished = by_status[Status.QUEUED] + by_status[Status.SENDING]
