import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from campaigns.segments import saving
from campaigns.segments.models import Segment
from contacts.models import Contact
from tests.campaigns.segments.definitions import VIP, group, when
from tests.shop import phone


def test_a_refused_segment_comes_back_as_it_was_typed(workspace, signed_in):
    typed = {"name": "Mine", "n.match": "any"}
    typed |= {"n.1.subject": "tag:", "n.1.drawn_for": "tag:", "n.1.kind": "tag", "n.1.value": "kep\x00t"}
    typed |= {"n.2.subject": "read:", "n.2.drawn_for": "read:", "n.2.kind": "days", "n.2.value": "-4"}
    text = signed_in("marketer").post("/w/shop/segments/new/", typed).text
    assert "Condition 2: Give a number of days" in text
    assert all(part in text for part in ('value="Mine"', 'value="kept"', 'value="-4"', 'value="any" selected'))


def test_a_whole_segment_is_exported_and_changed_in_bulk(shop, actor, signed_in):
    shop.contact(1, tags=["vip"]), shop.contact(2)
    address = f"/w/shop/segments/{saving.create_segment(actor, name='VIPs', definition=VIP).pk}/"
    marketer = signed_in("marketer")
    exported = marketer.get(f"{address}export/").getvalue().decode()
    assert (phone(1)[1:] in exported, phone(2)[1:] in exported) == (True, False)
    marketer.post(f"{address}bulk/?bulk_action=add_tag&bulk_tag=gift", {"shown": 1})
    assert [contact.tags for contact in Contact.objects.order_by("pk")] == [["vip", "gift"], []]


@pytest.mark.django_db(transaction=True)
def test_a_segment_is_built_with_a_live_count_then_edited_and_used(shop, page, live_server, signed_in):
    def condition(place):
        return page.get_by_role("group", name=f"Condition {place}", exact=True)

    shop.contact(1, name="Mira", tags=["vip"], fields={"City": "Pune"})
    shop.contact(2, name="Ravi", tags=["vip"], fields={"Size": 9}, opted_in=False)
    shop.contact(3, name="Asha", tags=["vip"])
    cookies = signed_in("marketer").cookies.items()
    page.context.add_cookies([{"name": name, "value": c.value, "url": live_server.url} for name, c in cookies])
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{live_server.url}/w/shop/segments/new/")
    count = page.locator("#matches")
    page.get_by_label("Segment name").fill("Best")
    condition(1).get_by_label("Value").fill("vip")
    expect(count).to_contain_text("3 people match")

    page.get_by_role("button", name="Add a group").press("Enter")
    expect(page.get_by_label("How many must match in group 2")).to_be_focused()
    condition(2.1).get_by_label("About").select_option("city:")
    expect(condition(2.1).get_by_label("Question")).to_have_value("is")
    condition(2.1).get_by_label("Value").fill("pune")
    expect(count).to_contain_text("1 person matches")

    page.get_by_role("button", name="Add a condition to group 2").press("Enter")
    expect(condition(2.2).get_by_label("About")).to_be_focused()
    condition(2.2).get_by_label("About").select_option(label="Size")
    condition(2.2).get_by_label("Question").select_option(label="is known")
    expect(condition(2.2).get_by_label("Value")).to_have_count(0)
    expect(count).to_contain_text("2 people match")
    expect(count).to_contain_text("1 of them has opted in")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("button", name="Save the segment").click()
    expect(page.get_by_text("City is “pune”")).to_be_visible()
    page.get_by_role("link", name="Edit").click()
    page.get_by_role("button", name="Remove condition 2.1").press("Enter")
    expect(count).to_contain_text("1 person matches")
    expect(page.get_by_role("button", name="Add a condition to group 2")).to_be_focused()
    condition(1).get_by_label("Value").press("Enter")
    expect(page.get_by_role("link", name="Ravi")).to_be_visible()
    segment = Segment.objects.get(name="Best")
    sized = group("any", when("number_field", "is_set", of="Size"))
    assert segment.definition == group("all", when("tag", "has", "vip"), sized)

    page.get_by_role("link", name="Make a campaign").click()
    page.get_by_label("Campaign name").fill("Thanks")
    page.get_by_role("button", name="Next: the message").click()
    expect(page.get_by_role("heading", name="Thanks")).to_be_visible()
    assert Campaign.objects.get().audience == {"segment": str(segment.pk)}
