"""How erasing, merging and the assistant reach chat links."""

from django.db.models import QuerySet

from contacts import registry
from contacts.models import Contact
from deliveries import answerers
from deliveries.chat_links.asking import has_answered
from deliveries.chat_links.models import Chat


def blank_chats(contacts: QuerySet[Contact]) -> None:
    Chat.unscoped.filter(contact__in=contacts).update(contact=None, opening=None, click_id="", answer_ids=[])


def move_chats(keep: Contact, drop: Contact) -> None:
    Chat.objects.filter(contact=drop).update(contact=keep)


registry.erase_steps.append(blank_chats)
registry.merge_steps.append(move_chats)
answerers.register(has_answered)
