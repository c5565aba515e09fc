"""Looking after a list, in Chromium, against `wellsent serve` and a sandbox."""

from tests.journeys.pages import expect, figure, follow, press, shows
from tests.journeys.test_main_job import OWN_PHONE, connect, set_up
from tests.product import wait_until
from tests.shop import phone

LIST = "Craft fair"
AGREED, DECLINED, UNREACHABLE = range(1, 51), range(51, 61), range(21, 41)
VIPS, DOUBTER = range(1, 13), 3
# Person 1, written down wrongly.
MISTYPED = "+919800000100"


def test_a_user_imports_a_messy_file_builds_a_segment_reviews_a_doubt_and_cleans_the_list(
    meta, product, page, tmp_path
):
    number = meta.sandbox.add_number()
    for person in UNREACHABLE:
        meta.sandbox.recipient(phone(person)).behaviour = "unreachable"
    set_up(page, product)
    connect(page, number)

    import_a_messy_file(page, tmp_path / "fair.csv")
    build_a_segment(page)
    merge_the_duplicate(page)
    send_to_the_list(page)
    assert sorted(message.to for message in number.messages) == [*map(phone, AGREED), OWN_PHONE]
    review_a_doubtful_opt_out(page, number)
    clean_the_list(page)

    follow(page, "Settings")
    follow(page, "Audit log")
    for entry in ("Merged contact", "out of marketing", "Retired 20 contacts", "Undid the", "Deleted 10 contacts"):
        shows(page, entry)


def import_a_messy_file(page, path):
    """In Windows' encoding, with a title, semicolons, blank rows, a repeat and a number that Excel has rounded."""
    rows = ["Sample stall sign-ups;;;;", ";;;;", "NAME;Mobile No.;E-mail;Tags;WhatsApp opt-in"]
    for person in [*AGREED, *DECLINED]:
        digits = phone(person)[3:]
        written = [f"0{digits[:5]}-{digits[5:]}", f"+91 {digits}", f" {digits[:5]} {digits[5:]} "][person % 3]
        tags, answer = "VIP" * (person in VIPS), "No" if person in DECLINED else "YES"
        rows += [
            f"Zoë Sample {person};{written};zoe{person}@example.com;{tags};{answer}",
            *[";;;;"] * (person % 9 == 0),
        ]
    rows += [f"Zoë Sample 2;{phone(2)};;;yes", f"Z. Sample;{MISTYPED};ZOE1@example.com;;yes", "Rounded;9.198E+11;;;yes"]
    path.write_bytes("\r\n".join(rows).encode("cp1252"))

    follow(page, "Contacts")
    follow(page, "Import a list")
    page.locator("[type=file]").set_input_files(path)
    page.get_by_label("Name of the list").fill(LIST)
    page.get_by_label("Yes, everyone has").check()
    page.get_by_label("If yes, where did they agree?").fill("Sign-up sheet")
    press(page, "Show the preview")
    shows(page, "9.198E+11")
    press(page, "Import 61 contacts")
    shows(page, "61 contacts imported")


def build_a_segment(page):
    follow(page, "Segments")
    follow(page, "New segment")
    page.get_by_label("Name").fill("Best customers")
    condition = page.get_by_role("group", name="Condition 1")
    condition.get_by_label("Value").fill("VIP")
    expect(page.locator("#matches")).to_contain_text("12 people match")
    expect(page.locator("#matches")).to_contain_text("Zoë Sample")
    press(page, "Save the segment")
    expect(figure(page, "People")).to_have_text("12")


def queue(page, title):
    return page.get_by_role("region", name=title)


def merge_the_duplicate(page):
    follow(page, "Cleaning")
    follow(queue(page, "Duplicates"), "Review")
    for text in ("Same email address", phone(1), MISTYPED):
        shows(page, text)
    page.get_by_role("button", name="Merge into this one").first.click()
    shows(page, "Merged into Zoë Sample 1")


def send_to_the_list(page):
    follow(page, "Campaigns")
    follow(page, "New campaign")
    template = page.get_by_label("Template", exact=True)
    page.get_by_label("Campaign name").fill("After the fair")
    page.get_by_role("group", name="Lists", exact=True).get_by_label(LIST).check()
    press(page, "Next: the message")
    template.select_option(template.locator("option", has_text="weekly_offer").get_attribute("value"))
    expect(page.locator("#preview")).to_contain_text("Hi Zoë, this week at")
    press(page, "Next: the check")
    press(page, "Launch")
    press(page, "Send now")
    expect(figure(page, "Delivered")).to_have_text("30")
    expect(figure(page, "Unreachable")).to_have_text("20")


def review_a_doubtful_opt_out(page, number):
    number.receive_text(phone(DOUBTER), "too many messages")
    follow(page, "Cleaning")
    wait_until(lambda: page.reload() and queue(page, "Doubtful opt-outs").get_by_text("Review").count(), "the doubt")
    follow(queue(page, "Doubtful opt-outs"), "Review")
    expect(page.get_by_role("row", name=f"Zoë Sample {DOUBTER}")).to_contain_text("“too many messages”")
    press(page, "Opt out")
    shows(page, "Nobody is here")


def clean_the_list(page):
    follow(page, "Lists")
    expect(page.get_by_role("row", name=LIST)).to_contain_text("Poor")
    shows(page, "20 of 50 people (40%) could not be reached")
    follow(page, "Clean this list")
    follow(queue(page, "Unreachable"), "Retire 20")
    shows(page, phone(UNREACHABLE[-1]))
    press(page, "Retire 20 contacts")
    shows(page, "Retired 20 contacts")
    follow(page, "Go to Cleaning")
    expect(queue(page, "Unreachable")).to_contain_text("None")

    follow(page, "Retired 20 contacts")
    press(page, "Undo")
    shows(page, "20 contacts are no longer retired")
    follow(page, "Go to Cleaning")
    expect(queue(page, "Unreachable")).to_contain_text("Retire 20")

    follow(queue(page, "No opt-in"), "See who")
    page.get_by_label("List", exact=True).select_option(label=LIST)
    with page.expect_navigation():
        press(page, "Show")
    follow(page, "Delete all")
    press(page, "Delete 10 contacts")
    shows(page, "Deleted 10 contacts")
