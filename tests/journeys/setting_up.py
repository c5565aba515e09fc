"""What every new user does first, on the real product."""

from tests.journeys.pages import expect, follow, press, shows
from tests.shop import phone

OWN_PHONE = phone(9999)


def set_up(page, product):
    page.goto(product.url)
    page.get_by_label("Your email address").fill("owner@shop.example")
    page.get_by_label("Password").fill("indigo cushion covers")
    page.get_by_label("Business name").fill("Sample Shop")
    page.get_by_label("Country").select_option("IN")
    page.get_by_label("Time zone").select_option("Asia/Kolkata")
    press(page, "Create my workspace")
    shows(page, "Three steps to your first campaign")
    home = page.url

    follow(page, "Settings")
    follow(page, "Sending rules")
    page.get_by_label("Hold marketing messages at night").uncheck()
    page.get_by_label("Try unproven lists in waves").uncheck()
    with page.expect_navigation():
        press(page, "Save")
    page.goto(home)


def connect(page, number):
    follow(page, "Connect a number")
    page.get_by_label("Phone number ID").fill(number.phone_number_id)
    page.get_by_label("WhatsApp Business Account ID").fill(number.waba_id)
    page.get_by_label("App secret").fill(number.app_secret)
    page.get_by_label("Access token").fill(number.access_token)
    press(page, "Check and connect")
    shows(page, "No webhook has ever arrived")

    # What the user does in Meta's dashboard.
    number.app.webhook_url = page.get_by_label("Callback URL").first.input_value()
    page.get_by_label("Your own WhatsApp number").fill(OWN_PHONE)
    press(page, "Send a test")
    expect(page.locator("#test-result")).to_contain_text("Delivered")
    shows(page, "The last webhook arrived")
    assert [message.to for message in number.messages] == [OWN_PHONE]
