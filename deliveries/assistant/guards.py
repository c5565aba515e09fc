"""When the assistant must not answer, whatever it knows."""

from datetime import datetime, timedelta

from deliveries import answerers
from deliveries.assistant.choosing import is_about_consent
from deliveries.assistant.models import SIGNATURE, Answer, Assistant, Mode, Outcome, Reason
from deliveries.assistant.thread import TAPS, sent_since, turns_of_the_last_day
from deliveries.chat_links import asking
from deliveries.inbox.handling import agent_has_joined
from deliveries.models import Conversation, InboundMessage

# After downtime, an old question goes to a person. This also keeps every answer well inside the window.
FRESH_FOR = timedelta(minutes=10)
MOST_ANSWERS_A_DAY = 6


def is_stale(message: InboundMessage, now: datetime) -> bool:
    return now - message.at > FRESH_FOR


def reason_not_to_answer(assistant: Assistant, message: InboundMessage, now: datetime) -> Reason | None:
    if assistant.mode == Mode.OFF:
        return Reason.TURNED_OFF
    if message.kind in TAPS:
        return Reason.TAP
    if is_about_consent(message.text):
        return Reason.CONSENT
    # A draft is only a suggestion, so it is still of use to whoever has the conversation.
    if assistant.mode == Mode.AUTOMATIC and _is_with_a_person(message, now):
        return Reason.WITH_PERSON
    if answerers.is_answered(message) or _staff_have_replied(message):
        return Reason.ALREADY_ANSWERED
    if is_stale(message, now):
        return Reason.STALE
    return None if message.kind == "text" else Reason.MEDIA


def sign_of_a_loop(message: InboundMessage, answer: Answer, now: datetime) -> Reason | None:
    """Another robot need not say that it is one, so these hold for everybody."""
    given = list(turns_of_the_last_day(message, now).filter(outcome=Outcome.ANSWERED).values_list("answer", flat=True))
    if answer.pk in given:
        return Reason.REPEAT
    return Reason.TOO_MANY if len(given) >= MOST_ANSWERS_A_DAY else None


def _staff_have_replied(message: InboundMessage) -> bool:
    signed = sent_since(message, message.at).filter(batch=None, template=None).exclude(sent_by__in=["", SIGNATURE])
    # A chat link's reply may be to the message before this one.
    return signed.exclude(key__startswith=asking.KEY).exists()


def _is_with_a_person(message: InboundMessage, now: datetime) -> bool:
    conversation = Conversation.objects.filter(contact=message.contact_id, channel=message.channel_id).first()
    return conversation is not None and (conversation.needs_person or agent_has_joined(conversation, now))
