import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from contacts.importing import limits
from contacts.models import Contact
from crm.workspaces.models import Workspace
from tests.conftest import ApiClient
from tests.contacts.importing.lists import EXPECTED, FILES, work_off

MARKETING = {"yes": "opted_in", "no": "none", None: "none"}


def post(api, content, **form):
    return api.post("/api/v1/imports/", {"file": SimpleUploadedFile("list.csv", content), "source": "Counter"} | form)


def imported(api, content, **form):
    response = post(api, content, **form)
    assert (response.status_code, response.json()["status"]) == (201, "pending")
    work_off()
    return api.ok("GET", f"imports/{response.json()['id']}/")


@pytest.mark.parametrize("expected", [e for e in EXPECTED if not e["file_error"]], ids=lambda e: e["file"])
def test_each_sample_file_imports_as_expected(api, expected):
    job = imported(api, (FILES / expected["file"]).read_bytes(), country=expected["default_country"])

    assert (job["status"], job["error"], job["updated"]) == ("done", None, 0)
    assert job["created"] == len(expected["contacts"] + expected["review"])
    assert [(r["row"], r["value"]) for r in job["rejected"]] == [(r["row"], r["value"]) for r in expected["rejected"]]
    for person in expected["contacts"]:
        contact = Contact.objects.get(phone=person["phone"])
        assert (contact.name, contact.tags) == (person["name"] or "", person.get("tags", []))
        assert contact.marketing == MARKETING[person.get("consent", {}).get("whatsapp")]
        assert set(person.get("fields", {})) <= set(contact.fields)


def test_an_ambiguous_date_order_is_a_warning_that_states_the_order(api):
    (warning,) = imported(api, b"Phone,Seen\n9876543210,03/04/2026\n")["warnings"]
    assert (warning["row"], warning["value"], warning["cause"]) == (2, "03/04/2026", "ambiguous_date")
    assert "day first" in warning["message"]


@pytest.mark.parametrize(
    ("content", "words"), [(b"", "empty"), (b"\x89PNG", "not a list"), (b"Name\nAsha\n", "No column holds phone")]
)
def test_a_file_that_cannot_be_read_fails_with_the_cause(api, content, words):
    job = imported(api, content)
    assert (job["status"], job["created"]) == ("failed", 0)
    assert words in job["error"]


@pytest.mark.parametrize("form", [{"country": "India"}, {"source": ""}, {"source": "x" * 201}, {"file": "text"}])
def test_a_bad_request_names_its_field(api, form):
    response = post(api, b"9876543210", **form)
    assert (response.status_code, list(response.json()["error"]["fields"])) == (400, list(form))


def test_an_oversized_upload_is_refused_at_once(api, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5)
    assert "larger than" in post(api, b"9876543210").json()["error"]["message"]
    assert api.ok("GET", "imports/")["results"] == []


def test_a_thousand_rejections_are_listed_and_the_file_has_them_all(api):
    job = imported(api, b"Name,Phone\n" + b"Asha,12345\n" * 1001)

    assert (len(job["rejected"]), job["rejected_count"]) == (1000, 1001)
    assert len(api.call("GET", f"imports/{job['id']}/rejected/").getvalue().splitlines()) == 1002


@pytest.mark.parametrize("header", [b"Name,Phone\n", b""])
def test_the_rejected_rows_cannot_run_as_formulas_and_import_once_corrected(api, header):
    job = imported(api, header + b"Ravi,9812345678\n=Asha(),98765\n")

    file = api.call("GET", f"imports/{job['id']}/rejected/").getvalue()
    assert b",'=Asha()," in file

    imported(api, file.replace(b"98765", b"9876543210"))
    assert Contact.objects.values_list("name", "fields").get(phone="+919876543210") == ("=Asha()", {})


def test_a_no_in_a_list_without_headings_still_counts_once_its_rejected_row_is_corrected(api):
    job = imported(api, b"Ravi,9812345678,yes\nAsha,98765,no\n")
    file = api.call("GET", f"imports/{job['id']}/rejected/").getvalue()

    imported(api, file.replace(b"98765", b"9876543210"), opt_in_source="At the till")
    assert Contact.objects.get(name="Asha").marketing == "none"


def test_times_in_an_export_that_cannot_be_stored_as_they_are_break_nothing(api):
    Workspace.objects.update(timezone="America/Lima")
    rows = "9876543210,opted_in,Till,0001-01-01,0001-01-01\n9812345678,opted_in,Till,2026-01-02T00:00:00+23:00,\n"
    imported(api, f"phone,marketing,opt_in_source,opted_in_at,opted_out_at\n{rows}".encode())
    times = [contact["opt_in"]["at"] for contact in api.ok("GET", "contacts/")["results"]]
    assert times == ["2025-12-31T20:00:00-05:00", None]
    assert {contact.marketing for contact in Contact.objects.all()} == {"opted_in"}


def test_an_import_can_be_undone_but_not_by_another_workspace(api, other_workspace):
    address = f"imports/{imported(api, b'9876543210')['id']}/"
    rival = ApiClient(other_workspace)
    calls = [("GET", address), ("GET", f"{address}rejected/"), ("POST", f"{address}undo/")]
    assert [rival.call(*call).status_code for call in calls] == [404] * 3
    assert rival.ok("GET", "imports/")["results"] == []

    api.ok("POST", f"{address}undo/")
    work_off()
    assert (api.ok("GET", address)["stage"], Contact.objects.count()) == ("undone", 0)
