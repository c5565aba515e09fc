import re

from tests.journeys.pages import expect, figure, follow, number_in, press, shows
from tests.product import Product, wait_until

MAIN_PAGES = ["", "campaigns/", "campaigns/new/", "contacts/", "imports/", "messages/", "numbers/", "templates/"]


def assert_fits_a_phone(page, address):
    page.goto(address, wait_until="networkidle")
    expect(page.locator("main h1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390, address


def test_the_demo_has_a_month_of_history_and_a_campaign_that_is_ready_to_launch(page):
    with Product("demo") as demo:
        home, email, password = re.search(r"ready at (\S+)\s+Email: +(\S+)\s+Password: (\S+)", demo.log()).groups()
        page.goto(home)
        page.get_by_label("Email address").fill(email)
        page.get_by_label("Password").fill(password)
        press(page, "Sign in")

        shows(page, "The last 30 days")
        assert number_in(figure(page, "Delivered")) > number_in(figure(page, "Read")) > 100
        expect(page.locator("tbody tr", has_text="Done")).to_have_count(4)

        follow(page, "See the forecast")
        campaign, sendable = page.url, number_in(page.locator(".headline strong"))
        page.set_viewport_size({"width": 390, "height": 844})
        for address in [*(home + path for path in MAIN_PAGES), f"{campaign}forecast/left_out/", campaign]:
            assert_fits_a_phone(page, address)

        press(page, "Launch")
        press(page, "Send now")
        at_first = number_in(figure(page, "Delivered"))
        wait_until(lambda: number_in(figure(page, "Delivered")) > max(at_first, sendable / 2), "deliveries to rise")
        for address in [campaign, f"{campaign}retry/", f"{home}messages/1/", f"{home}contacts/1/", f"{home}numbers/1/"]:
            assert_fits_a_phone(page, address)
        page.goto("about:blank")
