import io

import pytest

from contacts.fields import changing, field_choices, rewriting
from contacts.importing.imports import ListDetails, import_now
from contacts.models import Contact, FieldDefinition, FieldType
from crm.errors import Refusal
from tests.shop import phone


def values(key):
    return [fields.get(key) for fields in Contact.objects.order_by("pk").values_list("fields", flat=True)]


@pytest.mark.parametrize(
    ("kind", "given", "stored"),
    [
        ("number", "12", 12),
        ("number", 12.5, 12.5),
        ("number", "12.50", "12.50"),
        ("date", " 2026-02-28", "2026-02-28"),
        ("date", "2026-02-28T10:00:00Z", "2026-02-28T10:00:00+00:00"),
        ("boolean", "Yes", True),
        ("boolean", 0, False),
        ("text", 12, "12"),
    ],
)
def test_the_api_converts_a_value_to_its_fields_type(api, actor, kind, given, stored):
    changing.add_field("It", FieldType(kind), actor)
    assert api.ok("POST", "contacts/", {"phone": phone(1), "fields": {"it": given}})["fields"] == {"It": stored}


@pytest.mark.parametrize(
    ("kind", "given", "advice"),
    [
        ("number", "1,200", "12.5"),
        ("number", True, "12.5"),
        ("number", "NaN", "12.5"),
        ("date", "2026-02-30", "2026-12-31"),
        ("date", "03/04/2026", "2026-12-31"),
        ("boolean", "maybe", "true or false"),
        ("text", ["a"], "text"),
    ],
)
def test_a_value_of_another_type_is_refused_and_nothing_is_saved(api, actor, kind, given, advice):
    changing.add_field("It", FieldType(kind), actor)
    response = api.call("POST", "contacts/", {"phone": phone(1), "fields": {"New": 1, "It": given}})
    assert (response.status_code, Contact.objects.count(), FieldDefinition.objects.count()) == (400, 0, 1)
    assert advice in response.text


def test_a_new_field_takes_the_type_of_its_first_value(shop):
    shop.contact(fields={"born": "1990-05-01", "pin": "411001", "size": 8, "vip": False})
    types = dict(FieldDefinition.objects.values_list("key", "type"))
    assert types == {"born": "date", "pin": "text", "size": "number", "vip": "boolean"}


def test_a_renamed_field_answers_to_both_names(shop, signed_in, actor):
    shop.contact(1, fields={"cty": "Pune"})
    browser = signed_in("marketer")
    browser.post(f"/w/shop/contacts/fields/{FieldDefinition.objects.get().pk}/", {"name": "City"})
    shop.contact(2, fields={"cty": "Kochi"})
    import_now(io.BytesIO(f"Phone,CITY\n{phone(3)},Goa".encode()), "list.csv", ListDetails("Fair"), actor)
    assert (values("cty"), field_choices()["cty"]) == (["Pune", "Kochi", "Goa"], "City")
    assert "Choose another" in browser.post("/w/shop/contacts/fields/", {"name": "city", "type": "text"}).text


def test_retyping_says_what_would_be_lost_and_loses_no_more(shop, signed_in):
    for number, day in enumerate(["2026-01-05", "25/12/2026", "03/04/2026", "soon", "soon"]):
        shop.contact(number + 1, fields={"Visit": "x"})
        shop.contact(number + 1, fields={"Visit": day})
    browser, address = signed_in("admin"), f"/w/shop/contacts/fields/{FieldDefinition.objects.get().pk}/"
    assert "2 values would convert, and 3 would not" in browser.get(address, {"type": "date"}).text
    browser.post(f"{address}retype/", {"type": "date", "may_lose": 2})
    assert FieldDefinition.objects.get().type == "text"
    browser.post(f"{address}retype/", {"type": "date", "may_lose": 3})
    assert values("Visit") == ["2026-01-05", "2026-12-25", None, None, None]


def test_a_field_with_many_values_is_deleted_in_steps(shop, actor, monkeypatch):
    monkeypatch.setattr(rewriting, "CONTACTS_PER_STEP", 2)
    for number in range(1, 6):
        shop.contact(number, fields={"City": "Pune", "Size": number})
    changing.delete_field(FieldDefinition.objects.get(key="City"), actor)
    assert (values("City").count("Pune"), "City" in field_choices()) == (3, False)
    with pytest.raises(Refusal, match="being deleted"):
        shop.contact(1, fields={"City": "Goa"})
    while rewriting.advance_rewrites():
        pass
    assert (values("City"), values("Size")) == ([None] * 5, [1, 2, 3, 4, 5])
    assert FieldDefinition.objects.get().key == "Size"


def test_editing_offers_the_right_inputs_and_changes_only_what_was_changed(shop, signed_in):
    stored = {"Seen": "2026-01-05T10:30:00", "Spent": 12.5, "VIP": True, "City": "Pune", "Address": "1 Lane\nPune"}
    contact = shop.contact(tags=["Mumbai, West"], fields=stored)
    browser, address = signed_in("agent"), f"/w/shop/contacts/{contact.pk}/edit/"
    page = browser.get(address)
    assert all(part in page.text for part in ['type="date"', 'type="number"', "<select", "<textarea"])
    form = {field.name: str(field.value() or "").replace("\n", "\r\n") for field in page.context["form"]}
    name_of = {field.key: f"field_{field.pk}" for field in FieldDefinition.objects.all()}
    browser.post(address, form | {name_of["City"]: "", name_of["VIP"]: "no", "tags": form["tags"] + ", new"})
    contact.refresh_from_db()
    del stored["City"]
    assert (contact.fields, contact.tags) == (stored | {"VIP": False}, ["Mumbai, West", "new"])
    assert "written as 2026-12-31" in browser.post(address, form | {name_of["Seen"]: "soon"}).text
