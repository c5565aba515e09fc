from datetime import timedelta

import pytest

from contacts import consent, saving
from contacts.models import Contact
from crm.workspaces.models import AuditEntry
from tests.shop import phone, text_from


def test_the_contact_page_shows_the_opt_in_engagement_and_each_message(shop, signed_in):
    contact = shop.contact(name="Mira Shah", source="Spring fair")
    shop.sandbox.recipient(phone(1)).behaviour = "reads"
    shop.delivered_message(), shop.delivered_message()
    browser = signed_in("viewer")
    page = browser.get(f"/w/shop/contacts/{contact.pk}/").text
    assert all(words in page for words in ["Checkout", "Attested and undated", "Spring fair", "just now"])
    history = browser.get(f"/w/shop/messages/contact/{contact.pk}/history/").text
    assert all(words in history for words in ["Hi Mira,", "Read", "Left out", "which is your cap"])
    assert "There is room again from 8 Mar 2027" in browser.get(f"/w/shop/messages/contact/{contact.pk}/reach/").text


@pytest.mark.parametrize("text", ["mira", "SHAH", "shah mi", "098000 00001", "00001", "९८०००००००१"])
def test_search_takes_a_name_or_any_part_of_a_number(shop, signed_in, text):
    shop.contact(1, name="Mira Shah"), shop.contact(22222, name="Omar")
    page = signed_in("viewer").get("/w/shop/contacts/", {"search": text}).text
    assert ("Mira Shah" in page, "Omar" in page, "invalid name" in page) == (True, False, False)


def test_correcting_a_number_ends_unreachable_but_keeps_an_opt_out(shop, signed_in, actor):
    contact = shop.contact()
    shop.sandbox.recipient(phone(1)).behaviour = "unreachable"
    shop.delivered_message()
    consent.staff_opt_out(contact, actor)
    signed_in("agent").post(f"/w/shop/contacts/{contact.pk}/edit/", {"phone": phone(2), "name": "Mira"})
    corrected = Contact.objects.get()
    assert (corrected.phone, corrected.marketing, corrected.standing.unreachable_at) == (phone(2), "opted_out", None)


def test_a_number_cannot_be_corrected_into_somebody_elses(shop, signed_in):
    contact, _ = shop.contact(1), shop.contact(2, name="Omar")
    page = signed_in("agent").post(f"/w/shop/contacts/{contact.pk}/edit/", {"phone": phone(2)}).text
    assert ("already Omar" in page, Contact.objects.count()) == (True, 2)


def test_the_page_says_until_when_they_can_or_cannot_be_messaged(shop, signed_in):
    contact = shop.contact()
    shop.tell(messages=[text_from(1, "STOP")])
    answer = signed_in("viewer").get(f"/w/shop/messages/contact/{contact.pk}/reach/").text
    assert "Until they opt in again themselves" in answer
    assert "2 Mar 2027, 12:00 IST</time>, 24 hours after their last message" in answer


def test_the_timeline_pages_through_everything_once_newest_first(shop, signed_in, clock):
    contact, browser = shop.contact(), signed_in("agent")
    for number in range(20):
        clock.shift(timedelta(minutes=1))
        shop.tell(messages=[text_from(1, f"Question {number}")])
        browser.post(f"/w/shop/contacts/{contact.pk}/notes/", {"text": f"Note {number}"})
    address = f"/w/shop/messages/contact/{contact.pk}/history/"
    first = browser.get(address).context
    *said, opt_in = first["entries"] + browser.get(address + first["page"].next_url).context["entries"]
    assert [entry.about.text for entry in said] == [
        f"{kind} {n}" for n in range(19, -1, -1) for kind in ("Note", "Question")
    ]
    assert (said[0].about.author, opt_in.about.source) == ("agent@shop.example", "Checkout")


def test_a_note_is_deleted_by_its_author_or_an_admin_or_with_its_contact(shop, signed_in):
    contact = shop.contact()
    for text in ("One", "Two", "Three", " "):
        signed_in("agent").post(f"/w/shop/contacts/{contact.pk}/notes/", {"text": text})
    for role, note in zip(["agent", "admin", "marketer"], contact.notes.order_by("pk"), strict=True):
        signed_in(role).post(f"/w/shop/contacts/notes/{note.pk}/delete/")
    notes = contact.notes.all()
    assert notes.get().text == "Three"
    signed_in("admin").post(f"/w/shop/contacts/{contact.pk}/delete/")
    assert not notes.exists()


def test_retiring_shows_in_the_list_and_can_be_undone(shop, signed_in):
    contact, _, browser = shop.contact(1), shop.contact(2), signed_in("marketer")
    browser.post(f"/w/shop/contacts/{contact.pk}/retire/")
    assert list(browser.get("/w/shop/contacts/?marketing=retired").context["page"]) == [contact]
    assert shop.delivered_message(1).verdict["code"] == "retired"
    browser.post(f"/w/shop/contacts/{contact.pk}/bring-back/")
    assert shop.delivered_message(1).delivered_at is not None


def test_only_so_many_contacts_can_be_test_numbers(shop, signed_in, monkeypatch):
    monkeypatch.setattr(saving, "MAX_TEST_NUMBERS", 1)
    first, second, browser = shop.contact(1), shop.contact(2), signed_in("admin")
    for contact in (first, second):
        page = browser.post(f"/w/shop/contacts/{contact.pk}/test-number/", {"is_test_number": "yes"}, follow=True).text
    assert "Make one an ordinary contact first" in page
    assert Contact.objects.get(is_test_number=True) == first
    assert AuditEntry.objects.filter(action="contact.test_number").count() == 1


@pytest.mark.parametrize(("query", "changed"), [("search=mira", ["Mira"]), ("grade=nonsense", []), ("tag=%00", [])])
def test_a_bulk_action_takes_the_filter_and_a_broken_filter_takes_nobody(shop, signed_in, query, changed):
    shop.contact(1, name="Mira"), shop.contact(2, name="Omar")
    signed_in("marketer").post(f"/w/shop/contacts/change/?{query}&bulk_action=add_tag&bulk_tag=new", {"shown": 2})
    assert [contact.name for contact in Contact.objects.filter(tags=["new"])] == changed
