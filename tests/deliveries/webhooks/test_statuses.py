from datetime import timedelta
from itertools import permutations

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns import launching
from campaigns.progress import progress_of
from contacts.models import Contact, Standing
from crm.events.alerts import open_alerts
from deliveries.models import Delivery, InboundMessage, WebhookItem
from deliveries.reasons import reason_for
from deliveries.webhooks import applying, inbound
from tests.shop import phone, status_of, text_from


def accepted(shop, count=1):
    shop.crowd(count)
    campaign = shop.launch()
    shop.send()
    shop.sandbox.take_webhooks(everything=True)
    return campaign, shop.rows()


def test_read_delivered_sent_read_is_read_and_counted_once(shop):
    campaign, [row] = accepted(shop)
    for status in ["read", "delivered", "sent", "read"]:
        shop.report(row, status)
        assert row.status == "read"
    totals = progress_of(campaign).totals
    assert (totals.counts["read"], totals.outcomes["received"], totals.total) == (1, 1, 1)
    assert Contact.objects.get().last_read_at == row.read_at


@pytest.mark.parametrize(
    ("statuses", "result"),
    [
        (["sent", "failed"], "failed"),
        (["sent", "failed", "delivered"], "delivered"),
        (["sent", "failed", "read"], "read"),
    ],
)
def test_every_order_of_statuses_ends_alike(shop, statuses, result):
    orders = list(permutations(statuses))
    _, rows = accepted(shop, len(orders))
    for row, order in zip(rows, orders, strict=True):
        for status in order * 2:
            shop.report(row, status, 131026 if status == "failed" else None)
    assert {row.status for row in rows} == {result}
    unreachable = Contact.objects.filter(standing__unreachable_at__isnull=False).count()
    assert unreachable == (len(rows) if result == "failed" else 0)


def test_two_entries_of_three_statuses_each_and_a_stop_are_all_applied(shop):
    _, rows = accepted(shop, 6)
    first = shop.entry(statuses=[status_of(row, "delivered") for row in rows[:3]])
    second = shop.entry(statuses=[status_of(row, "read") for row in rows[3:]], messages=[text_from(1, "STOP")])
    shop.post({"entry": [first, second]})
    shop.apply()
    assert [row.status for row in shop.rows() if row.batch_id] == ["delivered"] * 3 + ["read"] * 3
    assert Contact.objects.get(phone=phone(1)).marketing == "opted_out"


def test_error_999999_keeps_its_code_and_metas_words_and_shows_them(shop, signed_in):
    _, [row] = accepted(shop)
    shop.report(row, "failed", 999999)
    assert (row.status, row.error_code, row.meta_message) == ("failed", 999999, "Title of 999999. The details.")
    page = signed_in("viewer").get("/w/shop/messages/").text
    assert (
        page.index("Title of 999999. The details.") < page.index("which Wellsent does not know") < page.index("Next:")
    )
    assert reason_for(row, timezone.now()).error_code == 999999


def test_a_status_without_callback_data_waits_for_its_wamid(shop, clock):
    shop.contact()
    row = shop.message()
    shop.tell(statuses=[{"id": "wamid.early", "status": "delivered", "timestamp": "1"}])
    shop.send()
    Delivery.objects.update(wamid="wamid.early")
    clock.shift(timedelta(seconds=1))
    shop.apply()
    row.refresh_from_db()
    assert row.status == "delivered"


def test_a_status_about_another_tools_message_is_dropped_in_the_end_without_an_alarm(shop, clock):
    _, [row] = accepted(shop)
    foreign = status_of(row, "read", id="wamid.other", biz_opaque_callback_data=f"{row.pk}.{'0' * 32}.0")
    shop.tell(statuses=[foreign, status_of(row, "delivered")])
    for _ in range(11):
        clock.shift(timedelta(hours=1))
        shop.apply()
    assert [item.state for item in WebhookItem.objects.order_by("pk")] == ["ignored", "applied"]
    assert (shop.rows()[0].status, open_alerts().count()) == ("delivered", 0)


