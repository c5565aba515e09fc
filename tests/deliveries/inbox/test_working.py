from datetime import timedelta
from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from contacts.orders.recording import record_order
from crm.media.models import File
from crm.workspaces.models import Membership
from deliveries.inbox import handling
from deliveries.models import Delivery, InboundMessage
from tests.crm.media.examples import MP4, OPUS, PDF, PNG
from tests.deliveries.inbox.conftest import words
from tests.shop import phone, text_from


def test_a_quiet_poll_writes_nothing_and_any_news_ends_it(desk):
    def stamp_after(stamp):
        response = desk.post("live", stamp=stamp, doing="looking", at_end="")
        return response.json()["stamp"] if response.status_code == 200 else None

    stamp = stamp_after("")
    with CaptureQueriesContext(connection) as queries:
        assert stamp_after(stamp) is None
    assert [query["sql"][:6] for query in queries] == ["SELECT"] * 7

    for news in [
        lambda: desk.shop.tell(messages=[text_from(2, "Hello")]),
        lambda: desk.shop.message(1, "order_update"),
        desk.shop.send,
        desk.shop.hear,
        lambda: desk.post("live", desk.signed_in("owner"), doing="typing"),
        lambda: desk.clock.shift(timedelta(minutes=1)),
    ]:
        news()
        assert (stamp := stamp_after(stamp))


def test_only_an_agent_who_is_looking_reads_a_conversation(desk):
    desk.phone.text("Hello?")
    desk.work()
    desk.post("live", desk.signed_in("viewer"), doing="looking", at_end="")
    desk.post("live", at_end="")
    assert "2 unread" in desk.listed("show=unread")
    assert 'title="Unread conversations">1<' in desk.agent.get("/w/shop/contacts/").text

    assert desk.post("live", doing="looking", at_end="").json()["unread"] == ""
    desk.work()
    assert desk.shop.number.marked_read == [InboundMessage.objects.latest("pk").wamid]
    desk.do("change", do="unread")
    assert "1 unread" in desk.listed()


def test_two_agents_see_each_others_work_and_a_note_is_never_sent(desk):
    owner = desk.signed_in("owner")
    desk.post("live", owner, doing="typing")
    assert "owner@shop.example is typing…" in desk.sees("state")
    for _ in range(2):
        desk.do("note", owner, text="She is a regular", key="once")
    desk.do("change", owner, do=f"assign:{Membership.objects.get(role='agent').pk}")
    assert desk.sees().count("She is a regular") == 1
    assert "owner@shop.example assigned this to agent@shop.example" in desk.sees()
    assert "Asha" in desk.listed("show=mine") and "Asha" not in desk.listed("show=unassigned")
    assert not desk.shop.number.calls

    desk.signed_in("viewer")
    assert "A viewer cannot reply" in desk.post("change", do=f"assign:{Membership.objects.get(role='viewer').pk}").text
    desk.do("change", owner, do="close")
    assert "Asha" in desk.listed("show=closed") and "Asha" not in desk.listed()
    desk.phone.text("One more thing")
    desk.work()
    assert "One more thing" in desk.listed()
    desk.clock.shift(timedelta(seconds=30))
    assert "owner" not in desk.sees("state")


def test_search_finds_names_numbers_messages_replies_and_notes_even_when_closed(desk):
    desk.shop.tell(messages=[text_from(2, "100% cotton?")])
    desk.do("reply", text="Your voucher is ZX81")
    desk.do("note", text="Wholesale buyer")
    desk.do("change", do="close")
    for text in ("rao asha", "098000 00001", "BLUE KURTA", "zx81", "wholesale"):
        assert "Asha" in desk.listed(f"q={text}") and "cotton" not in desk.listed(f"q={text}")
    assert "cotton" in desk.listed("q=00%25") and "Asha" not in desk.listed("q=00%25")


