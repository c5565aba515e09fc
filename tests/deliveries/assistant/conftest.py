from datetime import timedelta

import pytest
from django.utils import timezone

from crm.events.outbox import handle_due_events
from crm.workspaces.audit import PRODUCT
from deliveries.assistant import editing, turns
from deliveries.assistant.models import SIGNATURE, Answer, Turn
from deliveries.models import Conversation, Delivery
from tests.shop import text_from

ANSWERS = {
    "Delivery costs ₹79.": ["How much is delivery?", "Is shipping free?"],
    "We open 10 am to 8 pm, Monday to Saturday.": ["When are you open?", "Opening hours"],
    "Return anything within 14 days.": ["Can I return an item?", "What is your return policy?"],
}


class Chat:
    """Customers of a shop whose assistant is in automatic mode."""

    def __init__(self, shop, clock):
        self.shop, self.clock = shop, clock

    def write(self, text, sender=1, **extra):
        self.shop.tell(messages=[text_from(sender, text, **extra)])

    def wait(self, **how_long):
        handle_due_events()
        self.clock.shift(timedelta(**how_long) or turns.PAUSE)
        while turns.take_next_turn(timezone.now()):
            pass

    def ask(self, text, sender=1, **extra):
        self.write(text, sender, **extra)
        self.wait()
        return self.last_turn

    @property
    def last_turn(self):
        return Turn.objects.values_list("outcome", "reason").last()

    @property
    def replies(self):
        return list(Delivery.objects.filter(sent_by=SIGNATURE).order_by("pk").values_list("text", flat=True))

    @property
    def conversation(self):
        return Conversation.objects.last()


@pytest.fixture
def answers(workspace):
    return [editing.save_answer(Answer(), PRODUCT, questions=asked, text=text) for text, asked in ANSWERS.items()]


@pytest.fixture
def chat(shop, clock, answers):
    editing.change_assistant(PRODUCT, mode="automatic")
    return Chat(shop, clock)
