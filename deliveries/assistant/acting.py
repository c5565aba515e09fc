"""Answering, drafting, handing over or keeping quiet. Call under lock_workspace()."""

from dataclasses import replace
from datetime import datetime

from contacts.models import Contact
from deliveries.assistant import guards
from deliveries.assistant.models import NEED_NOBODY, SIGNATURE, TEACHABLE, Assistant, Mode, Outcome, Reason, Turn
from deliveries.assistant.search import Finding
from deliveries.assistant.thread import turns_of_the_last_day
from deliveries.inbox import handling
from deliveries.models import Delivery, InboundMessage, Status
from deliveries.singles import send_message


def outcome_of(found: Finding, mode: str) -> Outcome:
    if found.is_sure:
        return Outcome.DRAFTED if mode == Mode.DRAFT else Outcome.ANSWERED
    return Outcome.QUIET if found.reason in NEED_NOBODY else Outcome.HANDED_OVER


def act(turn: Turn, assistant: Assistant, found: Finding, now: datetime) -> None:
    message = turn.inbound
    if (answer := found.answer) and outcome_of(found, assistant.mode) == Outcome.ANSWERED:
        if sign := guards.sign_of_a_loop(message, answer, now):
            found = replace(found, reason=sign)
        elif not _send(message, answer.text, now):
            found = replace(found, reason=Reason.NOT_SENT)
    outcome = outcome_of(found, assistant.mode)
    if found.answer and outcome == Outcome.DRAFTED:
        handling.offer_draft(handling.conversation_with(message.contact, message.channel), found.answer.text)
    elif outcome == Outcome.HANDED_OVER:
        _hand_over(message, assistant, found, now)
    turn.outcome, turn.reason, turn.answer, turn.decided_at = outcome, found.reason, found.answer, now
    turn.needs_answer = found.reason in TEACHABLE
    turn.save()


def _hand_over(message: InboundMessage, assistant: Assistant, found: Finding, now: datetime) -> None:
    closest = f" Its closest answer is “{found.answer}”." if found.answer and found.reason in TEACHABLE else ""
    note = f"The reply assistant handed this over. {found.reason.label}{closest}"
    handling.hand_over(handling.conversation_with(message.contact, message.channel), note)
    may_speak = assistant.mode == Mode.AUTOMATIC and found.reason not in (Reason.STALE, Reason.NOT_SENT)
    was_told = turns_of_the_last_day(message, now).filter(outcome=Outcome.HANDED_OVER)
    # What follows a STOP is often more of the same.
    opted_out = Contact.objects.filter(pk=message.contact_id, standing__opted_out_at__isnull=False)
    if assistant.hand_over_message and may_speak and not was_told.exists() and not opted_out.exists():
        _send(message, assistant.hand_over_message, now)


def _send(message: InboundMessage, text: str, now: datetime) -> bool:
    delivery = send_message(
        message.channel,
        message.contact,
        text=text,
        sent_by=SIGNATURE,
        deadline=now + guards.FRESH_FOR,
        idempotency_key=f"assistant:{message.pk}:{message.wamid}",
    )
    if delivery.verdict:
        # One that had to wait would arrive after a person had taken over.
        Delivery.objects.filter(pk=delivery.pk, status=Status.QUEUED).update(status=Status.CANCELLED, verdict=None)
    return not delivery.verdict
