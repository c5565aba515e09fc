from datetime import timedelta

from deliveries.inbox import handling
from tests.crm.media.examples import PNG, stored
from tests.shop import phone


def test_a_conversation_is_found_answered_noted_assigned_and_closed(desk, api):
    (found,) = api.ok("GET", f"conversations/?folder=unread&search=kurta&phone=%2B{phone(1)[1:]}")["results"]
    assert (found["name"], found["unread"], found["assignee"]) == ("Asha Rao", 1, None)
    assert found["window_closes_at"].startswith("2027-03-02")
    assert not api.ok("GET", "conversations/?phone=nobody")["results"]
    route = f"conversations/{found['id']}/"

    photo = {"text": "Look", "file": str(stored().pk)}
    for _ in range(2):
        api.ok("POST", f"{route}reply/", photo, **{"Idempotency-Key": "a"})
    desk.work()
    api.ok("POST", f"{route}notes/", {"text": "Sent a photo"})
    desk.clock.shift(timedelta(seconds=1))
    desk.phone.location(18.5, 73.9)
    desk.work()
    entries, page = [], {"next": f"/api/v1/{route}thread/?page_size=1"}
    while page["next"]:
        page = api.get(page["next"]).json()
        entries += page["results"]
    assert [(each["direction"], each["type"]) for each in entries] == [
        *(("inbound", "location"), ("note", "note"), ("outbound", "image"), ("inbound", "text"))
    ]
    assert entries[0]["place"]["latitude"] == 18.5
    assert entries[2]["delivery"]["status"] == "delivered"
    assert api.get(f"/api/v1/files/{entries[2]['file']['id']}/content/").getvalue() == PNG

    handling.offer_draft(desk.conversation, "Thanks")
    assert api.call("PATCH", route, {"assignee": "nobody@shop.example", "closed": True}).status_code == 400
    changed = api.ok("PATCH", route, {"assignee": "agent@shop.example", "read": True, "discard_draft": True})
    assert (changed["assignee"], changed["unread"], changed["draft"]) == ("agent@shop.example", 0, "")
    assert not changed["closed"] and api.ok("PATCH", route, {"closed": True})["closed"]
    assert api.ok("PATCH", route, {"assignee": None})["assignee"] is None


def test_somebody_who_never_wrote_can_be_sent_only_a_template(shop, api):
    begun = api.ok("POST", "conversations/", {"channel": shop.channel.pk, "contact": shop.contact(1).pk})
    route = f"conversations/{begun['id']}/reply/"
    assert api.call("POST", route, {"text": "Hello"}).json()["error"]["code"] == "window_closed"
    template = {"template": shop.template("hello_world").pk}
    assert api.call("POST", route, template | {"text": "Hello"}).status_code == 400
    assert api.ok("POST", route, template)["status"] == "queued"


def test_saved_replies_are_made_changed_and_deleted(api):
    made = api.ok("POST", "saved-replies/", {"title": "Hours", "text": "10 to 6"})
    route = f"saved-replies/{made['id']}/"
    assert api.ok("PATCH", route, {"text": "10 to 7"}) == made | {"text": "10 to 7"}
    assert "title" in api.call("PATCH", route, {"title": "x" * 81}).json()["error"]["fields"]
    api.ok("DELETE", route)
    assert not api.ok("GET", "saved-replies/")["results"]
