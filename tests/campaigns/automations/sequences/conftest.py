from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.automations.sequences import advancing, watching
from campaigns.automations.sequences.models import Enrolment, Sequence
from crm.events.outbox import handle_due_events
from deliveries.models import Delivery
from tests.shop import VARIABLES, phone

HOUR, DAY = 3600, 86400


class Flows:
    """Sequences made through the API, and their workers."""

    def __init__(self, shop, api, clock):
        self.shop, self.api, self.clock = shop, api, clock

    def step(self, wait=0, template="weekly_offer", **more):
        chosen = {"template": str(self.shop.template(template).pk), "variables": VARIABLES.get(template, {})}
        return {"wait_seconds": wait, **chosen, **more}

    def note(self, label, wait=0, **more):
        """A utility message, which no cap holds back, that says which step it is."""
        return self.step(wait, "order_update", variables={"1": "there", "2": label}, **more)

    def make(self, *steps, people=(), **settings):
        body = {"name": "Follow up", "channel": str(self.shop.channel.pk), "steps": list(steps)}
        sequence = Sequence.objects.get(pk=self.api.ok("POST", "sequences/", body | settings)["id"])
        for number in people:
            self.shop.contact(number)
        if people:
            assert self.enrol(sequence, *people) == len(people)
        return sequence

    def enrol(self, sequence, *people):
        return self.api.ok("POST", f"sequences/{sequence.pk}/enrol/", {"phones": list(map(phone, people))})["enrolled"]

    def advance(self):
        while advancing.advance(timezone.now()):
            pass

    def work(self, **later):
        """Let time pass, then work until nothing moves."""
        self.clock.shift(timedelta(**later))
        self.shop.hear()
        handle_due_events()
        watching.look_where_due(timezone.now())
        self.advance()
        while True:
            if Delivery.objects.filter(status="queued").exists():
                self.shop.send()
                self.shop.hear()
            if not advancing.advance(timezone.now()):
                return

    def got(self, number=1):
        """The label of each note, and the name of each other template, that reached Meta for them."""
        theirs = [each for each in self.shop.number.messages if each.to.lstrip("+") == phone(number)[1:]]
        return [
            each.body["template"]["components"][0]["parameters"][1]["text"]
            if each.template == "order_update"
            else each.template or "text"
            for each in theirs
        ]

    def place(self, number=1):
        person = Enrolment.objects.filter(contact__phone=phone(number)).latest("pk")
        return person.exit or person.state

    def report(self, sequence):
        return self.api.ok("GET", f"sequences/{sequence.pk}/report/")


@pytest.fixture
def flows(shop, api, clock):
    return Flows(shop, api, clock)
