"""One customer on the demo's pretend phone, and the agent who looks after them."""

from tests.journeys.pages import PHONE, expect, figure, fits_a_phone, follow, number_in, press

QUESTION, THANKS, WELCOME = "Yes, please", "You are on our list", "this week at Marigold & Co"
SIZES, DELIVERY, HANDED_OVER = "Our kurtas come in", "Delivery is free on orders above", "One of our team will reply"
UNKNOWN, REPLY = "Could you embroider a name on a cushion?", "Yes, we can. Which name?"


def write(phone, text):
    phone.get_by_role("textbox", name="Message").fill(text)
    press(phone, "Send")


def receives(phone, text):
    expect(phone.locator(".theirs", has_text=text)).to_be_visible()


def open_a_chat_link(page):
    """Returns the phone, whose box holds the link's text."""
    page.goto(f"{page.url}chat-links/")
    follow(page, "Instagram bio")
    with page.expect_popup() as opened:
        follow(page, "Try it on the pretend phone")
    return opened.value


def counts_of_the_link(page):
    page.reload()
    return [number_in(figure(page, label)) for label in ("Chats", "Opt-ins")]


def opt_in_and_be_welcomed(phone):
    press(phone, "Send")
    receives(phone, QUESTION)
    press(phone, "Yes, please")
    receives(phone, THANKS)
    receives(phone, WELCOME)


def ask_a_rule_and_the_assistant(phone):
    write(phone, "SIZES")
    receives(phone, SIZES)
    write(phone, "How much is delivery?")
    receives(phone, DELIVERY)
    write(phone, UNKNOWN)
    receives(phone, HANDED_OVER)


def reply_as_an_agent(page, phone):
    follow(page, "Inbox")
    row = page.locator(f".inbox-row[href='{phone.locator('#in-the-inbox a').get_attribute('href')}']")
    expect(row).to_contain_text("Needs a person")
    expect(row).to_contain_text(UNKNOWN)
    row.click()
    expect(page.locator("#person-consent")).to_contain_text("Asked on WhatsApp, after")
    expect(page.locator("#person-contact")).to_contain_text("Asked about sizes")
    expect(page.locator(".ours", has_text=WELCOME)).to_contain_text("Automatic · Welcome")
    expect(page.locator("#window")).to_contain_text("left to reply freely")
    page.get_by_label("Your reply").fill(REPLY)
    press(page, "Send")
    receives(phone, REPLY)
    expect(row).not_to_contain_text("Needs a person")

    write(phone, "Asha, please")
    expect(page.locator(".theirs", has_text="Asha, please")).to_be_visible()
    page.set_viewport_size(PHONE)
    fits_a_phone(page)


def got_each_message_once(phone):
    expect(phone.locator(".theirs")).to_have_count(7)
    expect(phone.locator(".theirs")).to_contain_text([QUESTION, THANKS, WELCOME, SIZES, DELIVERY, HANDED_OVER, REPLY])
