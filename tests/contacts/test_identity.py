from datetime import timedelta

import pytest
from django.utils import timezone

from contacts import consent, identity
from contacts.models import Contact
from contacts.renumbering import change_number
from deliveries.models import Status
from tests.shop import phone, text_from


def writes(shop, text, number=None, user_id=None):
    sender = ({"from": phone(number)[1:]} if number else {}) | ({"from_user_id": user_id} if user_id else {})
    shop.tell(messages=[text_from(sender, text)])


def changes_number(shop, old, new):
    ids = {"user_id": f"IN.{new}x{old}", "previous_user_id": f"IN.{old}"}
    system = {"type": "user_changed_number", "wa_id": phone(new)[1:], **ids}
    shop.tell(messages=[text_from(old, "", type="system", system=system)])


def test_somebody_known_only_by_a_user_id_can_be_answered_and_can_stop(shop):
    writes(shop, "Hello", user_id="IN.9001")
    assert shop.delivered_message("IN.9001", text="Hi").attempted_at is not None
    writes(shop, "STOP", user_id="IN.9001")
    contact = Contact.objects.get()
    assert (contact.phone, contact.marketing) == ("", "opted_out")


def test_the_ids_from_two_portfolios_become_one_contact_once_the_number_is_seen(shop):
    shop.contact(1)
    writes(shop, "STOP", user_id="IN.first"), writes(shop, "Hello", user_id="IN.second")
    writes(shop, "Hello", 1, "IN.first"), writes(shop, "Hello", 1, "IN.second")
    contact = Contact.objects.get()
    assert (contact.phone, contact.marketing) == (phone(1), "opted_out")


def test_a_stop_from_a_brazilian_number_without_its_nine_opts_the_same_contact_out(shop):
    shop.contact("+5541998765432")
    shop.delivered_message("+5541998765432")
    shop.tell(messages=[text_from({"from": "554198765432"}, "STOP")])
    assert Contact.objects.get().marketing == "opted_out"


def test_consent_follows_a_changed_number_and_the_old_one_still_finds_them(shop):
    contact = shop.contact(1)
    writes(shop, "STOP", 1, "IN.1")
    changes_number(shop, 1, 2)
    assert shop.contact(1) == Contact.objects.get() == contact
    assert (Contact.objects.get().phone, Contact.objects.get().marketing) == (phone(2), "opted_out")


@pytest.mark.parametrize(
    ("days", "user_id", "is_them"),
    [(0, None, True), (90, "IN.1", True), (90, None, False), (0, "IN.stranger", False)],
)
def test_who_writes_from_a_number_that_was_given_up(shop, clock, days, user_id, is_them):
    contact = shop.contact(1)
    writes(shop, "Hello", 1, "IN.1")
    changes_number(shop, 1, 2)
    clock.shift(timedelta(days=days))
    writes(shop, "Hello", 1, user_id)
    assert (identity.find(phone(1)) == contact) is is_them


def test_the_new_holder_of_a_number_cannot_lift_the_old_holders_opt_out_or_see_their_consent(shop, clock):
    shop.contact(1)
    writes(shop, "Please stop", 1, "IN.1")
    changes_number(shop, 1, 2)
    clock.shift(timedelta(days=200))
    writes(shop, "START", 1, "IN.stranger")
    mover, holder = identity.find(phone(2)), identity.find(phone(1))
    assert (mover.marketing, holder.marketing) == ("opted_out", "opted_in")
    assert consent.ledger(mover).filter(evidence="Please stop").exists()
    assert not consent.ledger(holder).filter(evidence="Please stop").exists()


def test_moving_to_a_number_that_another_contact_gave_up_does_not_merge_the_two(shop):
    first, second = shop.contact(1), shop.contact(3)
    changes_number(shop, 1, 2), changes_number(shop, 3, 1)
    assert (identity.find(phone(2)), identity.find(phone(1))) == (first, second)


def test_a_mistyped_number_stops_being_theirs_and_its_opt_out_holds_at_both(shop, actor):
    contact = shop.contact(1, name="Mira")
    writes(shop, "STOP", 1, "IN.stranger")
    change_number(Contact.objects.get(), phone(2), actor, was_mistyped=True)
    assert (identity.find(phone(1)), identity.find("IN.stranger")) == (None, None)
    corrected, stranger = identity.find(phone(2)), shop.contact(1)
    assert (corrected, corrected.marketing, corrected.last_replied_at) == (contact, "opted_out", None)
    assert consent.ledger(corrected).filter(source="Checkout").exists()
    assert stranger.marketing == "opted_out"
    assert shop.delivered_message(2, text="Hello").status == Status.SUPPRESSED


@pytest.mark.parametrize(("opted_in", "source"), [(True, "Checkout"), (False, "")])
def test_a_strangers_start_is_not_the_contacts_opt_in(shop, actor, opted_in, source):
    shop.contact(1, opted_in=opted_in)
    writes(shop, "START", 1)
    change_number(Contact.objects.get(), phone(2), actor, was_mistyped=True)
    assert Contact.objects.get().opt_in_source == source


def test_after_a_correction_waiting_messages_follow_and_late_news_of_the_stranger_does_not(shop, actor):
    contact = shop.contact(1)
    sent = shop.message(1, "order_update")
    shop.send()
    sent.refresh_from_db()
    shop.message(1, "order_update")
    change_number(contact, phone(2), actor, was_mistyped=True)
    shop.report(sent, "delivered", recipient_user_id="IN.stranger")
    shop.send()
    assert [to.lstrip("+") for to in shop.sent_to] == [phone(1)[1:], phone(2)[1:]]
    assert identity.find("IN.stranger") is None


def test_staff_can_record_a_new_number_and_later_forget_the_old(shop, signed_in):
    contact, browser = shop.contact(1), signed_in("marketer")
    Contact.objects.update(is_test_number=True, last_read_at=timezone.now())
    browser.post(f"/w/shop/contacts/{contact.pk}/edit/", {"phone": phone(2), "why": "moved"})
    moved = identity.find(phone(1))
    assert (moved.phone, moved.is_test_number, moved.last_read_at) == (phone(2), False, timezone.now())
    browser.post(f"/w/shop/contacts/other-numbers/{moved.aliases.get().pk}/forget/")
    assert identity.find(phone(1)) is None
    assert consent.ledger(moved).get().source == "Checkout"
