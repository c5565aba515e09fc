"""A marketer's week in Chromium, against `wellsent serve`: a new template, a scheduled campaign and its report."""

from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from tests.crm.media.examples import png
from tests.journeys.pages import expect, figure, follow, press, shows
from tests.journeys.setting_up import OWN_PHONE, connect, set_up
from tests.product import wait_until
from tests.shop import phone

BEHAVIOURS = {phone(1): "reads", phone(2): "reads", phone(3): "replies", phone(4): "capped", phone(5): "unreachable"}
IN_LONDON, DECLINED = "+447400123456", phone(7)
DOLLARS = {("IN", "marketing"): Decimal("0.0118"), ("GB", "marketing"): Decimal("0.0635")}
SHOP, SIZES = "https://shop.example/monsoon", "https://shop.example/sizes"
REVIEWED, CHOSEN = png(600, 320), png(600, 320, (36, 52, 110))


def test_a_new_template_with_an_image_is_scheduled_and_its_report_equals_the_sandboxs_record(meta, product, page):
    number = meta.sandbox.add_number(currency="USD")
    for person, behaviour in BEHAVIOURS.items():
        meta.sandbox.recipient(person).behaviour = behaviour

    set_up(page, product)
    connect(page, number)
    import_customers(page)
    write_the_template(page, number)
    write_the_campaign(page)
    start = schedule(page)

    expect(page.locator("#status")).to_have_text("Done")
    messages = [message for message in number.messages if message.to != OWN_PHONE]
    assert sorted(message.to for message in messages) == sorted([*BEHAVIOURS, phone(6), IN_LONDON])
    assert min(message.at for message in messages) >= start.timestamp()
    assert [upload.content for upload in number.uploads] == [CHOSEN]
    click_both_links(page, product, messages[0])
    read_the_report(page, number, messages)


def a_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def import_customers(page):
    rows = [f"Ananya,{each},yes" for each in [*BEHAVIOURS, phone(6), IN_LONDON]] + [f"Ravi,{DECLINED},no"]
    follow(page, "Contacts")
    follow(page, "Import a list")
    content = "\n".join(["First Name,Phone,Accepts WhatsApp Marketing", *rows]).encode()
    page.locator("[type=file]").set_input_files(a_file("customers.csv", content))
    page.get_by_label("Name of the list").fill("Customers")
    page.get_by_label("Yes, everyone has").check()
    page.get_by_label("If yes, where did they agree?").fill("Tick box at checkout")
    press(page, "Show the preview")
    press(page, "Import 8 contacts")
    shows(page, "8 contacts imported")


def write_the_template(page, number):
    follow(page, "Templates")
    follow(page, "New template")
    page.locator("[name=start][value=marketing]").click()
    page.get_by_label("Name", exact=True).fill("monsoon_edit")
    page.get_by_label("Image", exact=True).check()
    page.locator("[name='upload.header.1']").set_input_files(a_file("monsoon.png", REVIEWED))
    shows(page, "monsoon.png")
    page.get_by_label("Message", exact=True).fill(
        "Hi {{first_name}}, the monsoon edit is in at Sample Shop. Find your size at {{size_guide}} before you choose."
    )
    page.locator("[name='example.first_name']").fill("Mira")
    page.locator("[name='example.size_guide']").fill(SIZES)
    page.locator("#add-link").click()
    button = page.get_by_role("group", name="Button", exact=False).filter(has_text="Count clicks")
    button.get_by_label("Label").fill("See the edit")
    button.get_by_label("Web address").fill(SHOP)
    button.get_by_label("Count clicks").check()
    shows(page, "It keeps to every format rule")
    press(page, "Submit to Meta")
    shows(page, "Meta is reviewing it")
    number.approve("monsoon_edit")
    expect(page.locator("main")).not_to_contain_text("Meta is reviewing it")


def write_the_campaign(page):
    follow(page, "Campaigns")
    follow(page, "New campaign")
    page.get_by_label("Campaign name").fill("Monsoon edit")
    page.get_by_role("group", name="Lists", exact=True).get_by_label("Customers").check()
    press(page, "Next: the message")
    preview, template = page.locator("#preview"), page.get_by_label("Template", exact=True)
    template.select_option(template.locator("option", has_text="monsoon_edit").get_attribute("value"))
    expect(preview).to_contain_text("Hi Ananya, the monsoon edit")
    reviewed = preview.locator("img").get_attribute("src")

    page.locator("[name^=a-field-][name$=-size_guide]").select_option(label="A link whose clicks are counted")
    page.locator("[name$=-size_guide][placeholder='https://…']").fill(SIZES)
    expect(preview).to_contain_text(SIZES)
    page.locator(".chooser [type=file]").set_input_files(a_file("indigo.png", CHOSEN))
    expect(preview.locator("img")).not_to_have_attribute("src", reviewed)
    press(page, "Next: the check")


def schedule(page):
    shows(page, "7 of 8 people will be sent this")
    page.get_by_label("At a set time").check()
    # The field counts in minutes, and a test cannot wait for one.
    page.get_by_label("Start, in").evaluate("field => field.step = 'any'")
    start = (datetime.now(ZoneInfo("Asia/Kolkata")) + timedelta(seconds=6)).replace(microsecond=0)
    page.get_by_label("Start, in").evaluate("(field, time) => field.value = time", f"{start:%Y-%m-%dT%H:%M:%S}")
    press(page, "Schedule")
    shows(page, f"{start:%H:%M} IST")
    return start


def click_both_links(page, product, message):
    sent = {part["type"]: part["parameters"][-1] for part in message.body["template"]["components"]}
    for link, address in [(f"{product.url}/l/{sent['button']['text']}", SHOP), (sent["body"]["text"], SIZES)]:
        assert link.startswith(f"{product.url}/l/")
        assert page.request.get(link, max_redirects=0).headers["location"] == address


def read_the_report(page, number, messages):
    outcomes = Counter({"read": 3, "delivered": 2, 131049: 1, 131026: 1})
    wait_until(lambda: Counter(each.error_code or each.status for each in messages) == outcomes, "the last receipt")
    for label, count in {"Delivered": 5, "Capped by Meta": 1, "Unreachable": 1}.items():
        expect(figure(page, label)).to_have_text(str(count))

    follow(page, "Full report")
    shows(page, "From message to order")
    story = "At least 3 read it (60%), 1 replied and 1 clicked a link"
    wait_until(lambda: story in page.reload().text(), "the reads and the reply to be applied")
    funnel = {"messages": 8, "sent": len(messages), "delivered": 5, "read": 3, "replied": 1, "clicked": 1}
    for name, count in funnel.items():
        expect(page.locator(f".funnel a[href$='figure={name}']")).to_have_text(str(count))
    # The bill has the test message too.
    billed = {kind: count for kind, count in number.bill().items() if kind[1] == "marketing"}
    assert sum(billed.values()) == 5
    expect(figure(page, "Cost")).to_have_text(f"{sum(DOLLARS[kind] * count for kind, count in billed.items())} USD")
    expect(figure(page, "Saved, at most")).to_have_text("0.0118 USD")

    page.locator(".funnel a[href$='figure=clicked']").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    follow(page, "Ananya")
    shows(page, messages[0].to)
