import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from contacts.importing.models import Import, Stage
from contacts.models import Contact
from tests.contacts.importing.lists import work_off

NEW = "/w/shop/imports/new/"
LIST = {"source": "Counter", "country": "IN", "agreed": "some"}


@pytest.fixture
def marketer(signed_in):
    return signed_in("marketer")


def preview(browser, text):
    address = browser.post(NEW, LIST | {"pasted": text}).url
    work_off()
    return address


def submit(browser, address, **changes):
    form = browser.get(address).context["form"]
    browser.post(address, {field.name: field.value() for field in form} | changes)
    work_off()
    return browser.get(address).text


def test_an_upload_goes_through_progress_and_a_preview_to_its_result(marketer):
    file = SimpleUploadedFile("May fair.csv", b"Name,Phone\n<b>Asha</b>,9876543210\nRavi,<i>12</i>\n")
    address = marketer.post(NEW, {"file": file, "country": "IN", "agreed": "all", "opt_in_source": "Stall"}).url
    assert "Reading the file" in marketer.get(address).text

    work_off()
    assert marketer.get(f"{address}progress/").headers["HX-Refresh"] == "true"
    page = marketer.get(address).text
    assert "Import 1 contact<" in page and "&lt;b&gt;Asha" in page and "&lt;i&gt;12" in page
    assert not Contact.objects.exists()

    assert "1 contact imported" in submit(marketer, address, accept="")
    assert Contact.objects.get().opt_in_source == "Stall"
    assert "May fair" in marketer.get("/w/shop/imports/").text


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (LIST, "Choose a file"),
        (LIST | {"pasted": "9876543210", "agreed": "all"}, "Say where they agreed"),
        (LIST | {"pasted": "9876543210", "agreed": ""}, "Choose one"),
    ],
)
def test_an_incomplete_form_says_what_is_missing(marketer, form, words):
    assert words in marketer.post(NEW, form).text
    assert not Import.objects.exists()


def test_the_phone_column_and_the_date_order_can_be_chosen(marketer):
    address = preview(marketer, "Name,Card ID,Seen\nAsha,9876543210,03/04/2026\n")
    assert "No column looks like phone numbers" in marketer.get(address).text

    page = submit(marketer, address, use_1="phone", order_2="month")
    assert "read month first" in page

    submit(marketer, address, accept="")
    assert Contact.objects.values_list("phone", "fields").get() == ("+919876543210", {"Seen": "2026-03-04"})


def test_a_change_is_counted_and_shown_before_it_is_imported(marketer):
    address = preview(marketer, "9876543210")
    submit(marketer, address, accept="", agreed="all", opt_in_source="Stall")
    assert Import.objects.values_list("stage", "can_receive").get() == (Stage.PREVIEW, 1)


def test_a_discarded_preview_leaves_nothing(marketer):
    address = preview(marketer, "9876543210")
    folder = Import.objects.get().folder
    marketer.post(f"{address}discard/")
    assert (Import.objects.count(), folder.exists()) == (0, False)


def test_a_finished_import_is_undone_not_discarded(marketer, run):
    address = f"/w/shop/imports/{run('9876543210').pk}/"
    assert "cannot be discarded" in marketer.post(f"{address}discard/", follow=True).text
    assert "Delete 1 new contact " in marketer.get(address).text

    marketer.post(f"{address}undo/")
    work_off()
    assert "1 contact was deleted" in marketer.get(address).text


def test_an_unreadable_file_says_why(marketer):
    assert "has headings but no contacts" in marketer.get(preview(marketer, "Name,Phone")).text


def test_warnings_can_be_downloaded(marketer, run):
    job = run("Phone,Born\n9876543210,31/02/1990\n")
    assert b"2,Born,31/02/1990," in marketer.get(f"/w/shop/imports/{job.pk}/warnings.csv").getvalue()


def test_an_agent_may_look_but_not_change_and_an_outsider_finds_nothing(marketer, signed_in, other_workspace):
    address = preview(marketer, "9876543210")
    agent, outsider = signed_in("agent"), signed_in(member_of=other_workspace)

    assert agent.get(address).status_code == 200
    assert {agent.post(url).status_code for url in (NEW, address, f"{address}undo/", f"{address}discard/")} == {403}
    assert outsider.get(address.replace("/shop/", "/rival/")).status_code == 404
