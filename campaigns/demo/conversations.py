"""The sample shop's inbox: a few conversations of the last hour, and some saved replies."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from campaigns import audience
from contacts.models import Contact
from crm.sandbox import Number
from crm.sandbox.handset import Handset
from crm.whatsapp.models import Channel
from crm.workspaces.audit import Actor
from deliveries.inbox import handling, reading, replying
from deliveries.inbox.saved_replies import save_reply
from deliveries.models import Conversation, Status

_SAVED_REPLIES = {
    "Greeting": "Hello {first_name}, this is {my_name} at Marigold & Co. How can I help?",
    "Delivery times": "Orders leave Pune within a day, and take 3 to 5 days to arrive.",
    "Exchanges": "You can exchange anything unworn within 14 days, {first_name}. We collect it from your door.",
}


def hold_conversations(channel: Channel, number: Number, actor: Actor, pass_time: Callable[[timedelta], None]) -> None:
    """It takes under an hour. `pass_time` sends what is due, hears what came of it, and moves the clock."""
    for title, text in _SAVED_REPLIES.items():
        save_reply(title, text)
    # The team has dealt with the replies to earlier campaigns.
    earlier = Conversation.objects.filter(active_at__lt=timezone.now() - timedelta(days=1))
    earlier.update(is_closed=True, unread=0)
    reached = audience.members({"tags": ["VIP"]}).filter(deliveries__status=Status.READ, standing__opted_out_at=None)
    pleased, exchanging, moving, asking = reached.distinct().order_by("pk")[:4]

    def phone_of(contact: Contact) -> Handset:
        number.directory.find(contact.address).behaviour = "reads"
        return number.handset(contact.address)

    def chat_with(contact: Contact) -> Conversation:
        pass_time(timedelta(minutes=6))
        return handling.conversation_with(contact, channel)

    def answer(contact: Contact, text: str) -> str:
        sent = replying.reply(chat_with(contact), actor, text)
        pass_time(timedelta(minutes=2))
        sent.refresh_from_db()
        return sent.wamid

    phone_of(pleased).text("Can I collect my order from the shop instead?")
    phone_of(pleased).react(answer(pleased, "Of course. It will be at the counter from 11 tomorrow."), "🙏")
    handling.close(chat_with(pleased), actor)

    phone_of(moving).text("I have moved house. Can my order go to the new address?")
    asked = answer(moving, "Yes, it has not left yet. Could you share the location?")
    phone_of(moving).location(18.5362, 73.8939, "Home", "Koregaon Park, Pune")
    phone_of(moving).text("Here it is. Please ring before you come.", quoting=asked)

    phone_of(exchanging).text("The kurta came today, but it is a size too small 😕")
    asked = answer(exchanging, "Sorry about that! Shall we send the *next size up* and collect this one?")
    phone_of(exchanging).text("Yes please, in the same colour", quoting=asked)
    handling.add_note(chat_with(exchanging), "Sample note: two are left in that size. One is put aside.", actor)
    reading.mark_read(chat_with(exchanging))

    phone_of(asking).text("I need 40 cushion covers for a hotel. Is there a trade price?")
    handling.hand_over(chat_with(asking), "Sample hand-over: they ask about a bulk order.")
