import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from deliveries.inbox import attachments, reading
from deliveries.models import Conversation
from tests.shop import phone


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


class Desk:
    """An agent at the inbox, and customer 1, who has written."""

    def __init__(self, shop, clock, signed_in):
        self.shop, self.clock, self.signed_in, self.agent = shop, clock, signed_in, signed_in("agent")
        self.contact = shop.contact(1, name="Asha Rao")
        self.phone = shop.number.handset(phone(1))
        self.first = self.phone.text("Is the blue kurta in stock?")
        self.work()
        self.url = f"/w/shop/inbox/{self.conversation.pk}/"

    @property
    def conversation(self):
        return Conversation.objects.get(contact=self.contact)

    def work(self):
        self.shop.work()
        while attachments.fetch_next(timezone.now()) or reading.send_next_receipt(timezone.now()):
            pass
        self.clock.shift(timedelta(seconds=1))

    def post(self, action, client=None, **data):
        return (client or self.agent).post(f"{self.url}{action}/", data)

    def do(self, action, client=None, **data):
        response = self.post(action, client, **data)
        assert response.status_code == 204, response.content
        self.work()

    def markup(self, part, client=None, **data):
        return self.post("live", client, **data).json()["parts"][part]

    def sees(self, part="entries", client=None, **data):
        return words(self.markup(part, client, **data))

    def listed(self, query=""):
        return words(self.agent.post(f"/w/shop/inbox/live/?{query}").json()["parts"]["rows"])


@pytest.fixture
def desk(shop, clock, signed_in):
    return Desk(shop, clock, signed_in)
