"""What another system needs to keep in step: bulk upserts, changes since a time, and asking before it sends."""

from datetime import timedelta
from urllib.parse import quote

from django.utils import timezone

from contacts.models import Contact
from deliveries.models import Delivery
from tests.shop import phone, text_from


def changed(api, route, since):
    return {row["phone"] for row in api.ok("GET", f"{route}/?changed_since={quote(str(since))}")["results"]}


def test_a_bulk_upsert_answers_for_each_row_and_a_bad_one_leaves_nothing_behind(api):
    rows = [
        {"phone": phone(1), "tags": ["a"], "fields": {"points": 1}},
        {"phone": "12"},
        {"phone": phone(2), "fields": {"points": "many"}},
        None,
        {"phone": phone(1), "tags": ["b"], "opt_in": {"source": "Till"}},
    ]
    results = api.ok("POST", "contacts/bulk/", {"contacts": rows})["results"]
    assert [row["status"] for row in results] == ["created", "rejected", "rejected", "rejected", "updated"]
    assert "too few digits" in results[1]["error"]["fields"]["phone"]
    contact = Contact.objects.get()
    assert (str(contact.pk), contact.tags, contact.marketing) == (results[0]["id"], ["a", "b"], "opted_in")


def test_too_many_rows_are_refused_whole(api):
    response = api.call("POST", "contacts/bulk/", {"contacts": [{"phone": phone(1)}] * 1001})
    assert (response.status_code, Contact.objects.count()) == (400, 0)


def test_contacts_changed_since_include_those_who_opted_out(shop, api, clock):
    shop.crowd(3)
    clock.shift(60)
    api.ok("POST", "contacts/", {"phone": phone(1), "name": "Asha"})
    shop.tell(messages=[text_from(2, "STOP")])
    assert changed(api, "contacts", timezone.now()) == {phone(1), phone(2)}


def test_a_delivery_changes_when_we_hear_of_it_however_old_the_news(shop, api):
    shop.crowd(2)
    first, last = shop.message(1), shop.message(2)
    last.refresh_from_db()
    shop.report(first, "delivered", timestamp="1000000000")
    assert changed(api, "deliveries", last.changed_at + timedelta(microseconds=1)) == {phone(1)}


def test_a_dry_run_gives_the_gates_answer_and_stores_nothing(shop, api):
    def ask(number):
        body = {"channel": shop.channel.pk, "to": phone(number), "template": "weekly_offer", "variables": {"1": "x"}}
        answer = api.ok("POST", "messages/dry-run/", body)
        return answer["answer"], answer["reason_code"], bool(answer["until"])

    shop.crowd(2)
    capped = shop.message(2)
    shop.send()
    shop.report(capped, "failed", 131049)
    assert [ask(1), ask(2), ask(9)] == [("yes", None, False), ("no", "marketing_cap", True), ("no", "no_opt_in", False)]
    assert (Contact.objects.count(), Delivery.objects.count()) == (2, 1)


def test_a_filter_takes_any_time_and_refuses_an_endless_number(shop, api):
    shop.message()
    for since, count in [("0001-01-01T00:00%2B22:27", 1), ("2026-01-01T00:00-23:00", 1), ("9999-12-31T23:59-23:00", 0)]:
        assert len(api.ok("GET", f"deliveries/?since={since}")["results"]) == count
    assert "contact" in api.call("GET", "deliveries/?contact=-1e999999").json()["error"]["fields"]