def test_a_reply_goes_once_takes_the_conversation_and_ends_a_hand_over_and_its_draft(desk):
    handling.hand_over(desk.conversation, "They ask about stock.")
    handling.offer_draft(desk.conversation, "It is in stock.")
    assert "It is in stock. Use this draft" in desk.sees("state")
    assert "Asha" in desk.listed("show=needs_person")
    quote = f"inbound-{InboundMessage.objects.get().pk}"
    for _ in range(2):
        desk.do("reply", text="Yes, it is.", key="k", quote=quote)
    (message,) = desk.shop.number.messages
    assert (message.body["text"]["body"], message.body["context"]) == ("Yes, it is.", {"message_id": desk.first})
    assert "Asha" in desk.listed("show=mine") and "Asha" not in desk.listed("show=needs_person")
    assert "draft" not in desk.sees("state")


def test_images_documents_audio_and_video_are_sent_and_a_bad_one_is_refused_in_words(desk):
    for name, content, caption in [
        ("a.png", PNG, "Look"),
        ("a.pdf", PDF, "Bill"),
        ("a.ogg", OPUS, ""),
        ("a.mp4", MP4, ""),
    ]:
        for _ in range(2):
            desk.do("reply", text=caption, file=SimpleUploadedFile(name, content), key="k")
    sent = [(each.body["type"], each.body[each.body["type"]].get("caption")) for each in desk.shop.number.messages]
    assert sent == [("image", "Look"), ("document", "Bill"), ("audio", None), ("video", None)]
    assert all(file.url in desk.markup("entries") for file in File.objects.all())

    for data, problem in [
        ({"file": SimpleUploadedFile("a.gif", b"GIF89a" + bytes(20))}, "is a GIF image"),
        ({"file": SimpleUploadedFile("a.ogg", OPUS), "text": "Listen"}, "separately"),
        ({"text": "x" * 4100}, "Shorten this by 4"),
        ({"text": " "}, "Write something"),
        ({"text": "Yes", "quote": "inbound-0"}, "can be quoted"),
    ]:
        response = desk.post("reply", **data)
        assert response.status_code == 400 and problem in response.text
    assert Delivery.objects.count() == File.objects.count() == 4
    assert "a.png" not in desk.post("template", template=desk.shop.template("lookbook").pk).text


def test_the_window_counts_down_and_then_only_a_template_that_the_gate_allows_is_offered(desk):
    desk.clock.shift(timedelta(hours=22, minutes=29))
    assert "1 h 30 min left" in desk.sees("state")
    desk.phone.text("STOP")
    desk.work()
    assert "Opted out" in desk.sees("person")
    desk.clock.shift(timedelta(hours=24))
    assert "Choose a template" in desk.sees("state")
    assert "Send a template instead" in desk.post("reply", text="Hello").text

    offer, update = desk.shop.template("weekly_offer").pk, desk.shop.template("order_update").pk
    assert "It cannot go to them" in words(desk.post("template", template=offer).text)
    assert "Hi Asha" in words(desk.post("template", template=update).text)
    filled = {"template": update, "send": "1", "key": "k", f"{update}-1": "Asha"}
    assert "required" in desk.post("template", **filled).text
    for _ in range(2):
        desk.do("template", **filled | {f"{update}-2": "#1001"})
    assert [message.template for message in desk.shop.number.messages if message.template] == ["order_update"]


def test_staff_can_write_first_and_see_the_contact_consent_and_orders(desk):
    contact = desk.shop.contact(2, name="Dev", tags=["VIP"], fields={"City": "Pune"})
    record_order("1", phone=phone(2), number="#1001", total=Decimal(1499), currency="INR")
    page = words(desk.agent.post(f"/w/shop/inbox/with/{contact.pk}/", follow=True).text)
    for part in ("They have not written", "VIP", "City: Pune", "Opted in Checkout", "#1001 1,499.00 INR"):
        assert part in page
    assert "Dev" not in desk.listed()


def test_a_saved_reply_is_offered_with_the_names_filled_in(desk):
    url, reply = "/w/shop/inbox/saved-replies/", {"title": "Hello", "text": "Hi {first_name}, it is {my_name}. {x}"}
    assert desk.agent.post(url, reply).status_code == 302
    assert "already a saved reply" in desk.agent.post(url, reply | {"title": "hello"}).text
    assert 'data-saved="Hi Asha, it is. {x}"' in desk.agent.get(desk.url).text
