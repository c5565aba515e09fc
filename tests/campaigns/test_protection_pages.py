"""Warnings before a send, the trial waves on a campaign's page, and the people that it did not reach."""

import csv
import io
from datetime import timedelta
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from contacts import consent
from contacts.models import Contact
from crm.whatsapp.models import Channel, Portfolio, Template
from crm.workspaces.changing import change_workspace
from deliveries.models import Trial
from tests.deliveries.test_trials import SMALL_WAVES, make_list
from tests.shop import phone

DAY = timedelta(days=1)


@pytest.fixture
def page_of(signed_in):
    browser = signed_in("admin")
    return lambda campaign, rest="": " ".join(
        unescape(browser.get(f"/w/shop/campaigns/{campaign.pk}/{rest}").text).split()
    )


def test_a_careful_sender_gets_no_warning(shop, page_of):
    shop.crowd(30)
    page = page_of(shop.draft())
    assert ("Before you send" in page, "within a few minutes" in page) == (False, True)


def test_falling_quality_is_a_warning(shop, page_of):
    Channel.objects.update(quality_rating="YELLOW"), Template.objects.update(quality="RED")
    page = page_of(shop.draft())
    assert "number's quality as medium" in page
    assert "template's quality as low" in page


def test_quiet_people_and_old_opt_ins_are_pointed_out_but_still_sent_to(shop, page_of):
    long_ago = timezone.now() - 400 * DAY
    make_list(shop, "A", 1, 2, last_read_at=long_ago)
    make_list(shop, "A", 11, 3, opted_in_at=long_ago)
    make_list(shop, "A", 21, 1, last_read_at=timezone.now())
    campaign = shop.draft()
    assert "<strong>6</strong>" in page_of(campaign)
    assert [
        page_of(campaign, f"forecast/{group}/").count("They will be sent") for group in ("quiet", "old_opt_in")
    ] == [2, 3]
    assert all(words in page_of(campaign) for words in ["or order in 90 days", "over a year ago"])


def test_the_same_template_within_a_week_is_a_warning(shop, actor, page_of):
    change_workspace(actor, frequency_cap_messages=None, frequency_cap_days=None)
    shop.contact()
    shop.delivered_message()
    assert ["in the past week" in page_of(shop.draft(name)) for name in ("weekly_offer", "new_arrivals")] == [
        True,
        False,
    ]


def test_a_volume_spike_is_a_warning_unless_it_is_the_numbers_usual(shop, page_of):
    shop.crowd(1200)
    campaign = shop.draft()
    assert "1,200 in one day is a jump" in page_of(campaign)
    Channel.objects.update(usual_daily_volume=1000)
    assert "is a jump" not in page_of(campaign)


@pytest.mark.parametrize(("capped", "warned"), [(6, False), (7, True)])
def test_over_one_in_five_capped_is_a_warning_on_the_report_and_the_next_forecast(shop, page_of, capped, warned):
    make_list(shop, "A", 1, capped, "capped"), make_list(shop, "A", 100, 30 - capped)
    campaign = shop.launch()
    shop.work()
    assert ["Clean it before the next send" in page_of(each) for each in (campaign, shop.draft())] == [warned] * 2


def test_a_utility_template_that_sells_or_was_recategorised_is_a_warning(shop, page_of):
    Template.objects.filter(name="hello_world").update(
        components=[{"type": "BODY", "text": "Shipped! Take 20% off today."}]
    )
    assert "reads like a promotion" in page_of(shop.draft("hello_world"))
    assert "Before you send" not in page_of(shop.draft("order_update"))
    shop.number.recategorise("order_update", "MARKETING")
    shop.hear()
    assert "from utility to marketing" in page_of(shop.draft("order_update"))


def test_the_forecast_shows_the_days_and_the_waves(shop, actor, page_of):
    change_workspace(actor, trial_waves=SMALL_WAVES)
    Portfolio.objects.update(messaging_limit=50)
    make_list(shop, "Fair", 1, 100)
    page = page_of(shop.draft())
    assert all(
        words in page
        for words in ["45 of those places", "Mon 1 Mar", "Wed 3 Mar", "100 have never read", "about 75 minutes"]
    )


