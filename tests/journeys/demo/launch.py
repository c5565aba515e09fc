"""The demo's month of history, and the campaign that it has ready."""

from tests.journeys.pages import PHONE, expect, figure, fits_a_phone, follow, number_in, press, shows
from tests.product import wait_until

MAIN_PAGES = ["", "campaigns/", "campaigns/new/", "contacts/", "imports/", "messages/", "numbers/", "templates/"]


def open_on_a_phone(page, addresses):
    page.set_viewport_size(PHONE)
    for address in addresses:
        page.goto(address, wait_until="networkidle")
        expect(page.locator("main h1")).to_be_visible()
        fits_a_phone(page)


def read_the_history(page):
    shows(page, "The last 30 days")
    assert number_in(figure(page, "Delivered")) > number_in(figure(page, "Read")) > 100
    expect(page.locator("tbody tr", has_text="Done")).to_have_count(4)


def launch_the_ready_campaign(page):
    home = page.url
    follow(page, "See the forecast")
    campaign, sendable = page.url, number_in(page.locator(".headline strong"))
    open_on_a_phone(page, [*(home + path for path in MAIN_PAGES), f"{campaign}forecast/left_out/", campaign])

    press(page, "Launch")
    press(page, "Send now")
    at_first = number_in(figure(page, "Delivered"))
    wait_until(lambda: number_in(figure(page, "Delivered")) > max(at_first, sendable / 2), "deliveries to rise")
    details = [f"{home}messages/1/", f"{home}contacts/1/", f"{home}numbers/1/"]
    open_on_a_phone(page, [campaign, f"{campaign}retry/", *details])
