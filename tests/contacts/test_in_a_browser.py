import pytest
from playwright.sync_api import expect

from contacts.models import Contact, Route
from contacts.saving import OptIn, save_contact
from tests.shop import phone


@pytest.mark.django_db(transaction=True)
def test_a_duplicate_is_found_noted_and_merged_on_a_phone(page, live_server, signed_in, actor):
    same = {"route": Route.API, "actor": actor, "opt_in": OptIn("Checkout"), "source": "Spring fair"}
    save_contact(phone(1), name="Mira Shah", tags=["vip"], fields={"City": "Pune", "Born": "1990-05-01"}, **same)
    save_contact(phone(2), name="Mira Shah", fields={"City": "Kochi", "Visits": 4, "Wholesale": True}, **same)
    cookies = signed_in("admin").cookies.items()
    page.context.add_cookies([{"name": name, "value": c.value, "url": live_server.url} for name, c in cookies])
    page.set_viewport_size({"width": 390, "height": 800})

    page.goto(f"{live_server.url}/w/shop/contacts/?search=00001")
    page.get_by_role("link", name="Mira Shah").click()
    page.get_by_label("Add a note").fill("Prefers mornings")
    page.get_by_role("button", name="Save the note").click()
    page.locator("#timeline").get_by_text("Prefers mornings").wait_for()
    page.get_by_role("link", name="Merge").click()
    page.get_by_role("link", name="See the result").click()
    expect(page.get_by_text("City: Kochi")).to_be_visible()
    page.get_by_role("button", name="Merge", exact=True).click()
    page.get_by_role("button", name="Merge them").click()
    page.get_by_role("button", name="Forget", exact=True).wait_for()
    assert Contact.objects.get().fields == {"City": "Pune", "Born": "1990-05-01", "Visits": 4, "Wholesale": True}