def test_the_page_says_what_is_tried_seen_and_held_and_a_marketer_can_drop_it(shop, actor, page_of, signed_in):
    change_workspace(actor, trial_waves=SMALL_WAVES)
    make_list(shop, "Bought", 1, 60, "unreachable"), make_list(shop, "Fair", 101, 60)
    campaign = shop.launch()
    shop.work()
    page = page_of(campaign)
    assert all(
        words in page
        for words in [
            "20 unreachable of 20 tried (held at 13)",
            "Drop 40 waiting",
            "Wave 1 of 2",
            "1 Mar 2027, 12:15 IST",
        ]
    )
    held = Trial.objects.get(state="held")
    assert "Dropped" in signed_in("marketer").post(f"/w/shop/campaigns/trials/{held.pk}/drop/", follow=True).text


def test_a_held_list_is_released_through_the_api_by_its_name(shop, actor, api):
    change_workspace(actor, trial_waves=SMALL_WAVES)
    make_list(shop, "Bought", 1, 60, "unreachable")
    route = f"campaigns/{shop.launch().pk}/release-source/"
    shop.work()
    assert api.call("POST", route, {"source": "Other"}).status_code == 400
    assert api.ok("POST", route, {"source": "Bought"})["held_sources"] == []
    shop.work()
    assert len(shop.sent_to) == 60


def test_an_admin_lifts_a_rule_on_its_page_and_can_put_it_back(shop, signed_in, api):
    campaign, browser = shop.draft(), signed_in("admin")
    for lifted in (["warm_up"], []):
        browser.post(f"/w/shop/campaigns/{campaign.pk}/lift-rules/", {"lifted": lifted})
        assert api.ok("GET", f"campaigns/{campaign.pk}/")["exemptions"] == lifted
    assert api.call("POST", f"campaigns/{campaign.pk}/lift-rules/", {"exemptions": ["opted_out"]}).status_code == 400


def test_those_not_reached_are_exported_or_tagged_without_anyone_who_opted_out(shop, actor, api, signed_in):
    for number, behaviour in enumerate(["delivers", "capped", "unreachable", "stopped", "capped"], start=1):
        make_list(shop, "A", number, 1, behaviour)
    shop.contact(6, opted_in=False)
    campaign = shop.launch()
    shop.work()
    consent.staff_opt_out(shop.contact(5), actor)
    missed = [phone(2), phone(3), phone(6)]

    file = b"".join(api.call("GET", f"campaigns/{campaign.pk}/not-reached/").streaming_content).decode("utf-8-sig")
    assert sorted(cell for row in csv.reader(io.StringIO(file)) for cell in row if cell.startswith("+91")) == missed
    address = f"/w/shop/campaigns/{campaign.pk}/not-reached/tag/?bulk_action=add_tag&bulk_tag=call"
    signed_in("marketer").post(address, {"shown": 3})
    assert sorted(Contact.objects.filter(tags=["call"]).values_list("phone", flat=True)) == missed


def test_the_forecast_says_which_list_will_be_held_from_the_start(shop, actor, page_of):
    change_workspace(actor, trial_waves=SMALL_WAVES)
    make_list(shop, "Bought", 1, 60, "unreachable")
    shop.launch()
    shop.work()
    assert all(words in page_of(shop.draft()) for words in ["“Bought” will be held", "40 people on it"])


def test_when_a_template_is_paused_the_rest_can_go_with_another_and_nobody_gets_both(shop, actor, page_of, signed_in):
    change_workspace(actor, frequency_cap_messages=None, frequency_cap_days=None)
    shop.crowd(3)
    shop.sandbox.recipient(phone(3)).refuse_with = (132015, 1)
    campaign = shop.launch()
    shop.work()
    assert "Send the rest with another template" in page_of(campaign)
    editor = signed_in("marketer").post(f"/w/shop/campaigns/{campaign.pk}/switch-template/").url
    shop.launch("new_arrivals", audience={"segment": parse_qs(urlsplit(editor).query)["segment"][0]})
    shop.work()
    assert sorted(shop.sent_to) == [phone(1), phone(2), phone(3)]
