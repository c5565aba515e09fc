import io
import time
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone

from contacts import identity
from contacts.erasing import erase_contacts
from contacts.importing.imports import ListDetails, accept_preview, create_import, import_now, undo_import
from contacts.models import Contact, Standing
from contacts.opt_out_lists.lists import upload_list
from contacts.opt_out_lists.running import advance_lists
from contacts.saving import OptIn, save_contact
from contacts.sign_ups.entries import start_sign_up
from contacts.sign_ups.models import SignUpForm
from contacts.traces.scrubbing import scrub_due_workspaces
from deliveries.models import Delivery, InboundMessage, WebhookItem
from tests.contacts.importing.lists import work_off
from tests.shop import phone, status_of, text_from

HER, USER_ID = "+919876512345", "IN.77001122"
SENDER = {"from": HER[1:], "from_user_id": USER_ID}
MARKS = ["Zarina", "Quill", "9876512345", "98765 12345", USER_ID, "purple kettle"]
FILE = """First name,Last name,Phone,Phone 2,City
Zarina,Quill,98765 12345,12,Pune
Zarina,Quill,98765,,Pune
Asha,Rao,9800000002,9876512345,Goa
Ravi,Nair,123,,Agra
"""


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def places_with(marks, folder):
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            for mark in marks:
                cursor.execute(f'SELECT FROM "{table}" AS whole WHERE whole::text ILIKE %s LIMIT 1', [f"%{mark}%"])
                found.update([table] * cursor.rowcount)
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return found | {path.name for path in files if any(mark.encode() in path.read_bytes() for mark in marks)}


def erase_her(actor):
    assert erase_contacts(Contact.objects.filter(phone=HER), actor) == 1
    scrub_due_workspaces()


def is_opted_out(address=HER):
    return Standing.objects.filter(digest=identity.digest_of(address)).exclude(opted_out_at=None).exists()


def upload(actor, **options):
    return create_import(io.BytesIO(FILE.encode()), "Zarina Quill.csv", ListDetails("Till"), actor, **options)


def test_nothing_of_hers_is_left_in_any_table_or_file_but_her_opt_out(shop, actor, tmp_path):
    shop.contact(2, name="Asha Rao")
    upload(actor)
    preview = upload(actor, preview=True)
    work_off()
    upload_list(io.BytesIO(FILE.encode()), "old.csv", "IN", actor)
    while advance_lists():
        pass
    save_contact(HER, route="api", actor=actor, opt_in=OptIn("Zarina asked", timezone.now(), "purple kettle"))
    form = SignUpForm.objects.create(name="Till", wording="Offers", channel=shop.channel, list_name="Till")
    start_sign_up(form, "Zarina Quill", "192.0.2.1", timezone.now())
    shop.tell(messages=[text_from(SENDER, "Is the purple kettle in?"), text_from(2, "Hello")])
    sent = shop.delivered_message(HER, text="Yes Zarina, the purple kettle is in")
    failed = shop.message(HER, "order_update")
    shop.send()
    shop.report(failed, "failed", errors=[{"code": 131026, "title": f"Cannot reach {HER}"}])
    shop.tell(statuses=[{"id": "wamid.foreign", "status": "sent", "recipient_id": HER[1:]}])
    shop.tell(messages=[text_from(SENDER, "purple kettle") | {"id": ""}])
    shop.post({"entry": [shop.entry(messages=[text_from(SENDER, "STOP")], statuses=[status_of(sent, "read")])]})
    assert places_with(MARKS, tmp_path) >= {
        *("rows.jsonl", "contacts_import", "contacts_importproblem", "contacts_importedcontact", "contacts_alias"),
        *("contacts_rejectedoptout", "contacts_signupentry", "contacts_consentrecord", "deliveries_webhookitem"),
    }

    erase_her(actor)
    assert places_with(MARKS, tmp_path) == set()
    shop.work()
    sent.refresh_from_db()
    assert places_with(MARKS, tmp_path) == set()
    assert (is_opted_out(), is_opted_out(USER_ID), sent.status) == (True, True, "read")
    assert not Delivery.objects.exclude(wamid="").exists()
    assert places_with(["Ravi"], tmp_path) == {"rows.jsonl", "contacts_importproblem", "contacts_rejectedoptout"}
    assert WebhookItem.objects.filter(payload__contains="Hello").exists()

    accept_preview(preview, "Till", actor)
    work_off()
    assert list(Contact.objects.values_list("name", "fields")) == [("Asha Rao", {"City": "Goa"})]


def test_an_import_under_way_does_not_bring_her_back_but_a_later_one_does(shop, actor, tmp_path):
    shop.contact(HER, name="Zarina Quill")
    upload(actor)
    erase_her(actor)
    work_off()
    scrub_due_workspaces()
    assert (places_with(MARKS, tmp_path), Contact.objects.get().name) == (set(), "Asha Rao")
    upload(actor)
    work_off()
    assert identity.find(HER).name == "Zarina Quill"


def test_a_repeat_of_an_old_webhook_does_not_bring_her_back_but_a_new_message_does(shop, actor, tmp_path):
    switch = {"wa_id": HER[1:], "category": "marketing_messages", "value": "stop", "timestamp": int(time.time())}
    old = {"messages": [text_from(SENDER, "purple kettle")], "user_preferences": [switch]}
    shop.tell(**old)
    erase_her(actor)
    shop.tell(**old)
    assert places_with(MARKS, tmp_path) == set()
    shop.tell(messages=[text_from(SENDER, "Hello again")])
    assert Contact.objects.get().marketing == "opted_out"


@pytest.mark.parametrize("arrives", ["before", "after"])
def test_a_131050_that_arrives_around_the_erasure_still_opts_her_out(shop, actor, tmp_path, arrives):
    shop.contact(HER)
    offer = shop.message(HER)
    shop.send()
    body = {"entry": [shop.entry(statuses=[status_of(offer, "failed", errors=[{"code": 131050, "title": HER}])])]}
    steps = [lambda: shop.post(body), lambda: erase_her(actor)]
    for step in steps if arrives == "before" else reversed(steps):
        step()
    shop.apply()
    assert (is_opted_out(), places_with(MARKS, tmp_path)) == (True, set())


def test_a_stop_that_was_set_aside_is_honoured_before_it_goes(shop, actor):
    shop.contact(HER)
    shop.tell(messages=[text_from(SENDER, "STOP") | {"id": ""}])
    erase_her(actor)
    assert (is_opted_out(), WebhookItem.objects.count()) == (True, 0)


def test_undoing_an_import_does_not_erase_a_message_that_is_waiting(shop, actor):
    job = import_now(io.BytesIO(phone(1).encode()), "a.csv", ListDetails("Till"), actor)
    shop.post({"entry": [shop.entry(messages=[text_from(1, "Hello")])]})
    undo_import(job, actor)
    work_off()
    shop.apply()
    assert InboundMessage.objects.get().text == "Hello"
