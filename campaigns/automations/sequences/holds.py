"""After a step's message is queued: moving on once it has gone, or waiting for whatever held it back."""

from datetime import datetime, timedelta

from django.db.models import OuterRef, Q
from django.utils.dateparse import parse_datetime

from campaigns.automations.sequences import messages, places
from campaigns.automations.sequences.enrolling import any_of
from campaigns.automations.sequences.models import Enrolment, IfSuppressed, State, Step
from crm.bulk import save_all
from deliveries.models import Delivery, Status
from deliveries.treatments import CAPPED

# Meta accepts a message first and reports 131049 afterwards. A step that would wait for the hold allows this long.
NEWS_OF_A_CAP = timedelta(minutes=15)
# For a hold with no known end. Their message, or a change of consent, has it checked at once.
_CHECK_EVERY = timedelta(minutes=10)
_NEVER_WAITED_FOR = ("blocked", "opted_out", "us_marketing", "expired")


def has_gone(now: datetime) -> Q:
    """Of enrolments that are sending: those whose message has gone, or never will."""
    latest = Delivery.unscoped.filter(workspace=OuterRef("workspace"), key=OuterRef("message_key"), superseded=False)
    unsent = Q(status__in=[Status.QUEUED, Status.SENDING])
    unconfirmed = Q(status__in=[Status.ACCEPTED, Status.SENT], is_marketing=True, attempted_at__gt=now - NEWS_OF_A_CAP)
    return ~any_of(latest.filter(unsent)) & (
        Q(step__if_suppressed=IfSuppressed.SKIP) | ~any_of(latest.filter(unconfirmed))
    )


def settle(step: Step, people: list[Enrolment], now: datetime) -> None:
    """Call under lock_workspace(), for those whose message has gone or whose hold is due a look."""
    latest = messages.messages_with([person.message_key for person in people])
    waits = step.if_suppressed == IfSuppressed.WAIT and not step.is_deleted
    held = _held_back(step, people, latest, now) if waits else []
    drafts = messages.draft_messages(step, held, now) if held else {}
    staying, attempts = [], []
    for person in held:
        draft = drafts[person.pk]
        if draft.status == Status.QUEUED:
            draft.attempt = latest[draft.key].attempt + 1
            person.state, person.check_at = State.SENDING, None
            attempts.append(draft)
            staying.append(person)
        elif check_at := _next_check(draft, now):
            person.state, person.check_at = State.HELD, check_at
            staying.append(person)
    Delivery.unscoped.filter(pk__in=[latest[draft.key].pk for draft in attempts]).update(superseded=True)
    messages.queue_messages(step, attempts)
    save_all(staying, places.CHANGING_FIELDS)

    stays = {person.pk for person in staying}
    done = [person for person in people if person.pk not in stays]
    for person in done:
        message = latest.get(person.message_key)
        went_at = message.attempted_at if message and person.state == State.SENDING else None
        person.since = went_at or now
    places.move_on(step.sequence, done, now)


def _held_back(step: Step, people: list[Enrolment], latest: dict[str, Delivery], now: datetime) -> list[Enrolment]:
    """Those whose message surely did not arrive, and may yet. After 131049 there is one more try, as in a campaign."""
    earlier = Delivery.objects.filter(key__in=latest, superseded=True)
    capped_before = {key for key, code in earlier.values_list("key", "error_code") if code == CAPPED}
    in_time = [person for person in people if person.message_key in latest and now < person.since + step.patience]
    return [person for person in in_time if _may_go_later(latest[person.message_key], capped_before)]


def _may_go_later(message: Delivery, capped_before: set[str]) -> bool:
    if message.status == Status.FAILED:
        return message.error_code == CAPPED and message.key not in capped_before
    return message.status == Status.SUPPRESSED and (message.verdict or {}).get("code") not in _NEVER_WAITED_FOR


def _next_check(suppressed: Delivery, now: datetime) -> datetime | None:
    """None when the hold will outlast the deadline."""
    verdict = suppressed.verdict or {}
    if verdict["code"] in _NEVER_WAITED_FOR:
        return None
    if until := parse_datetime(verdict.get("until") or ""):
        return until if until < suppressed.expires_at else None
    return min(now + _CHECK_EVERY, suppressed.expires_at)
