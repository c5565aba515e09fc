import csv
import io

import pytest
from django.db import IntegrityError, connection, transaction

from contacts.models import ConsentRecord, Contact
from contacts.saving import OptIn, save_contact
from tests.conftest import ApiClient
from tests.shop import phone, text_from


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE contacts_consentrecord SET action = 'resumed'",
        "UPDATE contacts_consentrecord SET evidence = 'Rewritten'",
        "UPDATE contacts_consentrecord SET source = 'Rewritten'",
        "UPDATE contacts_consentrecord SET evidence = '', source = '', at = now()",
        "DELETE FROM contacts_consentrecord",
    ],
)
def test_the_database_refuses_to_rewrite_or_delete_a_line(actor, statement):
    save_contact(phone(1), route="api", actor=actor, opt_in=OptIn("Checkout", evidence="Order 7"))
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)
        connection.check_constraints()
    assert list(ConsentRecord.objects.values_list("source", "evidence")) == [("Checkout", "Order 7")]


def test_the_ledger_goes_with_its_workspace(workspace, actor):
    save_contact(phone(1), route="api", actor=actor, opt_in=OptIn("Checkout"))
    workspace.delete()
    connection.check_constraints()
    assert not ConsentRecord.unscoped.exists()


def test_a_tap_is_recorded_with_its_message_and_campaign_and_can_be_exported(shop, signed_in, api):
    contact = shop.contact()
    shop.contact(2)
    campaign = shop.launch(name="Holi sale")
    shop.work()
    offer = shop.rows(campaign)[0]
    shop.number.tap_button(phone(1), "Stop offers", offer.wamid)
    shop.hear()
    shop.tell(messages=[text_from(1, "=STOP")])

    response = signed_in("agent").get(f"/w/shop/contacts/{contact.pk}/consent.csv")
    opt_in, tap, reply = csv.DictReader(io.StringIO(b"".join(response).decode("utf-8-sig")))
    assert (opt_in["Person"], opt_in["When"], opt_in["Where they agreed"]) == (phone(1), "Undated", "Checkout")
    assert (tap["What"], tap["When"], tap["Evidence"]) == ("Opted out", "2027-03-01T12:00:00+05:30", "Stop offers")
    assert f"It answers: Message {offer.pk} of “Holi sale”" in tap["About"]
    assert (reply["Evidence"], "It follows" in reply["About"]) == ("'=STOP", True)
    lines = api.ok("GET", f"consent/?phone={phone(1)}")["results"]
    assert [line["route"] for line in lines] == ["reply", "button", "api"]


def test_the_api_opts_out_a_number_without_making_it_a_contact(api, other_workspace):
    assert api.ok("POST", "opt-outs/", {"phone": "098000 00001", "evidence": "By email"})["phone"] == phone(1)
    assert not Contact.objects.exists()
    assert [line["evidence"] for line in api.ok("GET", "consent/?phone=9800000001")["results"]] == ["By email"]
    assert api.ok("POST", "contacts/", {"phone": phone(1), "opt_in": {"source": "Till"}})["marketing"] == "opted_out"
    assert ApiClient(other_workspace).ok("GET", "consent/?phone=9800000001")["results"] == []


@pytest.mark.parametrize("body", [{}, {"phone": "12"}, {"phone": "9.8E+9"}, {"phone": "98\0"}, []])
def test_a_bad_number_is_refused(api, body):
    assert api.call("POST", "opt-outs/", body).status_code == 400
    assert not ConsentRecord.objects.exists()
