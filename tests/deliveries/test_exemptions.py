"""What an admin can lift for one campaign, what a staff test number skips, and the one retry after a cap."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from campaigns import launching
from campaigns.progress import progress_of
from contacts import consent
from contacts.models import Contact
from crm.workspaces.changing import change_workspace
from crm.workspaces.models import AuditEntry
from deliveries.models import Exemption
from deliveries.reasons import reason_for
from tests.shop import phone

HOUR = timedelta(hours=1)
ALL_DAY = {"quiet_hours_start": time(1), "quiet_hours_end": time(23)}


def test_lifting_the_frequency_cap_still_leaves_one_a_day(shop, actor, clock):
    shop.contact()
    shop.delivered_message()
    clock.shift(20 * HOUR)
    campaign = shop.draft()
    launching.lift_rules(campaign, ["frequency_cap"], actor)
    launching.launch(campaign, actor)
    shop.work()
    assert shop.rows(campaign)[0].status == "queued"
    clock.shift(4 * HOUR)
    shop.work()
    assert shop.rows(campaign)[0].status == "delivered"
    assert AuditEntry.objects.get(action="campaign.rules_lifted").actor == actor.label


def test_lifting_quiet_hours_frees_what_already_waits_in_that_campaign_only(shop, actor):
    change_workspace(actor, **ALL_DAY)
    shop.contact(1, tags=["a"]), shop.contact(2, tags=["b"])
    lifted, _ = shop.launch(audience={"tags": ["a"]}), shop.launch(audience={"tags": ["b"]})
    launching.lift_rules(lifted, ["quiet_hours"], actor)
    shop.work()
    assert shop.sent_to == [phone(1)]


def test_no_exemption_and_no_test_number_gets_past_an_opt_out(shop, actor):
    consent.staff_opt_out(shop.contact(), actor)
    Contact.objects.update(is_test_number=True)
    campaign = shop.launch(exemptions=Exemption.values)
    assert shop.rows(campaign)[0].verdict["code"] == "opted_out"


def test_a_staff_test_number_skips_all_four(shop, actor):
    waves = {"min_recipients": 0, "waves": [{"size": 1, "wait_seconds": 900}]}
    change_workspace(actor, **ALL_DAY, warm_up={"factor": 2, "floor": 1}, trial_waves=waves)
    shop.crowd(4)
    Contact.objects.exclude(phone=phone(4)).update(is_test_number=True)
    for _ in range(2):
        shop.launch()
        shop.work()
    assert sorted(shop.sent_to) == sorted([phone(1), phone(2), phone(3)] * 2)


@pytest.mark.parametrize(("times_capped", "result"), [(1, "received"), (9, "capped")])
def test_a_campaign_may_retry_a_capped_person_once_after_the_hold(shop, clock, times_capped, result):
    shop.contact()
    shop.sandbox.recipient(phone(1)).fail_with = (131049, times_capped)
    campaign = shop.launch(retries_capped=True)
    shop.work()
    assert "tries once more on 2 Mar 2027, 12:00" in reason_for(shop.rows()[0], timezone.now()).advice
    for hours, calls in [(23, 1), (1, 2), (8 * 24, 2)]:
        clock.shift(hours * HOUR)
        shop.work()
        assert len(shop.number.calls) == calls
    assert progress_of(campaign).totals.outcomes[result] == 1


@pytest.mark.parametrize("details", [{}, {"retries_capped": True, "hours_left": 20}])
def test_there_is_no_retry_unless_asked_for_and_in_time(shop, clock, details):
    shop.contact()
    shop.sandbox.recipient(phone(1)).fail_with = (131049, 1)
    shop.launch(retries_capped=bool(details), deadline=timezone.now() + details.get("hours_left", 99) * HOUR)
    shop.work()
    clock.shift(25 * HOUR)
    shop.work()
    assert [row.status for row in shop.rows()] == ["failed"]


def test_a_cap_where_meta_says_there_is_none_is_pointed_out(shop):
    for number, is_odd in [("+447791463028", True), (phone(1), False)]:
        shop.contact(number)
        shop.sandbox.recipient(number).fail_with = 131049
        assert (
            "not active in their country" in reason_for(shop.delivered_message(number), timezone.now()).reason
        ) == is_odd


def test_cancelling_a_finished_campaign_drops_its_planned_retries(shop, clock, actor):
    shop.contact()
    shop.sandbox.recipient(phone(1)).fail_with = (131049, 1)
    campaign = shop.launch(retries_capped=True)
    shop.work()
    launching.cancel(campaign, actor)
    clock.shift(25 * HOUR)
    shop.work()
    assert (len(shop.number.calls), shop.rows()[0].retry_at) == (1, None)
