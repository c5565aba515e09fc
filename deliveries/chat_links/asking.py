"""The opt-in question. Writing in is not consent: only their answer is, and the ledger keeps it with the wording."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q

from contacts import consent
from contacts.models import Contact, Route
from contacts.replies import Reading
from crm.whatsapp.payloads import Inbound
from crm.workspaces.audit import PRODUCT
from deliveries.chat_links.models import Answer, Chat
from deliveries.chat_links.recognising import plain
from deliveries.confirmations import withdraw_confirmation
from deliveries.gate import SERVICE_WINDOW
from deliveries.models import GONE_OUT, Delivery, InboundMessage, Status
from deliveries.wakeups import wake_sender

ASK_AGAIN_AFTER = timedelta(days=30)
KEY, QUESTION, THANKS = "chat-link:", "question", "thanks"
_ASKED = [Status.QUEUED, *GONE_OUT]


def ask(chat: Chat, opening: InboundMessage, now: datetime) -> None:
    if not _is_worth_asking(opening.contact, now):
        return
    link = chat.link
    buttons = [
        {"type": "reply", "reply": {"id": _button_id(chat, answer), "title": title}}
        for answer, title in [(Answer.YES, link.yes_label), (Answer.NO, link.no_label)]
    ]
    interactive = {"type": "button", "body": {"text": link.question}, "action": {"buttons": buttons}}
    chat.question = _reply(opening, link.question, now, {"type": "interactive", "interactive": interactive})
    chat.save(update_fields=["question"])


def take_answer(stored: InboundMessage, message: Inbound, reading: Reading, now: datetime) -> Reading | None:
    """What the message means if it answers the question. None leaves it to `reading`, as a clear opt-out always is."""
    if not (found := _answer_in(stored, message)):
        return None
    (chat, question, answer), contact = found, _as_they_stand(stored.contact)
    if reading is Reading.OPT_OUT:
        _note(chat, Answer.NO, stored)
        return None
    before = chat.answer, contact.marketing
    route, did = (Route.BUTTON, "Tapped") if message.is_tap else (Route.REPLY, "Wrote")
    evidence = f"Asked “{question.text}” {did} “{message.text[:100]}”"
    about = f"Inbound message {stored.pk} to {stored.channel}. It answers: {question.reference}"
    if answer == Answer.YES:
        consent.resume(contact.digest, route=route, at=stored.at, evidence=evidence, about=about)
        source = f"Asked on WhatsApp, after {chat.link.described}"
        consent.record_opt_in(contact, source, route=route, actor=PRODUCT, at=stored.at, evidence=evidence, about=about)
        withdraw_confirmation(contact)
    else:
        consent.record_no(contact, route=route, at=stored.at, evidence=evidence, about=about)
    _note(chat, answer, stored)

    marketing = _as_they_stand(contact).marketing
    # A later word of theirs may have reached us first, and then there is nothing true to confirm.
    holds = (marketing == "opted_in") == (answer == Answer.YES)
    words = chat.link.after_yes if answer == Answer.YES else chat.link.after_no
    if words and holds and before != (chat.answer, marketing) and now < stored.at + SERVICE_WINDOW:
        _reply(stored, words, now)
    return Reading.OPT_IN if answer == Answer.YES else Reading.NONE


def has_answered(message: InboundMessage) -> bool:
    asked = Q(opening=message, question__status__in=_ASKED)
    return Chat.objects.filter(asked | Q(answer_ids__contains=[message.pk]), contact=message.contact_id).exists()


def replies_to(message_id: int) -> set[str]:
    """Which of QUESTION and THANKS this message of theirs got."""
    kinds = {_key(message_id, kind): kind for kind in (QUESTION, THANKS)}
    return {kinds[key] for key in Delivery.objects.filter(key__in=kinds).values_list("key", flat=True)}


def withdraw_replies(contact: Contact) -> None:
    """They have opted out before the question or the thanks left."""
    waiting = Delivery.objects.filter(contact=contact, status=Status.QUEUED, key__startswith=KEY)
    waiting.update(status=Status.CANCELLED, verdict=None)


def _key(message_id: int, kind: str) -> str:
    return f"{KEY}{message_id}:{kind}"


def _is_worth_asking(contact: Contact, now: datetime) -> bool:
    contact, lately = _as_they_stand(contact), now - ASK_AGAIN_AFTER
    standing = contact.known_standing
    if contact.marketing != "none" or standing.blocked_at or standing.review_since:
        return False
    if contact.declined_at and contact.declined_at > lately:
        return False
    return not Chat.objects.filter(contact=contact, at__gt=lately, question__status__in=_ASKED).exists()


def _answer_in(stored: InboundMessage, message: Inbound) -> tuple[Chat, Delivery, Answer] | None:
    """A button says which question it is of. Words count only as the first thing said after, or quoting, it."""
    if message.is_forwarded or not (message.is_tap or (stored.answers and stored.answers.content)):
        return None
    asked = Chat.objects.filter(contact=stored.contact, question__channel=stored.channel)
    for chat in asked.select_related("question", "link").order_by("-pk"):
        question = chat.question
        assert question
        is_quoted = bool(message.quoted_wamid) and message.quoted_wamid == question.wamid
        by_words = is_quoted or (
            not (message.is_tap or message.quoted_wamid or question.replied_at) and stored.answers == question
        )
        buttons = (question.content or {}).get("interactive", {}).get("action", {}).get("buttons", [])
        for answer, button in zip(Answer, buttons, strict=False):
            by_button = _tapped_id(message) == _button_id(chat, answer)
            if by_button or (by_words and plain(message.text) in (answer.value, plain(button["reply"]["title"]))):
                return chat, question, answer
    return None


def _tapped_id(message: Inbound) -> object:
    part = message.content.get("interactive")
    choice = part.get("button_reply") if isinstance(part, dict) else None
    return choice.get("id") if isinstance(choice, dict) else None


def _button_id(chat: Chat, answer: Answer) -> str:
    return f"opt-in:{chat.pk}:{answer}"


def _note(chat: Chat, answer: Answer, stored: InboundMessage) -> None:
    chat.answer_ids.append(stored.pk)
    if chat.answered_at is None or chat.answered_at <= stored.at:
        chat.answer, chat.answered_at = answer, stored.at
    chat.save(update_fields=["answer", "answered_at", "answer_ids"])


def _as_they_stand(contact: Contact) -> Contact:
    return Contact.objects.select_related("standing").get(pk=contact.pk)


def _reply(to: InboundMessage, text: str, now: datetime, content: dict[str, Any] | None = None) -> Delivery:
    """Queued in the transaction of their message. The gate judges it as it is claimed, like any other."""
    wake_sender(to.channel_id)
    return Delivery.objects.create(
        key=_key(to.pk, QUESTION if content else THANKS),
        channel=to.channel,
        contact=to.contact,
        digest=to.contact.digest,
        address=to.contact.address,
        country=to.contact.country,
        text=text,
        content=content,
        sent_by="A chat link",
        created_at=now,
        not_before=now,
        expires_at=to.at + SERVICE_WINDOW,
    )
