"""Kinds of message, and refusals, as Meta's references describe them."""

from datetime import timedelta

from contacts.models import Contact
from deliveries.inbox import reading
from deliveries.models import InboundMessage
from tests.shop import text_from


def test_edits_and_deletions_are_shown_but_open_no_window_and_fire_no_rule(desk, api):
    answer = {"type": "send", "channel": str(desk.shop.channel.pk), "text": "We will answer soon."}
    api.ok("POST", "rules/", {"name": "Away", "when": {"type": "message"}, "then": [answer]})
    wrote_at = desk.conversation.last_inbound_at
    desk.phone.edit(desk.first, "Is the red kurta in stock?")
    desk.phone.unsupported("edit")
    desk.phone.delete(desk.first)
    desk.work()
    assert (desk.conversation.last_inbound_at, desk.conversation.unread) == (wrote_at, 3)
    assert not desk.shop.number.messages
    assert "Is the blue kurta in stock? Edited a message Is the red kurta in stock?" in desk.sees()
    assert "Is the blue kurta in stock? Deleted a message" in desk.sees()

    desk.phone.text("Hello?")
    desk.work()
    assert len(desk.shop.number.messages) == 1


def test_a_message_edited_into_stop_opts_out(desk):
    desk.phone.edit(desk.first, "STOP")
    desk.work()
    assert Contact.objects.get().marketing == "opted_out"


def test_what_is_said_in_a_group_is_passed_over(shop):
    shop.tell(messages=[text_from(1, "Hello, all", group_id="Z3JvdXA"), text_from(2, "Hello, you")])
    assert [message.text for message in InboundMessage.objects.all()] == ["Hello, you"]


def test_a_question_from_the_catalogue_names_its_product_and_quotes_nothing(desk):
    context = {"id": "wamid.none", "referred_product": {"catalog_id": "7", "product_retailer_id": "kurta-12"}}
    desk.phone.send("text", {"body": "In medium?"}, context=context)
    desk.work()
    assert "About the product kurta-12" in desk.sees() and "An earlier message" not in desk.sees()


def test_a_throttled_read_receipt_is_sent_again(desk):
    desk.shop.number.refuse_receipts_with = 130429
    reading.mark_read(desk.conversation)
    desk.work()
    assert not desk.shop.number.marked_read
    desk.shop.number.refuse_receipts_with = None
    desk.clock.shift(timedelta(minutes=1))
    desk.work()
    assert desk.shop.number.marked_read == [desk.first]


def test_only_the_free_window_after_an_ad_is_reported_as_a_conversation(shop):
    shop.handset(1).text("Hello", referral={})
    shop.handset(2).text("Hello")
    shop.hear()
    for person in (1, 2):
        shop.message(person, text="Welcome")
    shop.send()
    bodies = b"".join(webhook.body for webhook in shop.sandbox.take_webhooks(everything=True))
    assert (bodies.count(b'"pricing"'), bodies.count(b'"conversation"'), bodies.count(b'"expiration_')) == (4, 2, 1)
