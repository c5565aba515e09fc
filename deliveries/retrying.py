""" "Retry failed": which of a batch's failures get another try, and why the others do not."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q, QuerySet

from contacts.models import Contact
from crm.whatsapp.content import REMOVED
from crm.whatsapp.errors import explain
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Sending
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches, requeueing
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import Batch, Delivery, Status
from deliveries.outcomes import latest_attempts
from deliveries.treatments import CAPPED
from deliveries.verdict_words import WORDS

_ROWS_PER_STEP = 1000


@dataclass(frozen=True)
class RetryGroup:
    error_code: int | None
    title: str
    people: int
    # Empty for those that will be retried.
    why_not: str = ""


def plan(batch: Batch, now: datetime) -> list[RetryGroup]:
    groups = []
    for error_code, people in _failed(batch).order_by("error_code").values_list("error_code").annotate(Count("pk")):
        title, remaining = explain(error_code).title, _failed(batch).filter(error_code=error_code)
        for why_not, held_back in _obstacles(batch, error_code, now):
            if count := remaining.filter(held_back).count():
                groups.append(RetryGroup(error_code, title, count, why_not))
                remaining, people = remaining.exclude(held_back), people - count
            if not people:
                break
        if people:
            groups.append(RetryGroup(error_code, title, people))
    return groups


def retry_failed(batch: Batch, now: datetime) -> int:
    """Queue a new attempt for each failure that can now succeed. The gate judges it again when its turn comes."""
    retried = 0
    newest = _failed(batch).order_by("-pk").values_list("pk", flat=True).first() or 0
    for error_code in set(_failed(batch).values_list("error_code", flat=True).distinct()):
        while True:
            with lock_workspace():
                rows = _failed(batch).filter(error_code=error_code, pk__lte=newest)
                for _, held_back in _obstacles(batch, error_code, now):
                    rows = rows.exclude(held_back)
                step = list(rows.order_by("pk")[:_ROWS_PER_STEP])
                queued = requeueing.supersede(step, now, afresh=True, expires_at=batches.expiry(batch.deadline, now))
            retried += queued
            if queued < _ROWS_PER_STEP:
                break
    return retried


def _failed(batch: Batch) -> QuerySet[Delivery]:
    return latest_attempts().filter(batch=batch, status=Status.FAILED)


def _obstacles(batch: Batch, error_code: int | None, now: datetime) -> list[tuple[str, Q]]:
    """Why a failure with this code stays failed, and which ones do. The first that fits gives the reason."""
    everyone, error = Q(pk__isnull=False), explain(error_code)
    if error.retry == "never":
        return [(f"Sending again cannot help. {error.reason}", everyone)]
    if batch.cancelled:
        return [("The campaign was cancelled.", everyone)]
    if error_code == SPAM and batch.channel.sending != Sending.OPEN:
        return [("The number is still on hold or recovering. More sends now would prolong the restriction.", everyone)]

    contacts = Contact.objects.filter(pk__in=_failed(batch).filter(error_code=error_code).values("contact"))
    gate = Gate.for_contacts(Intent.of(batch), contacts, now, deadline=batches.expiry(batch.deadline, now))
    obstacles = [
        ("The contact has been deleted.", Q(contact=None)),
        ("It is older than this workspace keeps messages, so its words are gone.", Q(content__contains=REMOVED)),
        ("They are in this campaign twice, under two numbers.", Q(requeueing.has_a_twin())),
    ]
    for code in gate.tally().suppressed:
        words = WORDS[code]
        why_not = (
            "Their hold has not ended. Trying sooner can lengthen Meta's block."
            if error_code == CAPPED and code == "marketing_cap"
            else words.reason
        )
        obstacles.append((why_not, Q(contact__in=gate.suppressed_for(code).values("pk"))))
    return obstacles
