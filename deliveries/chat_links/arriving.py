"""Crediting a message to the link or ad that it came through. It runs with the message itself."""

from datetime import datetime, timedelta

from contacts.events import announce_tags, announce_tags_in_bulk
from contacts.models import Contact
from contacts.replies import Reading
from contacts.tags import MAX_TAGS
from crm.whatsapp.payloads import Inbound
from crm.workspaces.audit import PRODUCT
from deliveries.chat_links import asking
from deliveries.chat_links.models import Answer, Chat, ChatLink
from deliveries.chat_links.recognising import link_behind, referred
from deliveries.gate import SERVICE_WINDOW
from deliveries.inbox.handling import add_note, conversation_with
from deliveries.models import InboundMessage

# Using the same link again within this time is the same chat.
SAME_CHAT = timedelta(hours=24)
_FREE_WINDOW = " A reply within 24 hours opens Meta's free window."


def note_chat(stored: InboundMessage, message: Inbound, reading: Reading, now: datetime) -> None:
    if reading is Reading.OPT_OUT:
        asking.withdraw_replies(stored.contact)
    contact, link = stored.contact, link_behind(stored.channel, message)
    if link is None:
        return
    if Chat.objects.filter(
        contact=contact, link=link, at__range=(stored.at - SAME_CHAT, stored.at + SAME_CHAT)
    ).exists():
        return
    chat = Chat(
        link=link, contact=contact, at=stored.at, opening=stored, click_id=referred(message, "ctwa_clid")[:1000]
    )
    if reading is Reading.OPT_IN and not message.is_forwarded:
        chat.answer, chat.answered_at = Answer.YES, stored.at
    chat.save()
    is_stale = stored.at + SERVICE_WINDOW <= now
    _tag(contact, link, is_stale=is_stale)
    note = f"Came through {link.described}.{_FREE_WINDOW if link.is_ad else ''}"
    add_note(conversation_with(contact, stored.channel), note, PRODUCT)
    if link.asks_opt_in and reading is Reading.NONE and not is_stale:
        asking.ask(chat, stored, now)


def _tag(contact: Contact, link: ChatLink, *, is_stale: bool) -> None:
    if link.tag and link.tag not in contact.tags and len(contact.tags) < MAX_TAGS:
        before, contact.tags = contact.tags, [*contact.tags, link.tag]
        contact.save(update_fields=["tags", "updated_at"])
        if is_stale:
            # Like an import's, so that no rule starts on it unasked.
            announce_tags_in_bulk({contact.pk: [link.tag]})
        else:
            announce_tags(contact.pk, before, contact.tags)
