""" "Retry failed": which of a batch's failures get another try, and why the others do not."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, QuerySet, Value, When
from django.utils import timezone

from contacts.models import Contact
from crm.whatsapp.content import REMOVED
from crm.whatsapp.errors import explain
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Sending
from crm.workspaces.tenancy import lock_workspace
from deliveries import batches, requeueing
from deliveries.gate import Gate
from deliveries.intent import Intent
from deliveries.models import ROWS_PER_STEP, Batch, Delivery, Status
from deliveries.outcomes import latest_attempts
from deliveries.slow_counts import RECENT, SlowCount
from deliveries.tallying import count_of, grouped, latest_tallies, total
from deliveries.treatments import CAPPED
from deliveries.verdict_words import WORDS

_RETRIES_PER_STEP = 1000
# The gate looks at the person, their standing and their other messages.
_ROWS_READ_FOR_EACH = 10
_TOO_OLD = "It is older than this workspace keeps messages, so its words are gone."


@dataclass(frozen=True)
class RetryGroup:
    error_code: int | None
    title: str
    people: int
    # Empty for those that will be retried.
    why_not: str = ""


def plan(batch: Batch, now: datetime) -> list[RetryGroup]:
    failures = grouped(latest_tallies().filter(batch=batch, status=Status.FAILED), ["error_code"], total())
    groups = []
    for error_code, people in sorted(failures, key=lambda row: (row[0] is None, row[0])):
        reasons = Counter[str]()
        if why_not := _bar_to_all(batch, error_code):
            reasons[why_not] = people
        else:
            for step in _steps(_failed(batch).filter(error_code=error_code), ROWS_PER_STEP):
                reasons.update(_obstacles(batch, error_code, step, now).values())
        title = explain(error_code).title
        groups += [RetryGroup(error_code, title, count, why_not) for why_not, count in reasons.most_common()]
    return groups


def recent_plan(batch: Batch) -> list[RetryGroup]:
    """To show. Retrying judges each failure again."""
    failures = count_of(latest_tallies().filter(batch=batch, status=Status.FAILED))
    return plan_now.of(batch.pk, rows=failures, times=_ROWS_READ_FOR_EACH, good_for=RECENT)


@SlowCount
def plan_now(batch_id: int) -> list[RetryGroup]:
    return plan(Batch.objects.get(pk=batch_id), timezone.now())


def retry_failed(batch: Batch, now: datetime) -> int:
    """Queue a new attempt for each failure that can now succeed. The gate judges it again when its turn comes."""
    retried, expires_at = 0, batches.expiry(batch.deadline, now)
    newest = _failed(batch).order_by("-pk").values_list("pk", flat=True).first() or 0
    for error_code in set(_failed(batch).values_list("error_code", flat=True).distinct()):
        for step in _steps(_failed(batch).filter(error_code=error_code, pk__lte=newest), _RETRIES_PER_STEP):
            with lock_workspace():
                if _bar_to_all(batch, error_code):
                    break
                free = [pk for pk, why_not in _obstacles(batch, error_code, step, now).items() if not why_not]
                rows = list(Delivery.objects.filter(pk__in=free).order_by("pk"))
                retried += requeueing.supersede(rows, now, afresh=True, expires_at=expires_at)
    return retried


def _failed(batch: Batch) -> QuerySet[Delivery]:
    return latest_attempts().filter(batch=batch, status=Status.FAILED)


def _steps(failed: QuerySet[Delivery], size: int) -> Iterator[QuerySet[Delivery]]:
    after = 0
    while ids := list(failed.filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)[:size]):
        yield failed.filter(pk__range=(ids[0], ids[-1]))
        after = ids[-1]


def _bar_to_all(batch: Batch, error_code: int | None) -> str:
    if (error := explain(error_code)).retry == "never":
        return f"Sending again cannot help. {error.reason}"
    if batch.cancelled:
        return "The campaign was cancelled."
    if error_code == SPAM and batch.channel.sending != Sending.OPEN:
        return "The number is still on hold or recovering. More sends now would prolong the restriction."
    return ""


def _obstacles(batch: Batch, error_code: int | None, failed: QuerySet[Delivery], now: datetime) -> dict[int, str]:
    """By id, why each stays failed. Empty for one that can go."""
    own_obstacle = Case(
        When(contact=None, then=Value("The contact has been deleted.")),
        When(content__contains=REMOVED, then=Value(_TOO_OLD)),
        When(requeueing.has_a_twin(), then=Value("They are in this campaign twice, under two numbers.")),
        default=Value(""),
    )
    rows = list(failed.order_by("pk").values_list("pk", "contact", own_obstacle))
    contacts = Contact.objects.filter(pk__in=[contact for _, contact, obstacle in rows if not obstacle])
    gate = Gate.for_contacts(Intent.of(batch), contacts, now, deadline=batches.expiry(batch.deadline, now))
    refused = {
        contact: _in_words(verdict["code"], error_code)
        for contact, verdict in contacts.annotate(answer=gate.verdict()).values_list("pk", "answer")
        if verdict and not verdict["waits"]
    }
    return {pk: obstacle or refused.get(contact, "") for pk, contact, obstacle in rows}


def _in_words(reason_code: str, error_code: int | None) -> str:
    if error_code == CAPPED and reason_code == "marketing_cap":
        return "Their hold has not ended. Trying sooner can lengthen Meta's block."
    return WORDS[reason_code].reason
