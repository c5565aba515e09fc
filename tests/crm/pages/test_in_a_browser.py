"""What shell.js and the narrow layout do, on the settings pages."""

import pytest
from playwright.sync_api import expect

from tests.conftest import make_member, make_workspace


@pytest.fixture
def settings_url(live_server, client):
    client.force_login(make_member(make_workspace("shop"), "owner"))
    return f"{live_server.url}/w/shop/settings/"


@pytest.fixture
def owner(settings_url, live_server, client, page):
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}]
    )
    return page


def test_a_double_click_posts_once_and_a_destructive_post_asks_first(owner, settings_url):
    owner.goto(f"{settings_url}api-keys/")
    owner.get_by_label("What will use the key?").fill("Till")
    with owner.expect_navigation():
        stopped = owner.get_by_role("button", name="Make a key").evaluate(
            """button => {
                const stopped = [];
                window.addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
                button.click();
                button.click();
                return stopped;
            }"""
        )
    assert stopped == [False, True]

    for answer, revoked in [("Go back", 0), ("Revoke", 1)]:
        owner.get_by_role("button", name="Revoke Till").click()
        owner.get_by_role("dialog", name="Revoke “Till”?").get_by_role("button", name=answer).click()
        expect(owner.get_by_text("Revoked", exact=True)).to_have_count(revoked)


def test_on_a_phone_the_pages_fit_and_the_menu_opens_by_keyboard(owner, settings_url):
    owner.set_viewport_size({"width": 390, "height": 800})
    for section in ["", "rules/", "members/", "members/invite/", "api-keys/", "audit-log/"]:
        owner.goto(settings_url + section)
        assert owner.evaluate("document.documentElement.scrollWidth") <= 390
    menu = owner.get_by_role("navigation", name="Main")
    expect(menu).to_be_hidden()
    owner.get_by_role("button", name="Menu").press("Enter")
    expect(menu).to_be_visible()