@pytest.mark.parametrize(("timestamp", "hours_ago"), [(-7200, 2), (7200, 0), ("soon", 0), (10**30, 0), (None, 0)])
def test_effects_use_metas_time_capped_at_now(shop, timestamp, hours_ago):
    _, [row] = accepted(shop)
    at = int(timezone.now().timestamp()) + timestamp if isinstance(timestamp, int) else timestamp
    shop.report(row, "failed", 131049, timestamp=at)
    assert Standing.objects.get().capped_until == timezone.now() + timedelta(hours=24 - hours_ago)


def test_a_failure_that_arrives_after_all_withdraws_its_retry(shop, actor):
    campaign, [row] = accepted(shop)
    shop.report(row, "failed", 131000)
    assert launching.retry_failed(campaign, actor) == 1
    shop.report(row, "delivered")
    shop.work()
    assert ([each.status for each in shop.rows()], len(shop.number.calls)) == (["delivered"], 1)


def test_replies_and_failures_are_applied_ahead_of_receipts(shop, monkeypatch):
    monkeypatch.setattr(applying, "_RECEIPTS_PER_STEP", 2)
    _, rows = accepted(shop, 5)
    shop.post({"entry": [shop.entry(statuses=[status_of(row, "read") for row in rows])]})
    shop.post({"entry": [shop.entry(messages=[text_from(5, "STOP")])]})
    applying.apply_due_items(timezone.now())
    assert Contact.objects.get(phone=phone(5)).marketing == "opted_out"
    assert WebhookItem.objects.filter(state="pending").count() == 3


def test_one_bad_item_is_set_aside_and_can_be_replayed(shop, actor, monkeypatch):
    def broken_for_one(text, **keywords):
        return 1 / 0 if text == "boom" else inbound.Reading.NONE

    with monkeypatch.context() as patch:
        patch.setattr(inbound, "read_reply", broken_for_one)
        shop.tell(messages=[text_from(1, "before"), text_from(2, "boom"), text_from(3, "after")])
    assert sorted(InboundMessage.objects.values_list("text", flat=True)) == ["after", "before"]
    set_aside = WebhookItem.objects.filter(state="set_aside")
    assert ("ZeroDivisionError" in set_aside.get().problem, open_alerts().count()) == (True, 1)

    assert applying.replay(set_aside, actor, timezone.now()) == 1
    shop.apply()
    assert (InboundMessage.objects.count(), open_alerts().count()) == (3, 0)


KEYS = "id from type text body status timestamp errors code context system wa_id user_id value category pricing event"
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5)
    | st.sampled_from(["text", "system", "failed", "read", "919800000001", "IN.1", "stop", "marketing_messages", "\0"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6),
    max_leaves=12,
)  # fmt: skip
odd_objects = st.dictionaries(st.sampled_from(KEYS.split()), values, max_size=5)


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(odd_objects, st.sampled_from(["messages", "account_update", "message_template_status_update", "brand_new"]))
def test_unknown_and_misshapen_fields_never_stop_a_good_item(shop, odd, field):
    good = text_from(7, "Hello", surprise=odd)
    identified = text_from(8, "Hi") | {key: value for key, value in odd.items() if key not in ("id", "from")}
    entry = shop.entry(
        field, **odd, statuses=[odd], messages=[identified], user_preferences=[odd | {"wa_id": "919800000009"}]
    )
    assert shop.post({"entry": [odd, entry, shop.entry(messages=[good])], "extra": odd}).status_code == 200
    shop.apply()
    assert InboundMessage.objects.filter(wamid=good["id"]).exists()
    assert list(WebhookItem.objects.filter(state="set_aside").values_list("problem", flat=True)) == []


def test_a_131050_that_matches_no_message_still_opts_them_out(shop):
    shop.contact()
    shop.tell(
        statuses=[{"id": "wamid.other", "status": "failed", "recipient_id": phone(1)[1:], "errors": [{"code": 131050}]}]
    )
    assert Contact.objects.get().marketing == "opted_out"
