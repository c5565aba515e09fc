"""Reading and working the pages as a person does."""

import re

from playwright.sync_api import expect

from tests.product import PATIENCE_SECONDS

PHONE = {"width": 390, "height": 844}

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def sign_in_to_demo(page, demo):
    home, email, password = re.search(r"ready at (\S+)\s+Email: +(\S+)\s+Password: (\S+)", demo.log()).groups()
    page.goto(home)
    page.get_by_label("Email address").fill(email)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")
    page.wait_for_url(home)


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def figure(page, label):
    return page.locator(".stat", has=page.get_by_text(label, exact=True)).locator(".stat-value")


def number_in(locator):
    return int(locator.inner_text().replace(",", ""))


def fits_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
