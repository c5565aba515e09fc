import pytest
from playwright.sync_api import expect

from contacts.models import Contact
from tests.contacts.importing.lists import FILES, work_off


@pytest.mark.django_db(transaction=True)
def test_a_messy_file_is_previewed_remapped_imported_and_undone(page, live_server, signed_in):
    def let_the_worker_finish(stage):
        expect(page.get_by_role("heading", name=stage)).to_be_visible()
        work_off()

    cookies = signed_in("marketer").cookies.items()
    page.context.add_cookies([{"name": name, "value": c.value, "url": live_server.url} for name, c in cookies])
    page.goto(f"{live_server.url}/w/shop/imports/new/")
    page.locator("[type=file]").set_input_files(FILES / "brazil-semicolon-cp1252.csv")
    page.get_by_label("Name of the list").fill("Empório")
    page.get_by_label("Country of the numbers").select_option("BR")
    page.get_by_label("No, or I am not sure").check()
    page.get_by_role("button", name="Show the preview").click()
    let_the_worker_finish("Reading the file")

    expect(page.get_by_text("A spreadsheet shortened this number")).to_be_visible()
    page.get_by_label("What “Total gasto” holds").select_option("ignore")
    # Enter updates the preview, and imports nothing.
    page.get_by_label("Name of the list").press("Enter")
    let_the_worker_finish("Checking the rows")
    page.get_by_role("button", name="Import 5 contacts").click()
    let_the_worker_finish("Importing")

    expect(page.get_by_text("5 contacts imported")).to_be_visible()
    assert Contact.objects.get(name="Conceição Magalhães").fields == {"Última compra": "2026-03-25"}

    page.get_by_role("button", name="Undo", exact=True).click()
    page.get_by_role("button", name="Undo the import").click()
    let_the_worker_finish("Undoing")
    expect(page.get_by_text("5 contacts were deleted")).to_be_visible()
