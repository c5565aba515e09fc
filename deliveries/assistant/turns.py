"""Taking each customer's message in turn, and acting on it exactly once."""

import logging
from datetime import datetime, timedelta

from celery import signature
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import F, QuerySet
from django.utils import timezone

from crm.wakeups import isolated, wake
from crm.workspaces.tenancy import in_workspace, lock_workspace
from deliveries import answerers
from deliveries.assistant import acting, guards
from deliveries.assistant.choosing import find_answer
from deliveries.assistant.editing import current_assistant
from deliveries.assistant.models import Answer, Outcome, Reason, Turn
from deliveries.assistant.search import MAX_MESSAGE_LENGTH, Finding
from deliveries.assistant.thread import lines_before, next_message
from deliveries.models import InboundMessage
from deliveries.webhooks.applying import catch_up

logger = logging.getLogger(__name__)

# People often finish a question in a second message.
PAUSE = timedelta(seconds=3)
_MOST_TRIES = 3


def note_message(inbound_id: int, **_: object) -> None:
    with lock_workspace():
        if message := InboundMessage.objects.filter(pk=inbound_id).first():
            _turn_for(message)


def due_by(moment: datetime) -> QuerySet[Turn]:
    return Turn.unscoped.filter(outcome=Outcome.WAITING, due_at__lte=moment)


def take_next_turn(now: datetime) -> bool:
    """True if there may be more."""
    turn = due_by(now).select_related("workspace", "inbound").order_by("due_at", "pk").first()
    if turn is None:
        return False
    # If this worker dies, the turn falls due again.
    lease = now + timedelta(seconds=settings.ASSISTANT_TIMEOUT_SECONDS + 30)
    if due_by(now).filter(pk=turn.pk).update(due_at=lease, tries=F("tries") + 1):
        with in_workspace(turn.workspace), isolated(str(turn)):
            _take(turn, now)
    return True


def _turn_for(message: InboundMessage) -> Turn:
    wake(signature("deliveries.assistant.tasks.take_turns"))
    defaults = {"due_at": timezone.now() + PAUSE, "question": message.text}
    return Turn.objects.get_or_create(inbound=message, defaults=defaults)[0]


def _take(turn: Turn, now: datetime) -> None:
    if answerers.may_yet_be_answered(turn.inbound) and not guards.is_stale(turn.inbound, now):
        # Rules and chat links go first. The longer they take, the less often we look.
        _put_off(turn, now + max(timedelta(seconds=1), (now - turn.inbound.at) / 4))
        return
    assistant = current_assistant()
    found = None
    if not guards.reason_not_to_answer(assistant, turn.inbound, now) and not next_message(turn.inbound):
        found = Finding(Reason.FAULT)
        if turn.tries < _MOST_TRIES:
            try:
                found = find_answer(assistant, turn.question, lines_before(turn.inbound))
            except (OperationalError, InterfaceError):
                raise
            except Exception:
                logger.exception("%s failed, and goes to a person.", turn)
    with lock_workspace():
        _settle(turn, assistant.mode, found)


def _settle(seen: Turn, mode: str, found: Finding | None) -> None:
    """Everything is asked again, as the customer, an agent or an admin may have acted while the answer was sought."""
    now = timezone.now()
    catch_up(now)
    turn = Turn.objects.filter(pk=seen.pk, outcome=Outcome.WAITING).select_related("inbound").first()
    if turn is None:
        return
    assistant = current_assistant()
    if reason := guards.reason_not_to_answer(assistant, turn.inbound, now):
        acting.act(turn, assistant, Finding(reason), now)
    elif following := next_message(turn.inbound):
        _join(turn, _turn_for(following), now)
    elif found is None or (mode, seen.question) != (assistant.mode, turn.question) or _has_changed(found.answer):
        _put_off(turn, now)
    else:
        acting.act(turn, assistant, found, now)


def _has_changed(answer: Answer | None) -> bool:
    return answer is not None and not Answer.objects.filter(pk=answer.pk, text=answer.text).exists()


def _put_off(turn: Turn, until: datetime) -> None:
    Turn.objects.filter(pk=turn.pk).update(due_at=until, tries=0)


def _join(turn: Turn, following: Turn, now: datetime) -> None:
    if following.outcome == Outcome.WAITING:
        # A flood stays too long to answer, without growing for ever.
        following.question = f"{turn.question[: 2 * MAX_MESSAGE_LENGTH]}\n{following.question}".strip()
        following.save(update_fields=["question"])
    turn.outcome, turn.decided_at = Outcome.JOINED, now
    turn.save(update_fields=["outcome", "decided_at"])
