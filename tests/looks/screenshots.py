"""`make screenshots`: takes the README's pictures again, from a fresh demo."""

from playwright.sync_api import sync_playwright

from tests.browser import launch
from tests.journeys.pages import follow, sign_in_to_demo
from tests.migrated import CHECKOUT
from tests.product import PATIENCE_SECONDS, Product

FOLDER = CHECKOUT / "docs" / "screenshots"


def take(page, name):
    page.wait_for_load_state("networkidle")
    assert page.locator(".sidebar").count(), f"{page.url} did not open."
    page.mouse.move(0, 0)
    page.screenshot(path=FOLDER / f"{name}.png")


def take_all(page):
    home = page.url
    recovery = page.locator("main a[href$='/incident/']").first.evaluate("link => link.href")
    page.get_by_role("button", name="Dismiss").click()

    follow(page, "See the forecast")
    take(page, "forecast")

    page.goto(f"{home}campaigns/")
    follow(page, "Block prints are back")
    take(page, "report")

    page.goto(recovery)
    follow(page, "Next: the cause")
    take(page, "recovery")

    page.emulate_media(color_scheme="dark")
    page.goto(f"{home}inbox/")
    follow(page, "I need 40 cushion covers")
    page.get_by_text("left to reply freely").wait_for()
    take(page, "inbox")


if __name__ == "__main__":
    with Product("demo") as demo, sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 860}, reduced_motion="reduce", locale="en-GB")
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        sign_in_to_demo(page, demo)
        take_all(page)
