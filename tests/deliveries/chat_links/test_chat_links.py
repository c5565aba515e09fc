import time
from datetime import timedelta
from decimal import Decimal
from urllib.parse import parse_qs, urlsplit
from xml.etree.ElementTree import XML

import png
import pytest
import qrcode

from contacts import consent, identity
from contacts.erasing import erase_contacts
from contacts.models import Contact
from contacts.orders.recording import record_order
from crm.workspaces.audit import PRODUCT
from deliveries import answerers
from deliveries.chat_links.models import Chat
from deliveries.models import InboundMessage
from tests.shop import phone, text_from

QUESTION = "Would you like offers and news from Shop on WhatsApp? Reply STOP at any time."


@pytest.fixture
def make(shop, api):
    def make_link(**more):
        body = {"name": "Counter", "channel": shop.channel.pk, "text": "Hello & नमस्ते, 50% off?"}
        return api.ok("POST", "chat-links/", body | more)

    return make_link


def typed_by(link):
    return parse_qs(urlsplit(link["url"]).query)["text"][0]


def write(shop, number, text, **more):
    shop.tell(messages=[text_from(number, text, **more)])


def asked(shop, link, *numbers):
    """They open the link, and each gets the question. Returns its wamids."""
    for number in numbers:
        shop.number.receive_text(phone(number), typed_by(link))
    shop.hear()
    shop.send()
    shop.hear()
    assert {row.error_code for row in shop.rows()} == {None}
    return [shop.rows()[index].wamid for index in range(len(numbers))]


def tap(shop, number, wamid, title):
    shop.number.handset(phone(number)).choose(wamid, title)
    shop.hear()


def person(number):
    return Contact.objects.get(phone=phone(number))


def said_to(shop, number):
    return [row.text for row in shop.rows() if row.address == phone(number)]


def counts(api, link):
    now = api.ok("GET", f"chat-links/{link['id']}/")
    return now["chats"], now["opt_ins"], now["declined"], now["orders"]


def test_writing_in_is_not_consent_but_a_yes_is_and_the_ledger_keeps_what_was_asked(shop, api, make):
    link = make(tag="Counter")
    (question,) = asked(shop, link, 1)
    assert (person(1).marketing, person(1).tags, counts(api, link)) == ("none", ["Counter"], (1, 0, 0, 0))
    api.ok("PATCH", f"chat-links/{link['id']}/", {"question": "Something else?", "yes_label": "Sure"})
    tap(shop, 1, question, "Yes, please")
    tap(shop, 1, question, "Yes, please")
    line = consent.ledger(person(1)).filter(action="opted_in").first()
    assert (line.action, line.route, line.evidence) == (
        "opted_in",
        "button",
        f"Asked “{QUESTION}” Tapped “Yes, please”",
    )
    assert (person(1).marketing, counts(api, link)) == ("opted_in", (1, 1, 0, 0))
    assert said_to(shop, 1) == [QUESTION, "Thank you! You are on our list."]

    write(shop, 1, "Do you deliver?")
    assert [answerers.is_answered(each) for each in InboundMessage.objects.order_by("pk")] == [True, True, True, False]


def test_a_no_is_recorded_without_an_opt_out_or_a_review_and_they_may_change_their_mind(shop, api, make, clock):
    link = make()
    (question,) = asked(shop, link, 1)
    tap(shop, 1, question, "No, thanks")
    assert (person(1).marketing, person(1).known_standing.review_since) == ("none", None)
    assert [line.action for line in consent.ledger(person(1))] == ["declined"]
    clock.shift(timedelta(days=2))
    write(shop, 1, typed_by(link))
    assert (said_to(shop, 1).count(QUESTION), counts(api, link)) == (1, (2, 0, 1, 0))
    assert not answerers.is_answered(InboundMessage.objects.latest("pk"))

    tap(shop, 1, question, "Yes, please")
    assert person(1).marketing == "opted_in"
    tap(shop, 1, question, "No, thanks")
    assert shop.message(1).verdict["code"] == "no_opt_in"


def test_a_typed_yes_counts_only_as_the_first_word_after_the_question_and_a_button_only_from_its_reader(shop, make):
    asked(shop, make(), 1, 2, 3)
    write(shop, 1, "Yes!")
    write(shop, 2, "Is it in blue?")
    write(shop, 2, "yes")
    theirs = {"id": f"opt-in:{Chat.objects.earliest('pk').pk}:yes", "title": "Yes, please"}
    write(shop, 3, "", type="interactive", interactive={"type": "button_reply", "button_reply": theirs})
    assert [person(number).marketing for number in (1, 2, 3)] == ["opted_in", "none", "none"]


def test_a_yes_that_arrives_after_a_later_stop_does_not_undo_it(shop, make, clock):
    (question,) = asked(shop, make(), 1)
    earlier = str(int(time.time()))
    clock.shift(60)
    write(shop, 1, "STOP")
    write(shop, 1, "Yes, please", timestamp=earlier, context={"id": question})
    assert (person(1).marketing, "Thank you! You are on our list." in said_to(shop, 1)) == ("opted_out", False)


