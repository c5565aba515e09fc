import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contacts import consent, exporting, identity
from contacts.exporting import export_contacts
from contacts.importing.imports import ListDetails, import_now, undo_import
from contacts.models import ConsentRecord, Contact, FieldDefinition, Route
from contacts.saving import OptIn, save_contact
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import AuditEntry
from crm.workspaces.tenancy import in_workspace
from tests.contacts.importing.lists import work_off
from tests.shop import phone

EARLIER = datetime(2025, 5, 4, 3, 2, 1, 500, tzinfo=UTC)
AWKWARD = ["=1+1", "'quoted", "-5", "@home", 'a "b", c', "a;b|c\td", "two\nlines", "007", "n/a", "Total", "* x", "a  b"]
words = st.one_of(st.sampled_from(AWKWARD), st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12))
values = st.fixed_dictionaries(
    {},
    optional={
        "name": words.map(lambda text: f"{text}."),
        "Company": st.sampled_from(AWKWARD),
        "WhatsApp opt-in": st.booleans(),
        "Spent (date)": st.one_of(
            st.integers(-(10**12), 10**12), st.floats(-1e9, 1e9, allow_subnormal=False, width=32)
        ),
        "Phone": st.dates().map(str),
    },
)
people = st.fixed_dictionaries(
    {
        "address": st.sampled_from([*map(phone, range(1, 7)), "+5541998765432", "+14155550123", "IN.9001"]),
        "name": words,
        "tags": st.lists(words, max_size=3),
        "fields": values,
        "opt_in": st.sampled_from([None, OptIn("Checkout"), OptIn("=At the till, twice", EARLIER)]),
        "stops": st.sets(st.sampled_from(["opted_out", "blocked", "doubted", "declined", "retired"]), max_size=2),
    }
)


def add(address, stops=(), **details):
    contact, _ = save_contact(address, route=Route.API, actor=PRODUCT, **details)
    if "opted_out" in stops:
        consent.staff_opt_out(contact, PRODUCT)
    if "blocked" in stops:
        consent.set_blocked(contact, PRODUCT, blocked=True)
    if "doubted" in stops:
        consent.doubt(contact.digest, at=EARLIER, evidence="enough")
    if "declined" in stops:
        Contact.objects.filter(pk=contact.pk).update(declined_at=EARLIER, opt_in_source="", opted_in_at=None)
    if "retired" in stops:
        Contact.objects.filter(pk=contact.pk).update(retired_at=EARLIER)
    return contact


def exported():
    return b"".join(export_contacts(Contact.objects.all(), "contacts", PRODUCT).streaming_content)


def import_again(content, opt_in=""):
    job = import_now(io.BytesIO(content), "contacts.csv", ListDetails("Again", opt_in_source=opt_in), PRODUCT)
    assert (job.error, job.rejected) == ("", 0)
    return job


def everyone():
    facts = ["phone", "user_id", "country", "name", "tags", "opt_in_source", "opted_in_at", "declined_at", "retired_at"]
    stops = ["standing__opted_out_at", "standing__blocked_at", "standing__review_since"]
    rows = Contact.objects.order_by("phone").values(*facts, *stops, "fields")
    return list(rows), dict(FieldDefinition.objects.values_list("key", "type"))


@settings(max_examples=30, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(people, min_size=1, max_size=6, unique_by=lambda person: person["address"]), st.booleans())
def test_our_own_export_imports_again_unchanged(workspace, other_workspace, crowd, vouched):
    opt_in = "Everyone agreed" if vouched else ""
    with transaction.atomic():
        for person in crowd:
            add(**person)
        before, content = everyone(), exported()
        untouched = list(Contact.objects.order_by("pk").values()), ConsentRecord.objects.count()

        import_again(content, opt_in)
        assert (list(Contact.objects.order_by("pk").values()), ConsentRecord.objects.count()) == untouched
        assert everyone() == before
        with in_workspace(other_workspace):
            import_again(content, opt_in)
            assert everyone() == before
        transaction.set_rollback(True)


def test_an_old_export_undoes_nothing_that_has_happened_since(workspace, clock):
    left, back = add(phone(1), opt_in=OptIn("Till")), add(phone(2), ["opted_out", "blocked"], opt_in=OptIn("Till"))
    add(phone(3), opt_in=OptIn("Till", EARLIER))
    content = exported()
    clock.shift(timedelta(days=1))
    consent.staff_opt_out(left, PRODUCT)
    consent.resume(back.digest, route=Route.REPLY, at=timezone.now())
    consent.set_blocked(back, PRODUCT, blocked=False)
    import_again(f"Phone,WhatsApp opt-in\n{phone(3)},no".encode())
    now = everyone()
    import_again(content)
    assert everyone() == now


def test_undoing_the_import_of_an_export_takes_back_its_opt_ins_and_keeps_its_opt_outs(workspace, other_workspace):
    add(phone(1), opt_in=OptIn("Till", EARLIER)), add(phone(2), ["opted_out"])
    content = exported()
    with in_workspace(other_workspace):
        add(phone(1))
        undo_import(import_again(content), PRODUCT)
        work_off()
        assert list(Contact.objects.values_list("opt_in_source", "opted_in_at")) == [("", None)]
        assert add(phone(2), opt_in=OptIn("Till")).marketing == "opted_out"


def test_a_yes_typed_into_the_export_counts(workspace):
    add(phone(1))
    import_again(exported().replace(b",none,", b",yes,"))
    assert identity.find(phone(1)).marketing == "opted_in"


def test_no_cell_can_run_as_a_formula(workspace):
    add(phone(1), name="=cmd()", tags=["@x"], fields={"+a": "-b", "owed": -5}, opt_in=OptIn("=1"))
    header, (number, *cells) = csv.reader(io.StringIO(exported().decode("utf-8-sig")))
    assert number == phone(1)
    assert "'=cmd()" in cells
    assert [cell for cell in header + cells if cell.startswith(("=", "+", "-", "@"))] == []


@pytest.mark.parametrize("by", ["page", "api"])
def test_the_export_holds_the_whole_filter_and_is_audited(shop, signed_in, api, monkeypatch, by):
    monkeypatch.setattr(exporting, "_ROWS_PER_QUERY", 2)
    for number in range(1, 7):
        shop.contact(number, tags=["vip"] * (number != 3))
    client, address = (api, "/api/v1/") if by == "api" else (signed_in("marketer"), "/w/shop/")
    response = client.get(f"{address}contacts/export/?tag=vip", headers={"Accept": "text/csv"})
    rows = csv.DictReader(io.StringIO(b"".join(response.streaming_content).decode("utf-8-sig")))
    assert [row["phone"] for row in rows] == [phone(number) for number in (1, 2, 4, 5, 6)]
    assert AuditEntry.objects.filter(action="contacts.exported").count() == 1


def test_an_export_that_a_spreadsheet_has_restyled_reads_the_same(workspace):
    header = "Phone;Marketing;Opt In Source;Opted Out At;Spent (number)"
    import_again(f"{header}\n{phone(1)};opted_out;Till;04.06.2025;1200,50".encode())
    contact = Contact.objects.get()
    assert (contact.marketing, contact.opt_in_source, contact.fields) == ("opted_out", "Till", {"Spent": "1200.50"})
