"""Rules, sequences, chat links, the assistant and opt-outs, all listening to the same people."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from contacts.models import Contact
from crm.events.outbox import handle_due_events
from crm.workspaces.audit import PRODUCT
from deliveries.assistant import editing, turns
from deliveries.assistant.models import Answer
from deliveries.models import Delivery, InboundMessage
from tests.campaigns.automations.rules.conftest import Rules, keyword, say, tag
from tests.campaigns.automations.sequences.conftest import DAY, Flows
from tests.shop import phone

ASKS, THANKS, CONFIRMS = "Offers?", "Thanks!", "(confirmation)"


class Busy:
    def __init__(self, shop, api, clock):
        self.shop, self.api, self.clock = shop, api, clock
        self.rules, self.flows, self.seen = Rules(api, shop), Flows(shop, api, clock), set()
        editing.save_answer(Answer(), PRODUCT, questions=["How much is delivery?"], text="It is free.")
        editing.change_assistant(PRODUCT, mode="automatic", hand_over_message="One moment.")

    def link(self, text="Hello"):
        """Returns what it types for them."""
        body = {"name": text, "channel": self.shop.channel.pk, "text": text, "question": ASKS, "after_yes": THANKS}
        return parse_qs(urlsplit(self.api.ok("POST", "chat-links/", body)["url"]).query)["text"][0]

    def write(self, *texts):
        """They all arrive before any worker runs. Returns what the shop then sends."""
        for text in texts:
            self.shop.handset().text(text)
        self.clock.shift(timedelta(seconds=1))
        return self.answers()

    def answers(self):
        # The assistant goes before the sequences, which is the order that tries it.
        for _ in range(2):
            self.shop.hear()
            handle_due_events()
            self.clock.shift(turns.PAUSE)
            while turns.take_next_turn(timezone.now()):
                pass
            self.flows.work()
        new = list(Delivery.objects.exclude(wamid="").exclude(pk__in=self.seen).order_by("pk"))
        self.seen |= {each.pk for each in new}
        return [CONFIRMS if each.key.startswith("opt-out:") else each.text for each in new]


@pytest.fixture
def busy(shop, api, clock):
    return Busy(shop, api, clock)


def text_step(text, wait=0):
    return {"action": "text", "text": text, "wait_seconds": wait}


def test_a_chat_link_a_greeting_and_the_assistant_take_one_message_each(busy):
    busy.rules.add({"type": "message"}, say("We are closed."), repeat="daily")
    busy.rules.add(keyword("yes"), say("Your order is confirmed."))

    assert busy.write(busy.link()) == [ASKS]
    assert busy.write("Yes") == [THANKS]
    assert busy.write("Anybody there?") == ["We are closed."]
    assert busy.write("How much is delivery?") == ["It is free."]


def test_what_a_chat_link_asks_for_is_sent_and_so_is_the_answer_to_a_question_just_after_it(busy):
    busy.rules.add(keyword("menu", anywhere=True), say("Here it is."))
    assert busy.write(busy.link("Your menu, please"), "How much is delivery?") == [ASKS, "Here it is.", "It is free."]


def test_the_assistant_leaves_a_keyword_to_the_sequence_that_it_starts_unless_that_begins_with_a_wait(busy):
    for word, wait in [("catalogue", 0), ("newsletter", DAY)]:
        sequence = busy.flows.make(text_step("Page one.", wait))
        busy.rules.add(keyword(word), {"type": "enrol", "sequence": str(sequence.pk)})
    assert busy.write("catalogue") == ["Page one."]
    assert busy.write("newsletter") == ["One moment."]


def test_a_stop_gets_its_confirmation_and_nothing_that_it_sets_off(busy):
    busy.rules.add(keyword("stop"), tag("Left"))
    busy.rules.add({"type": "tag", "tag": "Left"}, say("Do stay!"))
    busy.rules.add({"type": "delivery", "outcomes": ["delivered"]}, say("Did you get that?"), repeat="once")
    busy.rules.add(keyword("price"), say("₹5"))
    busy.flows.make(text_step("Why go?"), tag="Left")

    assert busy.write("STOP") == [CONFIRMS]
    assert Delivery.objects.filter(status="cancelled").count() == 3
    assert busy.write("price", "STOP") == []
    assert busy.write("STOP", "price") == ["₹5"]


def test_a_stop_withdraws_the_opt_in_question_and_a_doubtful_one_gets_no_greeting(busy):
    assert busy.write(busy.link(), "STOP") == [CONFIRMS]
    busy.rules.add({"type": "message"}, say("Welcome!"))
    busy.shop.handset(2).text("Cancel")
    assert busy.answers() == []
    assert Contact.objects.get(phone=phone(2)).known_standing.review_since


def test_a_tag_step_that_downtime_made_late_starts_no_rule_unasked(busy):
    rule = busy.rules.add({"type": "tag", "tag": "Due"}, tag("Reminded"))
    sequence = busy.flows.make({"action": "tag", "tag": "Due", "wait_seconds": DAY}, people=[1])
    busy.clock.shift(timedelta(days=5))
    busy.flows.enrol(sequence, 2)
    busy.flows.work(days=1)
    handle_due_events()
    assert sorted(busy.rules.results(rule)) == ["fired", "unconfirmed"]
    assert [each.tags for each in Contact.objects.order_by("pk")] == [["Due"], ["Due", "Reminded"]]


def test_a_sequences_text_is_filled_in_as_a_rules_is(busy, api):
    busy.write("Hi")
    Contact.objects.update(name="")
    steps = [text_step("Dear {{name}}"), text_step("Hi {{first_name|there}}, {{phone}}")]
    busy.flows.enrol(busy.flows.make(*steps), 1)
    assert busy.answers() == [f"Hi there, {phone(1)}"]
    assert Delivery.objects.get(status="suppressed").verdict["detail"] == "name"

    body = {"name": "Typo", "channel": busy.shop.channel.pk, "steps": [text_step("Hi {{frist_name}}")]}
    refused = api.call("POST", "sequences/", body)
    assert (refused.status_code, "no field called “frist_name”" in refused.text) == (400, True)


def test_webhooks_that_meta_sends_again_get_nothing_again(busy, shop):
    busy.rules.add(keyword("price"), say("₹5"))
    for text in [busy.link(), "price", "How much is delivery?"]:
        shop.handset().text(text)
    webhooks = list(shop.sandbox.take_webhooks(everything=True))
    for expected in [[ASKS, "₹5", "It is free."], []]:
        for each in webhooks:
            shop.post(each.body, each.signature)
        assert busy.answers() == expected
    assert InboundMessage.objects.count() == 3
