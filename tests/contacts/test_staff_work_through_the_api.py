"""What staff do on the contact pages, done through REST."""

import io
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from contacts.models import Contact
from tests.contacts.importing.lists import work_off
from tests.shop import phone


def ids(api, route):
    return {int(row["id"]) for row in api.ok("GET", route)["results"]}


def test_an_edit_changes_only_the_keys_given_and_a_move_keeps_the_old_number(shop, api):
    route = f"contacts/{shop.contact(1, name='Asha', tags=['a'], fields={'City': 'Pune', 'Size': 'M'}).pk}/"
    edited = api.ok("PATCH", route, {"tags": ["b"], "fields": {"city": None}})
    assert (edited["name"], edited["tags"], edited["fields"]) == ("Asha", ["b"], {"Size": "M"})

    assert api.ok("PATCH", route, {"phone": phone(2), "was_mistyped": False})["phone"] == phone(2)
    assert api.ok("GET", f"{route}other-numbers/")["results"] == [{"phone": phone(1)}]
    api.ok("POST", f"{route}forget-number/", {"phone": phone(1)})
    assert api.ok("GET", f"{route}other-numbers/")["results"] == []

    assert api.ok("POST", f"{route}retire/")["retired_at"]
    assert api.ok("POST", f"{route}bring-back/")["retired_at"] is None
    assert api.ok("POST", f"{route}test-number/", {"is_test_number": True})["is_test_number"]
    note = api.ok("POST", "notes/", {"contact": edited["id"], "text": "Prefers mornings"})
    assert api.ok("GET", f"notes/?contact={edited['id']}")["results"] == [note]
    api.ok("DELETE", f"notes/{note['id']}/")
    assert not ids(api, "notes/")


def test_a_field_loses_no_value_without_leave(shop, api):
    route = f"fields/{api.ok('POST', 'fields/', {'name': 'Age', 'type': 'text'})['id']}/"
    for number, age in enumerate(["41", "young"]):
        shop.contact(number, fields={"Age": age})
    assert api.ok("GET", f"{route}retyping/?type=number") == {"converted": 1, "lost": 1, "examples": ["young"]}
    assert api.call("POST", f"{route}retype/", {"type": "number"}).status_code == 400
    assert api.ok("POST", f"{route}retype/", {"type": "number", "may_lose": 1})["type"] == "number"
    renamed = api.ok("PATCH", route, {"name": "Years"})
    assert (renamed["key"], renamed["name"]) == ("Age", "Years")
    api.ok("DELETE", route)
    assert [contact.fields for contact in Contact.objects.all()] == [{}, {}]


def test_a_bulk_action_touches_just_those_chosen_and_retiring_can_be_undone(shop, api):
    vip, stranger = shop.contact(1, tags=["vip"], source="Till"), shop.contact(2, opted_in=False)
    definition = {"match": "all", "conditions": [{"type": "tag", "op": "has", "value": "vip"}]}
    segment = api.ok("POST", "segments/", {"name": "VIPs", "definition": definition})["id"]
    [source] = ids(api, "sources/")
    assert ids(api, f"segments/{segment}/contacts/") == ids(api, f"sources/{source}/contacts/") == {vip.pk}
    assert ids(api, "cleaning/contacts/?queue=no-opt-in") == {stranger.pk}
    assert {one["queue"] for one in api.ok("GET", "cleaning/queues/")["results"] if one["count"]} == {"no-opt-in"}

    for who in ({"ids": [str(vip.pk)]}, {"filter": {"tag": "vip"}}, {"segment": segment}):
        found = api.ok("POST", "bulk-actions/preview/", {"who": who})
        assert (found["count"], found["sample"][0]["phone"]) == (1, phone(1))
    too_many = api.call("POST", "bulk-actions/", {"action": "delete", "who": {"everyone": True}, "expected": 1})
    assert too_many.json()["error"]["code"] == "count_grew"

    job = api.ok("POST", "bulk-actions/", {"action": "retire", "who": {"cleaning": {"queue": "no-opt-in"}}})
    assert (job["stage"], ids(api, "contacts/?marketing=retired")) == ("done", {stranger.pk})
    assert api.ok("POST", f"bulk-actions/{job['id']}/undo/")["restored"] == 1


