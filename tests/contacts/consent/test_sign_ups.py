import html
import re
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from contacts import consent, consent_tasks
from contacts.models import Contact
from contacts.sign_ups import entries
from contacts.sign_ups.models import SignUpEntry, SignUpForm
from tests.shop import Shop, phone, text_from

WORDING = "Send me Shop's weekly offers."


@pytest.fixture
def form(shop, signed_in):
    given = {"name": "Counter", "wording": WORDING, "channel": shop.channel.pk, "tags": "walk-in, new", "is_open": "on"}
    signed_in("marketer").post("/w/shop/sign-up-forms/new/", given)
    return SignUpForm.objects.get()


@pytest.fixture
def fill_in(form, client):
    def post(address="192.0.2.1", **changes):
        given = {"name": "Mira Shah", "agreed": "on", "wording": WORDING} | changes
        return client.post(f"/sign-up/{form.token}/", given, follow=True, REMOTE_ADDR=address)

    return post


def link_on(page):
    return urlsplit(html.unescape(re.search(r'href="(https://wa\.me/[^"]+)"', page.content.decode())[1]))


def message_on(page):
    return parse_qs(link_on(page).query)["text"][0]


def test_only_their_own_message_opts_them_in_with_the_wording_that_they_saw(shop, form, fill_in, client):
    page = fill_in()
    shop.work()
    assert (Contact.objects.count(), shop.sent_to) == (0, [])
    assert link_on(page).path[1:] == re.sub(r"\D", "", shop.channel.display_phone_number)

    SignUpForm.objects.update(wording="Something else")
    shop.tell(messages=[text_from(1, message_on(page))], contacts=[{"wa_id": phone(1)[1:], "profile": {"name": "~m"}}])
    contact = Contact.objects.get()
    assert (contact.name, contact.tags, contact.opted_in_at) == ("Mira Shah", ["walk-in", "new"], timezone.now())
    assert contact.source_members.get().source.name == "Counter"
    assert WORDING in consent.ledger(contact).get(action="opted_in", route="form").evidence
    assert b"You are signed up" in client.get(page.request["PATH_INFO"]).content


def test_it_lifts_an_earlier_opt_out_and_keeps_our_name_for_them(shop, actor, fill_in, clock):
    consent.staff_opt_out(shop.contact(name="Mrs Shah"), actor)
    clock.shift(60)
    shop.tell(messages=[text_from(1, message_on(fill_in()).lower())])
    assert (Contact.objects.get().name, shop.delivered_message().status) == ("Mrs Shah", "delivered")


def test_a_code_works_once(shop, fill_in):
    message = message_on(fill_in())
    shop.tell(messages=[text_from(1, message), text_from(2, message)])
    assert [each.marketing for each in Contact.objects.order_by("pk")] == ["opted_in", "none"]


def test_a_forwarded_or_expired_code_or_one_sent_to_another_number_does_nothing(shop, fill_in, clock, client):
    page = fill_in()
    shop.tell(messages=[text_from(1, message_on(page), context={"forwarded": True})])
    Shop(shop.sandbox, client).tell(messages=[text_from(1, message_on(page))])
    clock.shift(timedelta(hours=25))
    shop.tell(messages=[text_from(1, message_on(page))])
    assert (Contact.objects.get().marketing, client.get(page.request["PATH_INFO"]).status_code) == ("none", 410)
    clock.shift(timedelta(hours=24))
    consent_tasks.expire()
    assert not SignUpEntry.objects.exists()


def test_a_stop_beside_the_code_is_no_opt_in(shop, fill_in):
    shop.tell(messages=[text_from(1, f"Stop sending me messages. {message_on(fill_in())}")])
    assert Contact.objects.get().marketing == "opted_out"


@pytest.mark.parametrize("changes", [{"agreed": ""}, {"wording": "As it was"}, {"name": "a" * 201}])
def test_no_code_is_given_without_a_tick_under_the_current_wording(fill_in, changes):
    assert (fill_in(**changes).status_code, SignUpEntry.objects.count()) == (200, 0)


def test_a_closed_form_takes_nobody_and_a_wrong_address_is_not_found(fill_in, client):
    SignUpForm.objects.update(is_open=False)
    assert (fill_in().status_code, SignUpEntry.objects.count(), client.get("/sign-up/1/").status_code) == (410, 0, 404)


def test_each_client_and_each_form_has_a_limit_for_an_hour(fill_in, monkeypatch, clock):
    monkeypatch.setattr(entries, "MOST_PER_CLIENT", 2)
    monkeypatch.setattr(entries, "MOST_PER_FORM", 3)
    clients = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "192.0.2.1", "192.0.2.2"]
    assert [fill_in(address).status_code for address in clients] == [200, 200, 429, 200, 429]
    clock.shift(timedelta(hours=1))
    assert (fill_in().status_code, SignUpForm.objects.get().started) == (200, 4)


def test_staff_find_the_forms_address_and_its_counts(form, fill_in, signed_in):
    fill_in()
    browser = signed_in("marketer")
    assert b"Counter" in browser.get("/w/shop/sign-up-forms/").content
    assert b"offers and news from Shop" in browser.get("/w/shop/sign-up-forms/new/").content
    page = browser.get(f"/w/shop/sign-up-forms/{form.pk}/").content.decode()
    assert (f"/sign-up/{form.token}/" in page, "1 filled in, 0 confirmed" in page) == (True, True)
