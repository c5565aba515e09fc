import pytest
from playwright.sync_api import expect

from deliveries.models import Delivery


@pytest.mark.django_db(transaction=True)
def test_a_reply_whose_answer_was_lost_goes_once_though_the_page_is_reloaded(page, page_problems, live_server, desk):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    def send(text):
        box.fill(text)
        with page.expect_response("**/reply/"):
            box.press("Enter")
        return Delivery.objects.filter(text=text).count()

    def send_unheard(text):
        page.route("**/reply/", lose_the_answer, times=1)
        box.fill(text)
        box.press("Enter")
        expect(page.get_by_text("Wellsent could not be reached")).to_be_visible()
        assert "ERR_FAILED" in page_problems.pop()

    cookies = desk.agent.cookies.items()
    page.context.add_cookies([{"name": name, "value": c.value, "url": live_server.url} for name, c in cookies])
    page.goto(live_server.url + desk.url)
    box = page.get_by_label("Your reply")

    page.locator("[data-quote]").dispatch_event("click")
    send_unheard("Yes, it is.")
    page.reload()
    expect(box).to_have_value("Yes, it is.")
    assert send("Yes, it is.") == 1

    # The same words, when they are meant again, go again.
    assert send("Yes, it is.") == 2
    send_unheard("OK")
    assert (send("One moment"), send("OK")) == (1, 2)
