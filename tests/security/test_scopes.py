"""A route that gathers facts from several areas shows a key only those that it could ask for directly."""

from campaigns.outgoing.models import Call, Endpoint, EventType
from campaigns.outgoing.scopes import areas_of
from crm.workspaces.models import ApiKey
from crm.workspaces.scopes import AREAS
from tests.shop import phone

SAID = "Where is my blue kurta?"


def limit_to(*scopes):
    ApiKey.objects.update(scopes=list(scopes))


def test_a_timeline_holds_only_the_kinds_that_the_key_may_read(shop, api):
    contact = shop.contact()
    api.ok("POST", "orders/", {"phone": phone(1), "external_id": "7", "total": "10.00", "currency": "INR"})
    shop.handset().text(SAID)
    shop.hear()
    for scope, more in [("messages:read", set()), ("orders:read", {"order"}), ("contacts:read", {"consent"})]:
        limit_to("messages:read", scope)
        entries = api.ok("GET", f"contacts/{contact.pk}/timeline/")["results"]
        assert {entry["kind"] for entry in entries} - {"list"} == {"inbound"} | more


def test_a_rules_dry_run_and_log_quote_people_only_to_a_key_that_may_read_them(shop, api):
    rule = {"name": "All", "when": {"type": "message"}, "then": [{"type": "send", "text": "Thank you."}]}
    route = f"rules/{api.ok('POST', 'rules/', rule)['id']}/"
    shop.handset().text(SAID)
    shop.work()
    for scopes, may_see in [([], False), (["contacts"], False), (["contacts", "messages", "orders"], True)]:
        limit_to(*(f"{area}:read" for area in ["automations", *scopes]))
        saved, unsaved = api.ok("GET", f"{route}dry-run/"), api.ok("POST", "rules/dry-run/", rule)
        assert saved["people"] == 1
        assert [SAID in str(each) for each in (saved, unsaved, api.ok("GET", f"{route}log/"))] == [may_see] * 3


def test_a_key_for_settings_can_neither_read_nor_divert_other_areas_events(shop, api):
    endpoint = Endpoint.objects.create(url="https://shop.example/hook", name="Shop", events=["message.received"])
    shop.handset().text(SAID)
    shop.work()
    route = f"webhook-endpoints/{endpoint.pk}/"
    for scopes, may_see in [(["messages:read"], True), ([], False)]:
        limit_to("settings:write", *scopes)
        shown = [api.ok("GET", each) for each in (f"{route}calls/", f"webhook-calls/{Call.objects.get().pk}/")]
        assert [SAID in str(each) for each in shown] == [may_see] * 2
    elsewhere = {"url": "https://elsewhere.example/"}
    for call in [("POST", "webhook-endpoints/", elsewhere), ("PATCH", route, elsewhere)]:
        assert api.call(*call).json()["error"]["code"] == "missing_scope"
    assert api.call("PATCH", route, {"events": ["consent.changed"]}).status_code == 403
    assert api.ok("PATCH", route, {"events": ["message.received", "number.held"], "is_on": False})["is_on"] is False


def test_every_kind_of_event_names_its_areas():
    assert set(areas_of(EventType)) <= AREAS.keys()
