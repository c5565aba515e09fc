import pytest

from contacts.models import ConsentRecord, Contact, FieldDefinition

MIRA = {"phone": "+919876543210"}
AGREED = {"opt_in": {"source": "Checkout", "at": "2026-01-05T10:00:00Z", "evidence": "Order 2041"}}


def test_an_upsert_adds_tags_merges_fields_and_never_erases(api):
    first = api.call(
        "POST", "contacts/", MIRA | {"name": "Mira", "tags": ["vip"], "fields": {"City": "Pune", "size": 8}}
    )
    again = api.call(
        "POST",
        "contacts/",
        {"phone": "098765-43210", "name": "", "tags": ["new"], "fields": {"city": "Goa", "size": None}},
    )
    assert (first.status_code, again.status_code, again.json()["id"]) == (201, 200, first.json()["id"])
    assert [again.json()[key] for key in ("name", "tags", "fields")] == [
        "Mira",
        ["vip", "new"],
        {"City": "Goa", "size": 8},
    ]
    assert dict(FieldDefinition.objects.values_list("key", "type")) == {"City": "text", "size": "number"}


def test_an_opt_in_is_recorded_once_with_its_evidence_and_never_weakened(api):
    assert api.ok("POST", "contacts/", MIRA)["marketing"] == "none"
    api.ok("POST", "contacts/", MIRA | AGREED), api.ok("POST", "contacts/", MIRA | AGREED)
    assert list(ConsentRecord.objects.values_list("route", "evidence", "recorded_by")) == [
        ("api", "Order 2041", "API key “tests”")
    ]
    contact = api.ok("POST", "contacts/", MIRA | {"opt_in": {"source": "Somebody's word"}})
    assert (contact["marketing"], contact["opt_in"]["source"]) == ("opted_in", "Checkout")


def test_an_opt_out_survives_an_upsert_and_deleting_the_contact(api):
    contact = api.ok("POST", "contacts/", MIRA | AGREED)
    api.ok("POST", f"contacts/{contact['id']}/opt-out/")
    assert api.ok("POST", "contacts/", MIRA | AGREED)["marketing"] == "opted_out"
    assert api.call("DELETE", f"contacts/{contact['id']}/").status_code == 204
    assert not ConsentRecord.objects.exclude(evidence="").exists()
    assert api.ok("POST", "contacts/", MIRA | AGREED)["marketing"] == "opted_out"


@pytest.mark.parametrize("written", ["%2B5541998765432", "+5541998765432", "%2B554198765432"])
def test_a_contact_is_found_however_the_number_is_written(api, written):
    api.ok("POST", "contacts/", {"phone": "+55 41 9876-5432"}), api.ok("POST", "contacts/", MIRA)
    assert [row["phone"] for row in api.ok("GET", f"contacts/?phone={written}")["results"]] == ["+5541998765432"]


def test_an_unknown_or_impossible_number_finds_nobody(api):
    api.ok("POST", "contacts/", MIRA)
    assert [api.ok("GET", f"contacts/?phone={text}")["results"] for text in ("9876543211", "abc")] == [[], []]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"phone": "9.19876E+11"}, "phone"),
        ({}, "phone"),
        (MIRA | {"name": "x" * 201}, "name"),
        (MIRA | {"fields": {"basket": [1]}}, "fields"),
        (MIRA | {"fields": {" ": "x"}}, "fields"),
        (MIRA | {"tags": [str(number) for number in range(201)]}, "tags"),
        (MIRA | {"opt_in": {"at": "2026-01-05T10:00:00Z"}}, "opt_in.source"),
    ],
)
def test_bad_input_names_its_field_and_stores_nothing(api, body, field):
    response = api.call("POST", "contacts/", body)
    assert (response.status_code, list(response.json()["error"]["fields"])) == (400, [field])
    assert not Contact.objects.exists()
