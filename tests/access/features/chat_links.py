from django.utils import timezone

from contacts.models import Contact
from deliveries.chat_links.editing import create_link
from deliveries.chat_links.models import Chat
from tests.access.rules import KEY, MARKETER, VIEWER, Rule
from tests.shop import phone

PAGES = {
    "chat_links:list": Rule(VIEWER),
    "chat_links:new": Rule(MARKETER, MARKETER),
    "chat_links:detail": Rule(VIEWER, of="chat_link"),
    "chat_links:qr": Rule(VIEWER, of="chat_link"),
    "chat_links:edit": Rule(MARKETER, MARKETER, of="chat_link"),
    "chat_links:delete": Rule(post=MARKETER, of="chat_link"),
}
API = {
    "api:chat-links-list": Rule(KEY, KEY),
    "api:chat-links-detail": Rule(KEY, patch=KEY, delete=KEY, of="chat_link"),
    "api:chat-links-chats": Rule(KEY, of="chat_link"),
    "api:chat-links-qr": Rule(KEY, of="chat_link"),
}


def samples(tenant):
    texts = dict.fromkeys(["name", "text", "tag", "question", "after_yes", "after_no"], tenant.marker)
    link = create_link(tenant.actor, channel=tenant.shop.channel, **texts)
    Chat.objects.create(link=link, contact=Contact.objects.get(phone=phone(1)), at=timezone.now())
    return {"chat_link": link}
