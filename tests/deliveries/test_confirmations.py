import time

import pytest
from django.utils import timezone

from contacts import consent
from contacts.consent_settings.changing import change_consent_settings
from contacts.models import Contact
from deliveries.models import Delivery, WebhookItem
from deliveries.webhooks.applying import replay
from tests.shop import phone, text_from


def texts(shop):
    shop.work()
    return [call.body["text"]["body"] for call in shop.number.calls if "text" in call.body]


def hours_ago(hours):
    return str(int(time.time()) - hours * 3600)


def test_a_stop_is_confirmed_once_despite_repeats_replays_and_another_stop(shop, actor):
    shop.number.receive_text(phone(1), "STOP")
    assert texts(shop) == ["You will get no more offers from Shop. If you change your mind, reply START."]
    replay(WebhookItem.objects.all(), actor, timezone.now())
    shop.number.receive_text(phone(1), "STOP")
    assert (len(texts(shop)), Delivery.objects.get().status) == (1, "delivered")


def test_a_tap_is_confirmed_in_the_workspaces_own_words(shop, actor):
    change_consent_settings(actor, confirmation="Done. No more offers.")
    shop.contact()
    shop.number.tap_button(phone(1), "Stop offers", shop.delivered_message().wamid)
    assert texts(shop) == ["Done. No more offers."]


def test_those_who_did_not_write_get_no_confirmation(shop, actor):
    for number in (1, 2, 3):
        shop.tell(messages=[text_from(number, "START")])
    shop.number.set_preference(phone(1), "stop")
    shop.sandbox.recipient(phone(2)).fail_with = 131050
    shop.message(2)
    consent.staff_opt_out(Contact.objects.get(phone=phone(3)), actor)
    shop.work()
    assert (texts(shop), {contact.marketing for contact in Contact.objects.all()}) == ([], {"opted_out"})


@pytest.mark.parametrize(
    "said",
    [[("STOP", 25)], [("START", 0), ("STOP", 1)], [("STOP", 1), ("START", 0)]],
    ids=["old", "overtaken", "undone"],
)
def test_a_stale_stop_is_not_confirmed(shop, said):
    shop.tell(messages=[text_from(1, text, timestamp=hours_ago(hours)) for text, hours in said])
    assert (texts(shop), Delivery.objects.exclude(status="cancelled").count()) == ([], 0)


def test_the_gate_keeps_a_confirmation_from_a_blocked_person(shop, actor):
    consent.set_blocked(shop.contact(), actor, blocked=True)
    shop.number.receive_text(phone(1), "STOP")
    assert (texts(shop), Delivery.objects.get().verdict["code"]) == ([], "blocked")