def test_a_mistaken_choice_of_contacts_never_means_everyone(shop, api):
    shop.contact(1, opted_in=False)
    filters = [{}, {"tga": "x"}, {"tag": " "}, {"tag": None}, {"grade": "x"}, {"changed_since": "soon"}]
    others = [{}, {"ids": []}, {"everyone": False}, {"segment": None}, {"everyone": True, "ids": []}]
    others += [{"cleaning": {"queue": "no-opt-in", "list": "1"}}]
    for who in [*({"filter": one} for one in filters), *others]:
        assert api.call("POST", "bulk-actions/", {"action": "delete", "who": who}).status_code == 400, who
    assert Contact.objects.exists()


def test_a_doubt_is_lifted_only_by_somebody_who_has_read_it(shop, api):
    contact = shop.contact(1)
    shop.number.receive_text(phone(1), "too many messages")
    shop.work()
    [doubt] = api.ok("GET", "cleaning/doubts/")["results"]
    [reply] = doubt["replies"]
    assert "too many messages" in reply["evidence"]
    decision = {"contacts": [doubt["contact"]["id"]], "is_opt_out": False}
    for seen, decided in [(0, 0), (reply["id"], 1)]:
        assert api.ok("POST", "cleaning/decide-doubts/", decision | {"seen_through": seen})["decided"] == decided
    assert not api.ok("GET", f"contacts/{contact.pk}/")["opt_out_review"]


def test_two_who_are_marked_distinct_are_not_suggested_again(shop, api):
    for number in (1, 2):
        shop.contact(number, fields={"Email": "home@example.com"})
    [pair] = api.ok("GET", "cleaning/duplicates/")["results"]
    api.ok("POST", "cleaning/mark-distinct/", {"one": pair["keep"]["id"], "other": pair["spare"]["id"]})
    assert api.ok("GET", "cleaning/duplicates/")["results"] == []


def test_an_import_waits_in_preview_and_takes_a_corrected_column(api):
    file = io.BytesIO(f"Phone,Shelf\n{phone(1)},gold".encode())
    file.name = "list.csv"
    job = api.post("/api/v1/imports/", {"file": file, "source": "Till", "preview": "true"}).json()
    route = f"imports/{job['id']}/"
    work_off()
    assert [column["use"] for column in api.ok("GET", f"{route}preview/")["columns"]] == ["phone", "field"]
    assert "0 to 1" in api.call("POST", f"{route}revise/", {"columns": [{"index": 2}]}).text
    api.ok("POST", f"{route}revise/", {"columns": [{"index": 1, "use": "tags"}]})
    work_off()
    assert api.ok("GET", f"{route}preview/")["people"][0]["tags"] == ["gold"]
    assert not Contact.objects.exists()
    api.ok("POST", f"{route}accept/")
    work_off()
    assert Contact.objects.get().tags == ["gold"]
    assert api.call("DELETE", route).status_code == 400


def test_a_sign_up_form_opens_and_closes_and_consent_settings_change_one_at_a_time(shop, api, client):
    form = api.ok("POST", "sign-up-forms/", {"name": "Counter", "channel": shop.channel.pk})
    assert form["wording"] in client.get("/sign-up/" + form["url"].partition("/sign-up/")[2]).text
    assert api.ok("PATCH", f"sign-up-forms/{form['id']}/", {"is_open": False}) == form | {"is_open": False}

    api.ok("PATCH", "consent-settings/", {"opt_out_keywords": ["basta ya"]})
    changed = api.ok("PATCH", "consent-settings/", {"lapse_days": 30})
    assert (changed["opt_out_keywords"], changed["lapse_days"]) == (["basta ya"], 30)


@pytest.mark.parametrize("route", ["orders/", "checkouts/"])
def test_a_sync_gets_the_orders_and_checkouts_that_changed(api, clock, route):
    for name in "ab":
        api.ok("POST", route, {"external_id": name, "phone": phone(1), "total": 5, "currency": "INR"})
    clock.shift(timedelta(minutes=1))
    api.ok("POST", route, {"external_id": "a", "total": 6})
    changed = api.ok("GET", f"{route}?changed_since={quote(timezone.now().isoformat())}")["results"]
    assert [row["external_id"] for row in changed] == ["a"]
