from decimal import Decimal

from contacts.notes.writing import add_note
from contacts.orders.recording import record_order
from tests.shop import phone


def test_reach_and_the_timeline_say_why_somebody_gets_no_marketing(shop, api, actor, signed_in):
    contact = shop.contact(1, source="Till")
    shop.delivered_message()
    record_order("1", phone=phone(1), total=Decimal(5), currency="INR")
    shop.number.receive_text(phone(1), "STOP")
    shop.work()
    add_note(contact, "Rang them", actor)

    [reach] = api.ok("GET", f"contacts/{contact.pk}/reach/")["results"]
    answers = [(one["kind"], one["answer"], one["reason_code"]) for one in reach["answers"]]
    assert answers == [("marketing", "no", "opted_out"), ("utility", "yes", None), ("reply", "yes", None)]
    page = signed_in().get(f"/w/shop/messages/contact/{contact.pk}/reach/").text
    assert reach["answers"][0]["lasts"] in page
    assert "24 hours after their last message" in page

    entries, route = [], f"contacts/{contact.pk}/timeline/?page_size=3"
    while route:
        found = api.ok("GET", route)
        entries, route = entries + found["results"], (found["next"] or "").partition("/api/v1/")[2]
    assert {entry["kind"] for entry in entries} == {"list", "order", "delivery", "inbound", "consent", "note"}
    assert all(entry.keys() == {"kind", "at", entry["kind"]} for entry in entries)
    assert entries == api.ok("GET", f"contacts/{contact.pk}/timeline/")["results"]
    assert entries[0]["note"]["text"] == "Rang them"


def test_a_numbers_health_counts_todays_failures_and_its_campaigns_can_be_paused(shop, api, sandbox):
    shop.crowd(3)
    sandbox.recipient(phone(2)).fail_with = 131026
    shop.launch(name="Sale")
    shop.work()
    health = api.ok("GET", f"channels/{shop.channel.pk}/health/?days=2")
    today = health["days"][1]
    assert (health["sending"], health["incident"]) == ("open", None)
    assert (today["delivered"], today["errors"], today["campaigns"]) == (2, {"131026": 1}, ["Sale"])

    shop.contact(4)
    for route in (f"channels/{shop.channel.pk}", f"templates/{shop.template().pk}"):
        waiting = shop.launch()
        assert api.ok("POST", f"{route}/pause-campaigns/") == {"paused": 1}
        assert api.ok("GET", f"campaigns/{waiting.pk}/")["status"] == "paused"


def test_an_error_code_is_explained_whether_or_not_we_know_it(api):
    [capped] = api.ok("GET", "error-codes/?q=(%23131049) This message was not delivered")["results"]
    [strange] = api.ok("GET", "error-codes/?q=987654")["results"]
    assert (capped["code"], capped["known"], strange["known"]) == (131049, True, False)
    assert "24 hours" in capped["what_we_do"]
