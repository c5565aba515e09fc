"""The guided recovery of the demo's restricted number."""

from pathlib import Path

from tests.journeys.pages import expect, fits_a_phone, follow, number_in, press, shows
from tests.product import wait_until


def go_on(page, step, heading):
    fits_a_phone(page)
    follow(page, f"Next: {step}")
    expect(page.locator("main h1")).to_have_text(heading)


def todays(page, figure):
    return number_in(page.locator(f"#progress td[data-label='{figure}']"))


def walk_to_a_good_restart(page):
    page.locator("main a[href$='/incident/']").first.click()
    shows(page, "Meta restricted this number")
    stopped = page.locator("tr", has_text="Lookbook for new shoppers")
    waiting = number_in(stopped.locator(".numeric"))

    go_on(page, "the cause", "What caused it?")
    expect(page.locator(".notice", has_text="The likely cause").locator("p").first).to_contain_text("(bought)")
    with page.expect_download() as download:
        follow(page, "that failed")
    assert "Pune shoppers (bought),failed" in Path(download.value.path()).read_text()

    go_on(page, "who to cut", "Who should you stop sending to?")
    suspect = page.locator("tr", has_text="Likely cause")
    suspect.get_by_role("link", name="Exclude").click()
    press(page, "Retire 800 contacts")
    follow(page, "carry on with the recovery")
    expect(suspect).to_contain_text("Excluded")

    go_on(page, "the message", "Would you welcome this message?")
    checks = page.locator("section", has=page.get_by_role("heading", name="lookbook"))
    expect(checks.locator("li", has_text="An opt-out button")).to_contain_text("To fix")

    go_on(page, "restart", "Restart with your keenest customers")
    expect(page.get_by_label("Thank you, regulars")).to_be_checked()
    page.get_by_label("Try 6 order updates again").check()
    page.get_by_label("Messages on the first day").fill("120")
    fits_a_phone(page)
    press(page, "Start the restart")
    press(page, "Send now")
    shows(page, "The restart is going well")
    wait_until(lambda: todays(page, "Delivered") == 120, "the day's allowance to go")
    expect(page.locator("#progress")).not_to_contain_text("waiting for another try")
    fits_a_phone(page)

    follow(page, "End the recovery")
    shows(page, "These stay paused")
    press(page, "End the recovery")
    shows(page, "the number is sending as usual")
    expect(stopped).to_contain_text("Paused")
    assert number_in(stopped.locator(".numeric")) == waiting
