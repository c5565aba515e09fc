"""Each kind of trouble at Meta reaches a person as an alert."""

from datetime import timedelta

import pytest
from django.utils import timezone

from crm.events.alerts import dismiss_alert, open_alerts
from crm.events.models import Alert
from crm.whatsapp.holds import hold_channel, hold_template, resume_channel
from crm.whatsapp.refreshing import refresh_due_channels
from crm.workspaces.audit import PRODUCT
from deliveries.health.silence import watch_for_silence
from deliveries.models import Batch, Delivery

OFFER = {"message_template_name": "weekly_offer", "message_template_language": "en_US"}


def send_and_hear_nothing(shop):
    shop.contact()
    shop.message()
    shop.send()


def titles_after(clock, **wait):
    clock.shift(timedelta(**wait))
    watch_for_silence(timezone.now())
    return [alert.title for alert in open_alerts()]


def test_silence_raises_an_alert_that_closes_when_news_comes(shop, clock):
    send_and_hear_nothing(shop)
    assert titles_after(clock, minutes=9) == []
    assert "no news" in titles_after(clock, minutes=2)[0]
    assert "app secret" in open_alerts().get().advice
    shop.hear()
    assert titles_after(clock, minutes=1) == []


def test_messages_that_meta_is_holding_are_not_silence(shop, clock):
    send_and_hear_nothing(shop)
    Delivery.objects.update(held_by_meta=True)
    assert titles_after(clock, hours=1) == []


def test_one_lost_receipt_is_not_silence_while_other_webhooks_come(shop, clock):
    send_and_hear_nothing(shop)
    shop.sandbox.take_webhooks(everything=True)
    clock.shift(timedelta(minutes=1))
    shop.number.receive_text("+919800000002", "Hello")
    shop.hear()
    assert titles_after(clock, hours=1) == []


def test_a_sending_number_is_polled_without_webhooks_and_its_alert_offers_to_pause(shop, clock, signed_in):
    send_and_hear_nothing(shop)
    shop.contact(2)
    running, _draft = shop.launch(name="Diwali"), shop.draft()
    shop.number.quality_rating = "RED"
    clock.shift(timedelta(seconds=61))
    refresh_due_channels()
    alert, marketer = open_alerts().get(), signed_in("marketer")
    assert "is low" in alert.title
    assert "Pause 1 campaign" in marketer.get(alert.link).text
    marketer.post(alert.link)
    assert Batch.objects.get(paused=True) == running.batch
    shop.work()
    assert len(shop.sent_to) == 1


def test_a_templates_quality_is_polled_while_sending_and_only_its_campaigns_are_paused(shop, clock, signed_in):
    send_and_hear_nothing(shop)
    shop.contact(2)
    offer, _other = shop.launch(), shop.launch("order_update")
    shop.number.account.templates_named("weekly_offer")[0].quality = "YELLOW"
    clock.shift(timedelta(minutes=2))
    refresh_due_channels()
    alert = open_alerts().get()
    assert "weekly_offer" in alert.title and "medium" in alert.title
    signed_in("marketer").post(alert.link)
    assert Batch.objects.get(paused=True) == offer.batch


def test_a_pause_is_one_alert_whether_a_notice_or_an_error_tells_of_it(shop):
    shop.number.set_template_status("weekly_offer", "PAUSED")
    shop.hear()
    dismiss_alert(open_alerts().get(), PRODUCT)
    hold_template(shop.template(), 132015)
    assert (Alert.objects.count(), len(open_alerts())) == (1, 0)


def test_recategorising_raises_an_alert(shop):
    shop.number.recategorise("order_update", "MARKETING")
    shop.hear()
    assert "as marketing" in open_alerts().get().title


def test_an_account_error_raises_one_alert_for_all_its_messages(shop):
    shop.crowd(5)
    shop.number.revoke_token()
    shop.launch()
    shop.work()
    assert "Token expired" in Alert.objects.get().title


def test_a_second_hold_soon_after_resuming_is_a_new_alert(shop):
    hold_channel(shop.channel, 131042)
    dismiss_alert(open_alerts().get(), PRODUCT)
    resume_channel(shop.channel, PRODUCT)
    hold_channel(shop.channel, 131042)
    assert len(open_alerts()) == 1


@pytest.mark.parametrize("event", ["APPROVED", "REINSTATED"])
def test_a_fresh_approval_lets_a_held_template_go_and_an_old_one_does_not(shop, event):
    hold_template(shop.template(), 132001)
    old = shop.entry("message_template_status_update", event=event, **OFFER)
    shop.post({"entry": [old | {"time": int(timezone.now().timestamp()) - 60}]})
    shop.apply()
    assert shop.template().is_paused
    shop.tell("message_template_status_update", event=event, **OFFER)
    assert (shop.template().is_paused, len(open_alerts())) == (False, 0)


def test_a_hold_from_a_notice_shows_metas_words_and_no_code(shop, signed_in, api):
    shop.contact()
    shop.tell("account_update", event="DISABLED_UPDATE", ban_info={"waba_ban_state": "DISABLE"})
    waiting = api.ok("GET", f"deliveries/{shop.message().pk}/")
    [finding], channel = api.ok("GET", "diagnosis/")["findings"], api.ok("GET", f"channels/{shop.channel.pk}/")
    assert (finding["scope"], finding["error_code"], channel["hold_code"]) == ("account", None, None)
    assert waiting["reason_code"] == "channel_held" and "368" not in waiting["reason"] + open_alerts().get().advice
    page = signed_in().get(f"/w/shop/numbers/{shop.channel.pk}/").text
    assert "DISABLED_UPDATE" in page and "code 368" not in page
