from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import launching
from campaigns.progress import progress_of
from contacts import consent
from deliveries import retrying
from deliveries.models import Delivery
from tests.shop import phone, text_from

HOUR = timedelta(hours=1)


def fails(shop, *codes, **details):
    for number, code in enumerate(codes, start=1):
        shop.contact(number)
        shop.sandbox.recipient(phone(number)).fail_with = (code, 1)
    campaign = shop.launch(**details)
    shop.work()
    return campaign


def planned(campaign):
    campaign.refresh_from_db()
    return {
        (group.error_code, not group.why_not): group.people for group in retrying.plan(campaign.batch, timezone.now())
    }


def test_131000_goes_131049_waits_for_its_hold_and_131050_never_goes(shop, actor, clock):
    campaign = fails(shop, 131000, 131049, 131050)
    clock.shift(HOUR)
    assert planned(campaign) == {(131000, True): 1, (131049, False): 1, (131050, False): 1}
    assert launching.retry_failed(campaign, actor) == 1
    assert progress_of(campaign).status == "sending"
    shop.work()
    assert [row.status for row in shop.rows()] == ["delivered", "failed", "failed"]

    clock.shift(23 * HOUR)
    assert launching.retry_failed(campaign, actor) == 1
    shop.work()
    assert [row.status for row in shop.rows()] == ["delivered", "delivered", "failed"]
    assert (progress_of(campaign).totals.total, Delivery.objects.count(), len(shop.number.calls)) == (3, 5, 5)


def test_asking_twice_retries_once(shop, actor):
    campaign = fails(shop, 131000)
    assert [launching.retry_failed(campaign, actor) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("code", [131026, 131050, 130472])
def test_some_failures_are_never_retried_even_after_they_write_in(shop, actor, clock, code):
    campaign = fails(shop, code)
    clock.shift(48 * HOUR)
    shop.number.receive_text(phone(1), "START")
    shop.hear()
    assert launching.retry_failed(campaign, actor) == 0


def test_131048_is_not_retried_while_the_number_is_held(shop, actor):
    campaign = fails(shop, 131048, 131048, 131048)
    assert (planned(campaign), launching.retry_failed(campaign, actor)) == ({(131048, False): 3}, 0)


def test_whoever_opted_out_since_stays_failed_and_the_page_says_why(shop, actor, signed_in):
    campaign = fails(shop, 131000, 131000)
    consent.staff_opt_out(shop.contact(2), actor)
    assert planned(campaign) == {(131000, True): 1, (131000, False): 1}
    will, will_not = (
        signed_in("marketer").get(f"/w/shop/campaigns/{campaign.pk}/retry/").text.split("Will not be retried")
    )
    assert "Retry 1 message" in will
    assert "asked not to get marketing" in will_not


def test_nothing_is_retried_past_the_deadline(shop, actor, clock):
    campaign = fails(shop, 131000, deadline=timezone.now() + HOUR)
    clock.shift(HOUR)
    assert launching.retry_failed(campaign, actor) == 0


def test_a_retry_goes_to_the_number_that_they_have_now(shop, actor):
    campaign = fails(shop, 131000)
    shop.tell(messages=[text_from(1, "", type="system", system={"type": "user_changed_number", "wa_id": phone(2)[1:]})])
    launching.retry_failed(campaign, actor)
    shop.work()
    assert shop.sent_to == [phone(1), phone(2)]


@pytest.mark.parametrize(("codes", "retried"), [([131000], 0), ([131000, 131000], 1)])
def test_two_contacts_who_prove_to_be_one_person_get_the_campaign_once(shop, actor, codes, retried):
    shop.contact(1), shop.contact(2)
    campaign = fails(shop, *codes, template="order_update")
    shop.tell(messages=[text_from(1, "", type="system", system={"type": "user_changed_number", "wa_id": phone(2)[1:]})])
    assert [launching.retry_failed(campaign, actor) for _ in range(2)] == [retried, 0]
