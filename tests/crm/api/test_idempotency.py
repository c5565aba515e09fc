import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign
from contacts import api as contacts_api
from contacts.importing.models import Import
from contacts.models import Contact
from crm.api import idempotency
from crm.api.models import KeptAnswer
from crm.workspaces.models import ApiKey
from tests.conftest import ApiClient
from tests.shop import phone

KEY = {"Idempotency-Key": "once"}


@pytest.fixture
def sale(shop):
    return {"name": "Sale", "channel": shop.channel.pk, "template": shop.template().pk, "audience": {}}


def code_of(response):
    return response.status_code, response.json()["error"]["code"]


def test_a_repeat_gets_the_first_answer_and_another_request_is_refused(api, sale):
    first = api.call("POST", "campaigns/", sale, **KEY)
    again = api.call("POST", "campaigns/", dict(reversed(sale.items())), **KEY)
    assert (again.status_code, again.json(), again["Idempotent-Replayed"]) == (201, first.json(), "true")
    for route, body in [("campaigns/", sale | {"name": "Other"}), ("segments/", sale)]:
        assert code_of(api.call("POST", route, body, **KEY)) == (400, "idempotency_key_reused")
    assert Campaign.objects.count() == 1


def test_a_refused_request_can_be_corrected_under_the_same_key(api):
    assert api.call("POST", "contacts/", {"phone": "12"}, **KEY).status_code == 400
    assert api.call("POST", "contacts/", {"phone": phone(1)}, **KEY).status_code == 201


def test_each_workspace_has_its_own_keys(api, other_workspace):
    ids = {each.ok("POST", "contacts/", {"phone": phone(1)}, **KEY)["id"] for each in (api, ApiClient(other_workspace))}
    assert len(ids) == 2


def test_an_upload_is_known_by_its_content(api):
    def upload(number):
        file = SimpleUploadedFile("list.csv", f"Phone\n{phone(number)}\n".encode())
        return api.post("/api/v1/imports/", {"file": file, "source": "Till", "country": "IN"}, headers=KEY)

    assert [upload(number).status_code for number in (1, 1, 2)] == [201, 201, 400]
    with Import.objects.get().upload.open() as stored:
        assert phone(1).encode() in stored.read()


@pytest.mark.django_db(transaction=True)
def test_a_simultaneous_repeat_waits_for_the_first(api, monkeypatch):
    waiting, save, calls = threading.Event(), contacts_api.save_contact, []

    def save_once_the_other_waits(**details):
        calls.append(waiting.wait(20))
        return save(**details)

    def post(_):
        try:
            response = api.call("POST", "contacts/", {"phone": phone(1)}, **KEY)
            return response.status_code, response.json()
        finally:
            connection.close()

    monkeypatch.setattr(contacts_api, "save_contact", save_once_the_other_waits)
    monkeypatch.setattr(idempotency.time, "sleep", lambda _: waiting.set())
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(post, range(2))
    assert (one, one[0], calls) == (other, 201, [True])


@pytest.mark.django_db(transaction=True)
def test_a_request_that_a_crash_cut_short_is_known_as_soon_as_its_connection_ends(api, monkeypatch):
    def post():
        return api.call("POST", "contacts/", {"phone": phone(1)}, **KEY)

    monkeypatch.setattr(idempotency, "settle", lambda *_, **__: None)
    with ThreadPoolExecutor(1) as first:
        try:
            first.submit(post).result()
            with monkeypatch.context() as impatient:
                impatient.setattr(idempotency, "WAIT_SECONDS", 0)
                assert code_of(post()) == (409, "still_running")
                impatient.setattr(idempotency, "ABANDONED_AFTER", timedelta(0))
                assert code_of(post()) == (409, "interrupted")
        finally:
            first.submit(lambda: connection.close()).result()
    assert code_of(post()) == (409, "interrupted")


def test_a_request_leaves_no_lock_on_its_connection(api):
    for number in ("12", phone(1)):
        api.call("POST", "contacts/", {"phone": number}, **KEY)
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pid = pg_backend_pid() AND classid = hashtext('kept answer')::oid")
        assert cursor.fetchall() == []


def test_a_fault_after_the_work_was_done_does_not_free_the_key(api, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(contacts_api.ContactViewSet, "_show", lambda *_: 1 / 0)
        api.call("POST", "contacts/", {"phone": phone(1)}, **KEY)
    assert Contact.objects.exists()
    assert code_of(api.call("POST", "contacts/", {"phone": phone(1)}, **KEY)) == (409, "interrupted")


def test_an_answer_is_not_replayed_to_a_key_that_lacks_the_routes_second_scope(shop, api):
    request = "POST", f"contacts/{shop.contact(1).pk}/test-number/", {"is_test_number": True}
    api.ok(*request, **KEY)
    ApiKey.objects.update(scopes=["settings:write"])
    assert code_of(api.call(*request, **KEY)) == (403, "missing_scope")


def test_erasing_a_person_empties_the_answers_about_them_alone(api):
    def add(number):
        return api.call("POST", "contacts/", {"phone": phone(number)}, **{"Idempotency-Key": str(number)})

    add(2)
    api.ok("DELETE", f"contacts/{add(1).json()['id']}/")
    assert (code_of(add(1)), add(2).status_code) == ((409, "answer_erased"), 201)
    assert Contact.objects.get().phone == phone(2)


def test_an_answer_is_kept_for_a_day(api):
    api.ok("POST", "contacts/", {"phone": phone(1)}, **KEY)
    for hours, kept in [(23, 1), (25, 0)]:
        idempotency.expire(timezone.now() + timedelta(hours=hours))
        assert KeptAnswer.objects.count() == kept
