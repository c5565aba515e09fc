"""The sample shop's reply assistant, and a few made-up questions that it has already dealt with."""

from datetime import timedelta

import time_machine
from django.test.utils import override_settings
from django.utils import timezone

from campaigns import audience
from crm.events.outbox import handle_due_events
from crm.whatsapp.models import Channel
from crm.whatsapp.payloads import Inbound
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace
from deliveries.assistant import editing, turns
from deliveries.assistant.models import Answer, Mode
from deliveries.webhooks.inbound import apply_message

_ANSWERS = {
    "Delivery is free on orders above ₹999. Below that it costs ₹79.": [
        "How much is delivery?",
        "Is shipping free?",
    ],
    "Orders arrive in 3 to 5 working days, anywhere in India.": [
        "How long does delivery take?",
        "When will my order arrive?",
    ],
    "Yes, you can pay cash on delivery for orders up to ₹5,000.": ["Do you have cash on delivery?"],
    "You can return or exchange anything unused within 14 days, at marigold.example/returns.": [
        "What is your return policy?",
        "Can I exchange an item?",
        "How do I get a refund?",
    ],
    "Our shop is open 10 am to 8 pm, Monday to Saturday.": ["When are you open?", "Shop timings"],
    "Wash block prints by hand in cold water, and dry them in the shade.": [
        "How do I wash block prints?",
        "Washing instructions",
    ],
}
_ASKED = ["hi, is COD available?", "Do you do gift wrapping?", "how much is delivery to Dubai"]


def teach_assistant(actor: Actor) -> None:
    """The past questions came while it only drafted, so nothing is waiting to be sent."""
    for text, questions in _ANSWERS.items():
        editing.save_answer(Answer(), actor, questions=questions, text=text)
    editing.change_assistant(actor, mode=Mode.DRAFT)
    channel, customers = Channel.objects.earliest("pk"), audience.members({"tags": ["VIP"]}).order_by("-pk")
    with override_settings(ASSISTANT_API_URL=""), time_machine.travel(timezone.now() - timedelta(minutes=40)) as clock:
        for text, customer in zip(_ASKED, customers[: len(_ASKED)], strict=True):
            sent = {"id": f"wamid.sample.question.{customer.pk}", "from": customer.address.lstrip("+"), "type": "text"}
            with lock_workspace():
                apply_message(channel, Inbound.parse(sent | {"text": {"body": text}}, timezone.now()), timezone.now())
            handle_due_events()
            clock.shift(timedelta(minutes=1))
            turns.take_next_turn(timezone.now())
    editing.change_assistant(actor, mode=Mode.AUTOMATIC, hand_over_message="Thanks! One of our team will reply here.")
