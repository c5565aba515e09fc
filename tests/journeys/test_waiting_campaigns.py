"""Campaigns that do not go at once, in Chromium. The test does the workers' rounds, so it can move the clock."""

from datetime import timedelta

import pytest

from tests.journeys.pages import expect, figure, follow, press, shows

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def open_campaign(page, live_server, signed_in, shop):
    cookies = signed_in("admin").cookies.items()
    page.context.add_cookies([{"name": name, "value": each.value, "url": live_server.url} for name, each in cookies])
    return lambda campaign: page.goto(f"{live_server.url}/w/shop/campaigns/{campaign.pk}/")


def test_a_campaign_is_scheduled_with_a_deadline_in_the_workspaces_time(page, open_campaign, shop, clock):
    shop.crowd(3)
    open_campaign(shop.draft())
    page.get_by_label("At a set time").check()
    page.get_by_label("Start, in").fill("2027-03-01T11:00")
    press(page, "Schedule")
    shows(page, "Choose a time that is still to come")

    page.get_by_label("Start, in").fill("2027-03-01T15:00")
    page.get_by_text("Set a deadline").click()
    page.get_by_label("Deadline, in").fill("2027-03-01T14:00")
    press(page, "Schedule")
    expect(page.get_by_label("Deadline, in")).to_have_attribute("aria-invalid", "true")

    page.get_by_label("Deadline, in").fill("2027-03-01T20:00")
    press(page, "Forecast for that time")
    shows(page, "3 of 3 people will be sent this from 1 Mar 2027, 15:00 IST")
    press(page, "Schedule")
    shows(page, "It starts on 1 Mar 2027, 15:00 IST")
    shows(page, "1 Mar 2027, 20:00 IST")
    shop.work()
    assert shop.sent_to == []

    clock.shift(timedelta(hours=3))
    shop.work()
    expect(figure(page, "Delivered")).to_have_text("3")


def test_the_report_of_a_held_number_leads_to_the_way_out(page, open_campaign, shop):
    shop.crowd(20)
    shop.number.restrict()
    shop.launch()
    shop.work()
    shop.number.lift_restriction()
    shop.contact(21, tags=["keen"])
    waiting = shop.launch(audience={"tags": ["keen"]})
    shop.work()

    open_campaign(waiting)
    shows(page, "1 still to send")
    follow(page, "Go to the recovery")
    follow(page, "Restart")
    page.locator(f"[name=campaign][value='{waiting.pk}']").check()
    press(page, "Start the restart")
    with page.expect_navigation():
        press(page, "Send now")
    open_campaign(waiting)
    shop.work()
    expect(figure(page, "Delivered")).to_have_text("1")
