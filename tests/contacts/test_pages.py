import pytest

from contacts import consent
from contacts.models import Contact
from tests.shop import phone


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


@pytest.mark.parametrize("text", ["mira", "SHAH", "098000 00001", "00001", "९८०००००००१"])
def test_search_takes_a_name_or_any_part_of_a_number(shop, signed_in, text):
    shop.contact(1, name="Mira Shah"), shop.contact(22222, name="Omar")
    page = signed_in("viewer").get("/w/shop/contacts/", {"search": text}).text
    assert ("Mira Shah" in page, "Omar" in page) == (True, False)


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