def test_those_who_have_decided_and_stale_messages_are_counted_but_not_asked(shop, api, make):
    link = make()
    shop.contact(1)
    consent.staff_opt_out(shop.contact(2, opted_in=False), PRODUCT)
    write(shop, 1, typed_by(link))
    write(shop, 2, typed_by(link))
    write(shop, 3, typed_by(link), timestamp=str(int(time.time()) - 2 * 86400))
    assert (counts(api, link), shop.rows()) == ((3, 0, 0, 0), [])


def test_a_link_is_known_by_its_code_or_else_by_its_whole_text(shop, api, make):
    coded, bare = make(asks_opt_in=False), make(text="Send me the menu", with_code=False, asks_opt_in=False)
    assert coded["url"].startswith(f"https://wa.me/{shop.number.digits}?text=Hello%20%26")
    write(shop, 1, "Other words " + typed_by(coded)[-11:].lower())
    write(shop, 1, typed_by(coded))
    write(shop, 2, "send me  the MENU!")
    write(shop, 3, "Do not send me the menu yet")
    write(shop, 4, typed_by(coded), context={"forwarded": True})
    assert (counts(api, coded)[0], counts(api, bare)[0]) == (1, 1)

    body = {"name": "Again", "channel": shop.channel.pk, "text": "Hello"}
    for change, field in [
        ({"text": "Send me the menu.", "with_code": False}, "text"),
        ({"text": "Stop"}, "text"),
        ({"text": typed_by(coded)}, "text"),
        ({"yes_label": "Unsubscribe"}, "yes_label"),
        ({"no_label": "yes, please"}, "no_label"),
        ({"no_label": "x" * 21}, "no_label"),
    ]:
        assert list(api.call("POST", "chat-links/", body | change).json()["error"]["fields"]) == [field]
    assert api.call("PATCH", f"chat-links/{bare['id']}/", {"text": "Menu"}).status_code == 400


def test_an_order_goes_to_the_last_chat_in_the_week_before_it_and_counts_outlive_a_contact(shop, api, make, clock):
    first, last = make(asks_opt_in=False), make(asks_opt_in=False)
    money = {"total": Decimal(5), "currency": "INR"}
    for name, wait, link in [("before", 0, first), ("first", 1, last), ("last", 1, None), ("late", 7, None)]:
        clock.shift(timedelta(days=wait))
        record_order(name, phone=phone(1), **money)
        clock.shift(60)
        if link:
            write(shop, 1, typed_by(link))
    identity.merge(shop.contact(2), person(1))
    listed = api.ok("GET", "chat-links/")["results"]
    assert [(each["orders"], each["revenue"]) for each in listed] == [(1, {"INR": "5.000"})] * 2
    erase_contacts(Contact.objects.all(), PRODUCT)
    assert (counts(api, first), Chat.objects.exclude(contact=None).count()) == ((1, 0, 0, 0), 0)


def test_an_ad_is_credited_from_its_referral_with_its_free_window(shop, api, clock, signed_in):
    def windows():
        return [chat["free_window"]["phase"] for chat in api.ok("GET", f"chat-links/{ad['id']}/chats/")["results"]]

    for number in (1, 2):
        shop.number.receive_text(phone(number), "Price?", referral={"source_id": "77", "headline": "Kurtas"})
    shop.hear()
    (ad,) = api.ok("GET", "chat-links/")["results"]
    assert (ad["origin"], ad["name"], ad["chats"], ad["url"], shop.rows()) == ("ad", "Kurtas", 2, None, [])
    assert shop.delivered_message(1, text="It is 900").pricing["type"] == "free_entry_point"
    assert windows() == ["awaits_reply", "open"]
    assert "Reply to open it" in signed_in("viewer").get(f"/w/shop/chat-links/{ad['id']}/").text
    clock.shift(timedelta(hours=73))
    assert windows() == ["missed", "ended"]

    api.ok("PATCH", f"chat-links/{ad['id']}/", {"asks_opt_in": True})
    write(shop, 3, "Hi", referral={"source_id": 78, "headline": ["odd"]})
    write(shop, 4, "Hi", referral="odd")
    assert (said_to(shop, 3), said_to(shop, 4), InboundMessage.objects.count()) == ([QUESTION], [], 4)


def test_the_qr_files_hold_the_link(api, make):
    link = make()
    expected = qrcode.QRCode()
    expected.add_data(link["url"])
    _, _, rows, _ = png.Reader(bytes=api.call("GET", f"chat-links/{link['id']}/qr/?type=png").content).read()
    assert [[not pixel for pixel in row[10::20]] for row in list(rows)[10::20]] == expected.get_matrix()
    drawing = XML(api.call("GET", f"chat-links/{link['id']}/qr/").content)
    assert drawing.find("{*}path").get("d").count("M") == sum(map(sum, expected.get_matrix()))
    assert api.call("GET", f"chat-links/{link['id']}/qr/?type=gif").status_code == 400
