"""A new user's first day, in Chromium, against `wellsent serve` and a sandbox."""

import csv
import re
import threading
from collections import Counter

from tests.journeys.pages import expect, figure, follow, press, shows
from tests.journeys.setting_up import OWN_PHONE, connect, set_up
from tests.product import PATIENCE_SECONDS
from tests.shop import phone

LIST, OPT_IN = "Shopify customers", "Tick box at checkout"
EVERYONE = range(1, 161)
CAPPED, UNREACHABLE, FAILS_ONCE, DECLINED = range(2, 7), range(7, 11), range(11, 14), range(14, 21)


def test_a_new_user_imports_a_list_sends_a_campaign_and_learns_what_became_of_each_message(
    meta, product, page, tmp_path
):
    sandbox, number = meta.sandbox, meta.sandbox.add_number()
    for people, behaviour in [([1], "reads"), (CAPPED, "capped"), (UNREACHABLE, "unreachable")]:
        for person in people:
            sandbox.recipient(phone(person)).behaviour = behaviour
    for person in FAILS_ONCE:
        sandbox.recipient(phone(person)).fail_with = (131053, 1)

    set_up(page, product)
    connect(page, number)
    import_the_list(page, tmp_path / "customers_export.csv")
    write_the_campaign(page)
    read_the_forecast(page)
    launch_pause_and_resume(page, sandbox, number)
    read_the_report(page, number)
    retry(page, number)
    export(page, number)

    open_the_first_contact(page)
    shows(page, "Hi Ananya, celebrate with Marigold & Co")
    expect(page.locator("dt:text('Last read') + dd")).not_to_have_text("–")


def import_the_list(page, path):
    rows = ["Customer ID,First Name,Last Name,Email,Phone,Total Orders,Tags,Accepts WhatsApp Marketing"]
    for person in EVERYONE:
        name = "Ananya,Sample" if person == 1 else f"Customer,No {person}"
        agreed = "no" if person in DECLINED else "yes"
        rows.append(f"'{7000 + person},{name},c{person}@example.com,'{phone(person)},2,\"VIP, Diwali\",{agreed}")
    path.write_text("\n".join([*rows, "'8000,Too,Short,short@example.com,12345,0,,yes"]))

    follow(page, "Contacts")
    follow(page, "Import a list")
    page.locator("[type=file]").set_input_files(path)
    page.get_by_label("Name of the list").fill(LIST)
    page.get_by_label("Yes, everyone has").check()
    page.get_by_label("If yes, where did they agree?").fill(OPT_IN)
    press(page, "Show the preview")
    shows(page, "12345")
    press(page, "Import 160 contacts")
    shows(page, "160 contacts imported")

    open_the_first_contact(page)
    for fact in (phone(1), OPT_IN, LIST, "Diwali"):
        shows(page, fact)


def open_the_first_contact(page):
    follow(page, "Contacts")
    page.locator("[name=search]").fill("Ananya")
    press(page, "Search")
    follow(page, "Ananya Sample")


def write_the_campaign(page):
    follow(page, "Campaigns")
    follow(page, "New campaign")
    preview, template = page.locator("#preview"), page.get_by_label("Template", exact=True)
    page.get_by_label("Campaign name").fill("Festive sale")
    page.get_by_role("group", name="Lists", exact=True).get_by_label(LIST).check()
    shows(page, "160 people in this audience")
    press(page, "Next: the message")
    template.select_option(template.locator("option", has_text="weekly_offer").get_attribute("value"))
    expect(preview).to_contain_text("Hi Ananya, this week at")
    template.select_option(template.locator("option", has_text="festive_sale").get_attribute("value"))
    expect(preview).to_contain_text("The festive sale is here")
    page.locator("[name^=a-text-][name$='-button.0']").fill("festive")
    page.locator("[name^=a-text-][name$=-discount]").press_sequentially("*<25%>*")
    expect(preview).to_contain_text("take <25%> off")
    expect(preview.locator("strong")).to_have_text("<25%>")
    press(page, "Next: the check")


def read_the_forecast(page):
    shows(page, "153 of 160 people will be sent this")
    follow(page, "7 people")
    expect(page.locator("tbody td:nth-child(2)")).to_have_text([phone(person) for person in DECLINED])
    follow(page, "Festive sale")


def launch_pause_and_resume(page, sandbox, number):
    # Meta answers only the test message and 28 more, so that the campaign cannot end before it is paused.
    paused = threading.Event()
    sandbox.on_call = lambda call: call.ordinal >= 30 and paused.wait(PATIENCE_SECONDS)
    try:
        press(page, "Launch")
        press(page, "Send now")
        shows(page, "125 still to send")
        press(page, "Pause")
        expect(page.locator("#status")).to_have_text("Paused")
    finally:
        paused.set()
    assert len(campaign_messages(number)) < 153
    press(page, "Resume")
    expect(page.locator("#status")).to_have_text("Done")


def campaign_messages(number):
    return [message for message in number.messages if message.to != OWN_PHONE]


def assert_figures_match(page, number, *, delivered, failed):
    shown = {"Delivered": delivered, "Capped by Meta": 5, "Unreachable": 4, "Failed": failed, "Left out": 7}
    for label, count in shown.items():
        expect(figure(page, label)).to_have_text(str(count))
    latest = {message.to: message for message in campaign_messages(number)}
    recorded = Counter(message.error_code or message.status for message in latest.values())
    assert recorded == Counter({"read": 1, "delivered": delivered - 1, 131049: 5, 131026: 4, 131053: failed})


def read_the_report(page, number):
    assert_figures_match(page, number, delivered=141, failed=3)
    assert len(campaign_messages(number)) == 153
    for label, code, people in [("Capped by Meta", 131049, CAPPED), ("Unreachable", 131026, UNREACHABLE)]:
        figure(page, label).click()
        metas_words_then_ours = re.compile(rf"^\s*Meta said: “.+” \(error {code}\)\s+\w.+\s+Next: \w", re.DOTALL)
        expect(page.locator("tbody .why")).to_have_text([metas_words_then_ours] * len(people))
        follow(page, "Festive sale")


def retry(page, number):
    follow(page, "Retry failed")
    will, will_not = (page.locator("section", has_text=title) for title in ("Will be retried", "Will not be retried"))
    expect(will).to_contain_text("error 131053")
    for text in ("error 131049", "error 131026", "Left out"):
        expect(will_not).to_contain_text(text)
    press(page, "Retry 3 messages")
    assert_figures_match(page, number, delivered=144, failed=0)
    assert sorted(message.to for message in campaign_messages(number)[153:]) == [phone(each) for each in FAILS_ONCE]


def export(page, number):
    with page.expect_download() as download:
        follow(page, "Export CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["source"] for row in rows] == [LIST] * len(EVERYONE)
    exported = {"+" + re.sub(r"\D", "", row["phone"]): (row["status"], row["error_code"]) for row in rows}
    recorded = {each.to: (each.status, str(each.error_code or "")) for each in campaign_messages(number)}
    assert exported == recorded | {phone(person): ("suppressed", "") for person in DECLINED}
