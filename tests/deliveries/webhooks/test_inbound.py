import time
from datetime import timedelta

import pytest

from campaigns.progress import progress_of
from contacts.erasing import erase_contacts
from contacts.models import ConsentRecord, Contact
from deliveries.models import InboundMessage
from tests.shop import phone, text_from

USER = {"from_user_id": "IN.9001"}


def marketing():
    return Contact.objects.get().marketing


def preference(value, seconds_ago=0):
    details = {"wa_id": phone(1)[1:], "category": "marketing_messages", "timestamp": int(time.time()) - seconds_ago}
    return {"field": "user_preferences", "user_preferences": [details | {"value": value}]}


def test_a_message_from_an_unknown_number_makes_a_contact_without_consent(shop):
    shop.tell(messages=[text_from(1, "Hello")], contacts=[{"wa_id": phone(1)[1:], "profile": {"name": "Mi\0ra"}}])
    contact = Contact.objects.get()
    assert (contact.phone, contact.name, contact.marketing) == (phone(1), "Mira", "none")
    assert contact.last_replied_at


def test_their_profile_name_does_not_replace_ours(shop):
    shop.contact(name="Mira Shah")
    shop.tell(messages=[text_from(1, "Hello")], contacts=[{"wa_id": phone(1)[1:], "profile": {"name": "~m~"}}])
    assert Contact.objects.get().name == "Mira Shah"


def test_stop_then_start_and_a_repeat_of_the_stop(shop):
    shop.contact()
    stop = text_from(1, "STOP")
    shop.tell(messages=[stop])
    assert marketing() == "opted_out"
    shop.tell(messages=[text_from(1, "START"), stop])
    assert (marketing(), InboundMessage.objects.count()) == ("opted_in", 2)


@pytest.mark.parametrize(("newer", "older", "result"), [("START", "STOP", "opted_in"), ("STOP", "START", "opted_out")])
def test_what_they_said_last_wins_whichever_arrives_last(shop, newer, older, result):
    shop.contact()
    shop.tell(messages=[text_from(1, newer)])
    shop.tell(messages=[text_from(1, older, timestamp=str(int(time.time()) - 60))])
    assert marketing() == result


def test_a_forwarded_start_is_not_their_consent(shop):
    shop.tell(messages=[text_from(1, "START", context={"forwarded": True})])
    assert marketing() == "none"


def test_the_switch_inside_whatsapp_stops_and_resumes_and_repeats_are_harmless(shop):
    shop.contact()
    for value, result in [("resume", "opted_in"), ("stop", "opted_out"), ("resume", "opted_out")]:
        shop.tell(**preference(value, seconds_ago=5))
        assert marketing() == result
    shop.tell(**preference("resume"))
    assert marketing() == "opted_in"


def test_resuming_inside_whatsapp_is_no_opt_in_but_signing_up_is(shop):
    shop.tell(**preference("resume", seconds_ago=5))
    assert marketing() == "none"
    shop.tell(**preference("signup"))
    assert marketing() == "opted_in"


def test_a_tap_on_stop_offers_opts_out_and_is_tied_to_its_campaign(shop):
    shop.contact()
    campaign = shop.launch()
    shop.work()
    shop.delivered_message(template="order_update")
    shop.number.tap_button(phone(1), "Stop offers", shop.rows(campaign)[0].wamid)
    shop.hear()
    totals = progress_of(campaign).totals
    assert (marketing(), totals.opted_out, totals.replied) == ("opted_out", 1, 0)
    assert ConsentRecord.objects.filter(action="opted_out", route="button", evidence="Stop offers").exists()


def test_a_reply_counts_for_the_campaign_only_within_three_days(shop, clock):
    shop.crowd(2)
    campaign = shop.launch()
    shop.work()
    shop.tell(messages=[text_from(1, "Price?"), text_from(1, "In blue?")])
    clock.shift(timedelta(days=4))
    shop.tell(messages=[text_from(2, "Hello")])
    assert progress_of(campaign).totals.replied == 1


@pytest.mark.parametrize(
    ("dialled", "wa_id"),
    [("+5541998765432", "554198765432"), ("+525541837296", "5215541837296"), ("+5491158372946", "541158372946")],
)
def test_a_stop_from_the_other_form_of_a_number_reaches_the_same_contact(shop, dialled, wa_id):
    shop.contact(dialled)
    shop.tell(messages=[text_from({"from": wa_id}, "STOP")])
    assert (Contact.objects.get().phone, marketing()) == (dialled, "opted_out")


