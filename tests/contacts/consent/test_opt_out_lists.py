import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from contacts import consent, identity
from contacts.erasing import erase_contacts
from contacts.importing.imports import ListDetails, create_import, import_now
from contacts.models import ConsentRecord, Contact, Route, Standing
from contacts.opt_out_lists import running
from contacts.opt_out_lists.lists import confirm_list, upload_list
from contacts.opt_out_lists.models import OptOutList
from tests.contacts.importing.lists import EXPECTED, FILES, work_off
from tests.shop import phone, text_from

PAGE = "/w/shop/imports/opt-outs/"


def finish():
    while running.advance_lists():
        pass


def counted(content, actor, country=""):
    job = upload_list(io.BytesIO(content.encode() if isinstance(content, str) else content), "old.csv", country, actor)
    finish()
    job.refresh_from_db()
    return job


def opt_out(content, actor):
    confirm_list(counted(content, actor), actor)
    finish()


def test_the_old_vendors_list_first_and_contacts_later_they_stay_opted_out(actor):
    opt_out("98000 00001\n98000 00002\n", actor)
    assert not Contact.objects.exists()
    customers = f"Phone\n{phone(1)}\n{phone(3)}\n".encode()
    import_now(io.BytesIO(customers), "all.csv", ListDetails("All", opt_in_source="Till"), actor)
    assert {each.phone: each.marketing for each in Contact.objects.all()} == {
        phone(1): "opted_out",
        phone(3): "opted_in",
    }


@pytest.mark.parametrize("deleted", [False, True])
def test_an_opted_out_number_imported_as_opted_in_stays_out_and_the_preview_says_so(shop, actor, deleted):
    shop.tell(messages=[text_from(1, "STOP")])
    if deleted:
        erase_contacts(Contact.objects.all(), actor)
    content, details = f"Phone,WhatsApp opt-in\n{phone(1)},yes\n".encode(), ListDetails("All", opt_in_source="Till")
    preview = create_import(io.BytesIO(content), "all.csv", details, actor, preview=True)
    work_off()
    preview.refresh_from_db()
    import_now(io.BytesIO(content), "all.csv", details, actor)
    assert (preview.opted_out, preview.can_receive, Contact.objects.get().marketing) == (1, 0, "opted_out")


@pytest.mark.parametrize("size", [1, 1000])
def test_the_page_counts_first_then_stops_queued_messages(shop, actor, signed_in, monkeypatch, size):
    monkeypatch.setattr(running, "ROWS_PER_CHECK", size)
    monkeypatch.setattr(running, "NUMBERS_PER_STEP", size)
    shop.contact(1)
    consent.staff_opt_out(shop.contact(2), actor)
    queued, browser = shop.message(), signed_in("marketer")
    pasted = f"Name,Phone\nA,{phone(1)}\nB,{phone(2)}\nC,{phone(3)} / {phone(4)}\nD,98000 00001\nE,9.8E+9\n"
    page = browser.post(PAGE, {"pasted": pasted, "country": "IN"}).url
    finish()
    job = OptOutList.objects.get()
    assert (job.numbers, job.contacts, job.already_opted_out, job.duplicates, job.rejected) == (4, 1, 1, 1, 1)
    assert "Opt out 4 numbers" in browser.get(page).content.decode()
    assert (Standing.objects.count(), job.folder.exists()) == (1, False)
    assert b"E,9.8E+9" in b"".join(browser.get(page + "rejected.csv"))

    browser.post(page + "confirm/")
    finish()
    shop.work()
    queued.refresh_from_db()
    assert (queued.status, queued.verdict["code"], shop.sent_to) == ("suppressed", "opted_out", [])
    assert sorted(Standing.objects.values_list("opt_out_route", flat=True)) == ["list", "list", "list", "staff"]
    assert consent.ledger_at(phone(3)).get().evidence == "Pasted text, row 4"


def test_the_api_uploads_confirms_once_and_cannot_then_discard(api):
    route = "opt-out-lists/{id}/".format(
        **api.post("/api/v1/opt-out-lists/", {"file": SimpleUploadedFile("a.csv", b"9800000001\n123\n")}).json()
    )
    assert api.call("POST", route + "confirm/").status_code == 400
    finish()
    shown = api.ok("GET", route)
    assert (shown["status"], shown["numbers"], [each["row"] for each in shown["rejected"]]) == ("preview", 1, [2])
    for _ in range(2):
        api.ok("POST", route + "confirm/")
        finish()
    assert (api.ok("GET", route)["status"], ConsentRecord.objects.count()) == ("done", 1)
    assert api.call("DELETE", route).status_code == 400


def test_a_row_that_says_yes_is_reported_and_not_opted_out(actor):
    job = counted(f"Phone,WhatsApp opt-in\n{phone(1)},yes\n{phone(2)},no\n{phone(3)},\n", actor)
    assert (job.numbers, job.rejections.get().cause) == (2, "says_yes")


def test_a_list_reaches_a_person_by_an_earlier_number_and_firms_up_a_131050(shop, actor):
    identity.readdress(contact := shop.contact(1), phone(2))
    consent.opt_out(contact.digest, route=Route.META_ERROR, at=timezone.now())
    opt_out(phone(1), actor)
    assert list(Standing.objects.values_list("opt_out_route", flat=True)) == ["list", "list"]


def test_a_start_after_the_list_was_confirmed_wins(shop, actor, clock):
    confirm_list(counted(phone(1), actor), actor)
    clock.shift(5)
    shop.tell(messages=[text_from(1, "START")])
    finish()
    assert Contact.objects.get().marketing == "opted_in"


@pytest.mark.parametrize("name", ["excel-numbers.xlsx", "android-2.1.vcf", "no-header.csv"])
def test_it_reads_the_importers_kinds_of_file(actor, name):
    expected = next(each for each in EXPECTED if each["file"] == name)
    job = counted((FILES / name).read_bytes(), actor, expected["default_country"])
    phones = {contact["phone"] for contact in expected["contacts"]}
    assert phones
    assert set(map(identity.digest_of, phones)) <= set(job.listed.values_list("digest", flat=True))


@pytest.mark.parametrize(("content", "says"), [("", "empty"), ("Name,City\nAsha,Pune\n", "No column holds")])
def test_a_file_without_numbers_fails_with_its_cause_and_is_not_kept(actor, content, says):
    job = counted(content, actor)
    assert (job.stage, says in job.error, job.folder.exists()) == ("failed", True, False)


def test_a_list_shows_its_progress_and_is_listed(actor, signed_in):
    job, browser = upload_list(io.BytesIO(b"9800000001"), "old.csv", "", actor), signed_in("marketer")
    assert b"Reading the file" in browser.get(f"{PAGE}{job.pk}/").content
    assert b"old.csv" in browser.get(PAGE).content
