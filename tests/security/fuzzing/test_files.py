"""Damaged files, through each route that reads one: they are imported, or refused with a reason."""

from django.core.files.uploadedfile import SimpleUploadedFile

from contacts.opt_out_lists.running import advance_lists
from crm.events.outbox import handle_due_events
from tests.contacts.importing.lists import FILES, work_off
from tests.contacts.shopify.storefront import Storefront
from tests.contacts.shopify.test_history import CUSTOMERS, ORDERS, PRODUCTS

LISTS = [path.read_bytes() for path in sorted(FILES.iterdir()) if path.suffix in (".csv", ".vcf")]


def outcome(api, route, content, work, **form):
    posted = api.post(f"/api/v1/{route}", {"file": SimpleUploadedFile("list.csv", content)} | form)
    assert posted.status_code == 201, posted.text
    work()
    return api.ok("GET", f"{route}{posted.json()['id']}/")["status"]


def read_opt_outs():
    while advance_lists():
        pass


def test_spoilt_lists_are_never_a_fault(api, mutator, faults):
    outcomes = set()
    for number in mutator.rounds(12):
        content = mutator.spoil_file(mutator.choice(LISTS))
        outcomes.add(outcome(api, "imports/", content, work_off, source=f"List {number}", opt_in_source="Counter"))
        if number % 3 == 0:
            outcome(api, "opt-out-lists/", content, read_opt_outs)
    workbook = mutator.spoil_file((FILES / "excel-numbers.xlsx").read_bytes())
    outcomes.add(outcome(api, "imports/", workbook, work_off, source="Workbook"))
    assert faults() == set()
    assert outcomes == {"done", "failed"}
    for route in ("contacts/", "orders/"):
        api.ok("GET", f"{route}?page_size=500")


def test_spoilt_exports_from_shopify_are_never_a_fault(api, client, mutator, faults):
    Storefront(api, client)
    outcomes = {
        outcome(api, "shopify/exports/", mutator.spoil_file(good.encode()), handle_due_events)
        for _ in mutator.rounds(2)
        for good in (PRODUCTS, CUSTOMERS, ORDERS)
    }
    assert faults() == set()
    assert "done" in outcomes and outcomes <= {"done", "failed"}
    api.ok("GET", "orders/?page_size=500")