def test_somebody_known_only_by_a_user_id_can_be_answered_and_can_stop(shop):
    shop.number.receive_text(phone(1), "Hello", user_id_only=True)
    shop.hear()
    contact = Contact.objects.get()
    assert (contact.phone, shop.delivered_message(contact.user_id, text="Hi").status) == ("", "delivered")
    assert (shop.number.calls[0].body["recipient"], "to" in shop.number.calls[0].body) == (contact.user_id, False)
    shop.number.receive_text(phone(1), "STOP", user_id_only=True)
    shop.hear()
    assert marketing() == "opted_out"


def test_a_receipt_teaches_us_their_user_id_so_a_stop_without_a_phone_finds_them(shop):
    shop.contact()
    shop.delivered_message()
    shop.number.receive_text(phone(1), "STOP", user_id_only=True)
    shop.hear()
    assert (Contact.objects.get().phone, marketing()) == (phone(1), "opted_out")


@pytest.mark.parametrize("deleted", [False, True])
def test_a_stop_under_a_user_id_follows_them_once_we_learn_their_phone(shop, actor, deleted):
    shop.tell(messages=[text_from(USER, "STOP")])
    if deleted:
        erase_contacts(Contact.objects.all(), actor)
    shop.contact(name="Mira")
    shop.tell(messages=[text_from(USER | {"from": phone(1)[1:]}, "Where is my order?")])
    contact = Contact.objects.get()
    assert (contact.phone, contact.name, contact.marketing) == (phone(1), "Mira", "opted_out")
    assert contact.inbound_messages.count() == (1 if deleted else 2)


def test_two_phones_are_never_made_one_person_by_a_shared_user_id(shop):
    shop.tell(messages=[text_from(USER | {"from": phone(number)[1:]}, "Hello") for number in (1, 2)])
    assert sorted(Contact.objects.values_list("phone", flat=True)) == [phone(1), phone(2)]


def test_a_changed_number_keeps_the_opt_out_and_takes_the_queued_messages(shop):
    shop.tell(messages=[text_from(1, "STOP")])
    shop.message(template="order_update")
    change = {"type": "user_changed_number", "wa_id": phone(2)[1:]}
    shop.tell(messages=[text_from(1, "", type="system", system=change)])
    shop.work()
    assert (Contact.objects.get().phone, marketing(), shop.sent_to) == (phone(2), "opted_out", [phone(2)] * 2)


@pytest.mark.parametrize(
    ("kind", "part", "text"),
    [
        ("image", {"id": "7", "caption": "This one"}, "This one"),
        ("interactive", {"type": "list_reply", "list_reply": {"id": "a", "title": "Blue"}}, "Blue"),
        ("interactive", None, ""),
        ("reaction", {"message_id": "wamid.x"}, ""),
        ("location", {"latitude": 1.5}, ""),
        ("contacts", [{"name": {}}], ""),
        ("hologram", {"depth": 3}, ""),
    ],
)
def test_every_kind_of_message_is_kept(shop, kind, part, text):
    shop.tell(messages=[{"from": phone(1)[1:], "id": "wamid.1", "timestamp": "1", "type": kind, kind: part}])
    message = InboundMessage.objects.get()
    assert (message.kind, message.text, message.content[kind]) == (kind, text, part)


def test_stop_resume_and_stop_within_one_second_ends_stopped(shop):
    shop.contact()
    for value in ("stop", "resume", "stop"):
        shop.tell(**preference(value))
    assert marketing() == "opted_out"


def test_a_repeated_resume_from_a_clock_that_runs_ahead_does_not_undo_a_later_stop(shop, clock):
    shop.contact()
    resume = preference("resume", seconds_ago=-20)
    for notice in (resume, preference("stop", seconds_ago=-21), resume):
        shop.tell(**notice)
        clock.shift(1)
    assert marketing() == "opted_out"


def test_a_preference_that_names_its_person_only_under_contacts_is_heeded(shop):
    shop.contact()
    notice = preference("stop")
    shop.tell(**notice, contacts=[{"wa_id": notice["user_preferences"][0].pop("wa_id")}])
    assert marketing() == "opted_out"


def test_a_tap_with_only_a_user_id_is_known_by_the_message_that_it_answers(shop):
    shop.contact()
    shop.message()
    shop.send()
    shop.tell(messages=[text_from(USER, "Stop promotions", context={"id": shop.rows()[0].wamid})])
    assert (Contact.objects.get().phone, marketing()) == (phone(1), "opted_out")
