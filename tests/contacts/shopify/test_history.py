from decimal import Decimal
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from contacts import consent
from contacts.models import Contact
from contacts.orders.models import Order, OrderLine
from contacts.shopify.history import loading
from contacts.shopify.models import Export
from crm.events.outbox import handle_due_events
from crm.workspaces.audit import PRODUCT
from tests.campaigns.automations.rules.conftest import tag
from tests.campaigns.automations.sequences.conftest import Flows
from tests.contacts.shopify.storefront import customer, order, privacy, product, tags
from tests.shop import phone

FILES = Path(__file__).parent / "files"
CUSTOMERS, ORDERS, PRODUCTS = ((FILES / f"{name}.csv").read_text() for name in ("customers", "orders", "products"))


def upload(api, *texts):
    files = [{"file": SimpleUploadedFile("export.csv", text.encode())} for text in texts]
    ids = [api.post("/api/v1/shopify/exports/", each).json()["id"] for each in files]
    handle_due_events()
    return [api.ok("GET", f"shopify/exports/{pk}/") for pk in ids]


def totals():
    return {each.number: (each.contact.phone, each.total, each.cancelled) for each in Order.objects.all()}


@pytest.mark.parametrize("files", [[PRODUCTS, CUSTOMERS, ORDERS], [CUSTOMERS, ORDERS, PRODUCTS, ORDERS, CUSTOMERS]])
def test_the_three_exports_give_history_and_categories_and_start_no_rule(store, rules, api, files, monkeypatch):
    monkeypatch.setattr(loading, "RECORDS_PER_STEP", 3)
    on_order = rules.add({"type": "order"}, tag("Thanked"))
    on_opt_in = rules.add({"type": "opt_in"}, tag("Welcomed"))
    on_tag = rules.add({"type": "tag", "tag": "VIP"}, tag("Spoiled"))
    results = {each["holds"]: each for each in upload(api, *files)}
    rules.work()
    assert {name: (each["status"], each["loaded"], each["skipped"]) for name, each in results.items()} == {
        "products": ("done", 2, 0),
        "customers": ("done", 3, 1),
        "orders": ("done", 3, 1),
    }
    assert [(each["rows"], "phone" in each["message"]) for each in results["orders"]["reasons"]] == [([6], True)]
    assert totals() == {
        "#901": (phone(1), 3091, False),
        "#902": ("+447400123456", 1500, False),
        "#903": (phone(3), Decimal("650.5"), True),
    }
    lines = OrderLine.objects.filter(order__number="#901").order_by("pk").values_list("product", "category", "quantity")
    assert list(lines) == [("Indigo kurta", "Tunics", 1), ("Diya - brass", "Décor", 2)]
    assert [(each.name, each.tags, each.marketing) for each in Contact.objects.order_by("pk")] == [
        ("Asha Rao", ["VIP", "Diwali"], "opted_in"),
        ("Zoë Hart", [], "none"),
        ("Ravi Nair", [], "none"),
    ]
    assert Contact.objects.get(phone=phone(1)).last_order_at.isoformat() == "2026-11-14T05:50:05+00:00"
    assert [rules.results(rule) for rule in (on_order, on_opt_in, on_tag)] == [[], ["unconfirmed"], ["unconfirmed"]]
    assert not any(export.folder.exists() for export in Export.objects.all())


def test_an_export_undoes_no_opt_out_no_opt_in_no_erasure_and_no_webhook(store, shop, api):
    consent.staff_opt_out(shop.contact(1, opted_in=False), PRODUCT)
    shop.contact(3)
    store.tell("customers/update", customer(3, first_name="Ravindra"))
    store.tell("orders/updated", order(1, id=6100000901, name="#901", total_price="10.00"))
    store.tell("products/update", product())
    store.tell("customers/redact", privacy(2, orders_to_redact=[6100000902]))
    upload(api, PRODUCTS, CUSTOMERS, ORDERS)
    people = Contact.objects.order_by("pk")
    assert [(each.name, each.marketing) for each in people] == [("Asha Rao", "opted_out"), ("Ravindra Rao", "opted_in")]
    assert totals() == {"#901": (phone(1), 10, False), "#903": (phone(3), Decimal("650.5"), True)}
    assert OrderLine.objects.get(order__number="#901").category == "Kurtas"


def test_what_a_spreadsheet_did_to_a_file_is_read_rightly_or_named(store, api, signed_in):
    head = "Name;Id;Phone;Currency;Total;Created at;Lineitem name\n"
    german, shortened, two_ways, thousands, dinars, other, empty = upload(
        api,
        f"Orders\n\n{head}#1;1;{phone(1)};EUR;1.234,50;14.11.2026 11:20;Kurta\n",
        f"{head}#2;6,1E+12;{phone(1)};EUR;5;2026-11-14;Kurta\n",
        f"{head}#3;3;{phone(1)};EUR;5;01/02/2026;Kurta\n",
        f"{head}#4;4;{phone(1)};EUR;1.234;2026-11-14;Kurta\n",
        f"{head}#5;5;{phone(1)};KWD;12.500;2026-11-14;Kurta\n",
        "Phone,Name\n+919800000001,Asha\n",
        "",
    )
    assert (german["loaded"], dinars["loaded"]) == (1, 1)
    assert dict(Order.objects.values_list("number", "total")) == {"#1": Decimal("1234.5"), "#5": Decimal("12.5")}
    assert "“Id”" in shortened["reasons"][0]["message"] and "“Total”" in thousands["reasons"][0]["message"]
    assert "“01/02/2026”, which reads two ways" in two_ways["error"]
    assert all("not Shopify's export" in each["error"] for each in (other, empty))

    browser, file = signed_in("marketer"), SimpleUploadedFile("customers.csv", CUSTOMERS.encode())
    assert "every 2s" in browser.post("/w/shop/settings/shopify/exports/", {"file": file}, follow=True).text
    handle_due_events()
    done = browser.get("/w/shop/settings/shopify/exports/").text
    assert "3 of 4 customers loaded" in done and "every 2s" not in done


def test_an_export_starts_nobody_on_a_sequence_while_a_webhook_still_does(store, shop, api, clock):
    flows = Flows(shop, api, clock)
    sequence = flows.make(flows.note("A"), tag="VIP")
    flows.work(seconds=1)
    upload(api, CUSTOMERS)
    store.tell("customers/create", customer(5))
    store.tell("customer.tags_added", tags("VIP", person=5))
    flows.work(minutes=2)
    assert (flows.got(1), flows.got(5), flows.report(sequence)["awaiting_confirmation"]) == ([], ["A"], 1)

    shop.contact(6)
    Contact.objects.filter(phone=phone(6)).update(tags=["VIP"])
    flows.work(minutes=2)
    assert flows.got(6) == ["A"]


def test_a_shortened_customer_id_does_not_bring_back_somebody_redacted(store, api):
    store.tell("customers/redact", privacy(1, orders_to_redact=[]))
    [result] = upload(api, CUSTOMERS.replace("'7001", "7.001E+03"))
    assert [each["rows"] for each in result["reasons"] if "“Customer ID”" in each["message"]] == [[2]]
    assert not Contact.objects.filter(phone=phone(1)).exists()
