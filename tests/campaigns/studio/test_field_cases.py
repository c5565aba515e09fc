"""Faults with templates that people have reported against similar products."""

from decimal import Decimal

import pytest

from campaigns import launching
from campaigns.reports import costs
from crm.errors import Refusal
from crm.events.models import Alert
from tests.campaigns.studio.writing import approve, draft_of
from tests.shop import phone


def parameters(message):
    return message.body["template"]["components"][0]["parameters"]


def test_one_word_is_a_first_name_and_no_name_takes_the_fallback_or_is_left_out(shop):
    shop.contact(1, name="Mira")
    shop.contact(2)
    shop.launch("order_update")
    shop.work()
    greeted = {message.to: parameters(message)[0]["text"] for message in shop.number.messages}
    assert greeted == {phone(1): "Mira", phone(2): "there"}
    strict = shop.launch("weekly_offer", variables={"1": {"field": "first_name"}})
    shop.work()
    assert shop.rows(strict)[1].verdict["code"] == "missing_variable"
    assert len(shop.sent_to) == 3


def test_a_named_variable_is_sent_with_its_name(shop):
    approve(shop, draft_of(shop, body="Hi {{customer_name}}, it has left us.", examples={"customer_name": "Mira"}))
    shop.contact(name="Asha Rao")
    shop.launch("shipped", variables={"customer_name": {"field": "name"}})
    shop.work()
    (message,) = shop.number.messages
    assert parameters(message) == [{"type": "text", "parameter_name": "customer_name", "text": "Asha Rao"}]


def test_an_image_header_with_no_image_is_refused_before_any_call(shop):
    shop.contact()
    with pytest.raises(Refusal, match="image"):
        shop.launch("lookbook", variables={"1": "there"})
    shop.work()
    assert shop.sent_to == shop.rows() == []


def test_recategorising_a_queued_campaign_alerts_and_brings_marketings_rules_and_price(shop):
    shop.contact(1)
    shop.contact("+12125550123")
    campaign = shop.launch("order_update")
    while launching.queue_due_campaigns(campaign.created_at):
        pass
    assert [row.status for row in shop.rows(campaign)] == ["queued", "queued"]
    shop.number.recategorise("order_update", "MARKETING")
    shop.work()
    assert Alert.objects.filter(title__contains="order_update (en_US) as marketing").exists()
    assert shop.sent_to == [phone(1)]
    assert shop.rows(campaign)[1].verdict["code"] == "us_marketing"
    assert shop.rows(campaign)[0].pricing["category"] == "marketing"
    assert costs.estimate(shop.channel, shop.template("order_update"), {"IN": 1}).total == Decimal("0.8631")
