"""Sample chat links and an ad, the people who came through them, and the sequences that follow."""

from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal
from functools import partial

from django.utils import timezone

from campaigns.automations.sequences import advancing, running, steps, watching
from campaigns.automations.sequences.models import Action, IfSuppressed, Previous
from campaigns.automations.sequences.ready_made import make_ready_made
from contacts.orders.recording import record_order
from crm.events.outbox import handle_due_events
from crm.sandbox import Number
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import Actor
from deliveries.chat_links.editing import change_link, create_link
from deliveries.chat_links.models import Chat, ChatLink, Origin
from deliveries.filling import Filling
from deliveries.inbox.changes import change
from deliveries.models import Conversation

_NAME: Filling = {"field": "first_name", "fallback": "there"}
_AD = {"source_id": "120200000000042", "headline": "Hand-block prints, made in Jaipur"}
_VISITORS = [f"+9198765{number:05}" for number in range(70001, 70019)]


def welcome_visitors(channel: Channel, number: Number, actor: Actor, pass_time: Callable[[timedelta], None]) -> None:
    """It takes under an hour. `pass_time` sends what is due, hears what came of it, and moves the clock."""
    send_and_hear = partial(pass_time, timedelta(minutes=10))
    counter = create_link(actor, channel=channel, name="QR code at the counter", text="Hello! I am in your shop.")
    bio = create_link(actor, channel=channel, name="Instagram bio", text="Hi! I saw you on Instagram.", tag="Instagram")
    _make_sequences(channel, actor)
    ad = ChatLink.objects.create(origin=Origin.AD, channel=channel, name=_AD["headline"], ad_id=_AD["source_id"])
    change_link(ad, actor, asks_opt_in=True)

    for index, phone in enumerate(_VISITORS):
        link = [counter, bio, counter, ad][index % 4]
        number.receive_text(phone, link.prefilled or "Hello!", referral=_AD if link.is_ad else None)
    send_and_hear()
    send_and_hear()
    for index, chat in enumerate(Chat.objects.select_related("contact", "question", "link").order_by("pk")):
        if chat.contact and chat.question and chat.question.wamid and index % 6 != 5:
            label = chat.link.no_label if index % 7 == 6 else chat.link.yes_label
            number.handset(chat.contact.phone).choose(chat.question.wamid, label)
    send_and_hear()
    for index, phone in enumerate(_VISITORS[::3]):
        record_order(f"chat-{index}", phone=phone, number=f"#{3901 + index}", total=Decimal(1290), currency="INR")
    handle_due_events()
    _advance()
    send_and_hear()
    _advance()
    # They asked nothing, so they would only crowd the sample inbox.
    for conversation in Conversation.objects.filter(contact__phone__in=_VISITORS):
        change(conversation, is_closed=True, unread=0)


def _make_sequences(channel: Channel, actor: Actor) -> None:
    offer, arrivals = (Template.objects.get(name=name) for name in ("weekly_offer", "new_arrivals"))
    make_ready_made("win_back", channel, offer, {"1": _NAME}, actor)
    welcome = make_ready_made("welcome", channel, offer, {"1": _NAME}, actor)
    steps.add_step(welcome, actor, action=Action.TAG, tag="Welcomed", wait=timedelta(days=1), previous=Previous.READ)
    steps.add_step(
        welcome,
        actor,
        wait=timedelta(days=7),
        template=arrivals,
        variables={"first_name": _NAME},
        if_suppressed=IfSuppressed.WAIT,
    )
    running.turn_on(welcome, actor)
    watching.confirm(welcome, watching.awaiting(welcome).count(), actor, start=False)


def _advance() -> None:
    while advancing.advance(timezone.now()):
        pass
