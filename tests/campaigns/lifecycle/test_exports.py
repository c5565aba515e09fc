import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.lifecycle.exporting import exports
from campaigns.lifecycle.models import WorkspaceExport
from contacts.erasing import erase_contacts
from contacts.importing.imports import ListDetails, import_now
from contacts.models import Contact
from contacts.traces.scrubbing import ERASED_ROW
from crm.workspaces.audit import PRODUCT
from tests.shop import phone


@pytest.fixture
def export(api):
    for person in (1, 2):
        api.ok("POST", "contacts/", {"phone": phone(person)})
    return WorkspaceExport.objects.get(pk=api.ok("POST", "workspace-exports/")["id"])


def test_an_erased_person_does_not_live_on_in_an_export(export, api, monkeypatch, django_capture_on_commit_callbacks):
    def write_and_then_erase(destination):
        write(destination)
        erase_contacts(Contact.objects.filter(phone=phone(1)), PRODUCT)

    write, route = exports.write_export, f"workspace-exports/{export.pk}/"
    monkeypatch.setattr(exports, "write_export", write_and_then_erase)
    exports.make_exports()
    contacts = (
        zipfile.ZipFile(io.BytesIO(api.call("GET", f"{route}download/").getvalue())).read("contacts.csv").decode()
    )
    assert (phone(1) in contacts, phone(2) in contacts) == (False, True)

    with django_capture_on_commit_callbacks(execute=True):
        erase_contacts(Contact.objects.all(), PRODUCT)
    assert (api.ok("GET", route)["status"], export.file.size()) == ("removed", 0)
    assert "erased" in api.call("GET", f"{route}download/").text


def test_an_export_holds_no_rejected_row_about_somebody_just_erased(export, api):
    Contact.objects.filter(phone=phone(1)).update(name="Sample Person")
    rows = f"Name,Phone\nSample Person,12\nOther,{phone(3)}\nThird,{phone(4)}\n"
    assert import_now(io.BytesIO(rows.encode()), "list.csv", ListDetails("Counter"), PRODUCT).rejected == 1
    erase_contacts(Contact.objects.filter(phone=phone(1)), PRODUCT)
    exports.make_exports()
    with export.file.open() as file:
        problems = zipfile.ZipFile(file).read("tables/import_problems.jsonl").decode()
    assert ("Sample Person" in problems, ERASED_ROW in problems) == (False, True)


def test_an_export_that_keeps_breaking_fails_with_advice(export, api, monkeypatch):
    def fill_the_disk(destination):
        raise OSError("No space left on device")

    monkeypatch.setattr(exports, "write_export", fill_the_disk)
    assert api.ok("POST", "workspace-exports/")["id"] == str(export.pk)
    for _ in range(exports.MOST_TRIES + 1):
        exports.make_exports()
    export.refresh_from_db()
    assert (export.status, "free space" in export.note) == ("failed", True)


def test_an_export_is_kept_for_a_week(export):
    exports.make_exports()
    exports.expire(timezone.now() + timedelta(days=6))
    assert export.file.size()
    exports.expire(timezone.now() + timedelta(days=8))
    assert (WorkspaceExport.objects.get().status, export.file.size()) == ("removed", 0)
