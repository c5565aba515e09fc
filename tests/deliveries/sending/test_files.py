"""Messages that carry stored files, cards and special buttons, all the way to the sandbox."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.automations.message_fields import MessageFields
from campaigns.automations.rules.actions.sending import EVENT, fillings_for
from contacts.erasing import erase_contacts
from contacts.models import Contact
from crm.errors import Refusal
from crm.events.models import Alert
from crm.media.models import File
from crm.media.pruning import prune
from crm.whatsapp import content
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import in_workspace
from deliveries.outcomes import latest_attempts
from deliveries.reasons import reason_for
from deliveries.sending.lanes import open_lanes
from deliveries.singles import send_message
from tests.crm.media.examples import MP4, OPUS, PDF, PNG, carousel, media_header, png, stored
from tests.shop import NAME, phone

BODY = {"type": "BODY", "text": "Here it is."}


def lookbook(shop, file, to=1):
    shop.contact(to)
    variables = {"1": "Mira", "header.1": file.reference}
    return send_message(shop.channel, phone(to), template=shop.template("lookbook"), variables=variables)


def statuses():
    return list(latest_attempts().order_by("pk").values_list("status", flat=True))


def sent_components(shop):
    return shop.number.messages[-1].body["template"]["components"]


def test_a_campaigns_image_is_uploaded_once_and_again_before_meta_forgets_it(shop, clock):
    shop.crowd(3)
    photo = stored()
    shop.launch("lookbook", variables={"1": NAME, "header.1": photo.reference})
    shop.work()

    [upload] = shop.number.uploads
    assert (upload.content, statuses()) == (PNG, ["delivered"] * 3)
    assert sent_components(shop)[0]["parameters"] == [{"type": "image", "image": {"id": upload.id}}]

    clock.shift(timedelta(days=31))
    assert prune(timezone.now()) == 0
    lookbook(shop, photo)
    shop.work()
    assert (len(shop.number.uploads), statuses()) == (2, ["delivered"] * 4)


def test_the_reviewed_file_goes_unless_another_is_named(shop, api):
    template = shop.add_template("invoice", [media_header("DOCUMENT"), BODY], "UTILITY")
    template.example_files = {"header.1": stored(PDF, "Price list.pdf").pk}
    template.save()
    message = {"channel": str(shop.channel.pk), "to": phone(1), "template": "invoice"}
    names = []
    for value in ("", stored(PDF, "Yours.pdf").reference, "https://shop.example/Bill%207.pdf?key=1"):
        api.ok("POST", "messages/", message | {"variables": {"header.1": value}})
        shop.work()
        names.append(sent_components(shop)[0]["parameters"][0]["document"]["filename"])
    assert (names, statuses()) == (["Price list.pdf", "Yours.pdf", "Bill 7.pdf"], ["delivered"] * 3)


def test_an_event_without_its_file_does_not_send_the_sample_in_its_place(shop):
    template = shop.add_template("invoice", [media_header("DOCUMENT"), BODY], "UTILITY")
    template.example_files = {"header.1": stored(PDF).pk}
    variables = fillings_for(template, {"variables": {"header.1": {"field": EVENT + "invoice"}}}, {})
    assert (
        send_message(shop.channel, phone(1), template=template, variables=variables).verdict["code"]
        == "missing_variable"
    )


def test_each_card_goes_with_its_own_picture_words_and_link(shop):
    shop.contact(name="Mira Rao")
    template, variables = shop.add_template("cards", carousel()), {"1": NAME}
    for index in range(2):
        own = {"header.1": stored(png(index + 1)).reference, "1": f"₹{index}99", "button.1": f"item-{index}"}
        variables |= {f"card.{index}.{key}": value for key, value in own.items()}
    shop.launch("cards", variables=variables)
    shop.work()

    assert statuses() == ["delivered"]
    for index, card in enumerate(sent_components(shop)[1]["cards"]):
        picture, words, link = (part["parameters"][0] for part in card["components"])
        assert shop.sandbox.shelf.media[picture["image"]["id"]].content == png(index + 1)
        assert (card["card_index"], words["text"], link["text"]) == (index, f"₹{index}99", f"item-{index}")
    shown = content.preview(template, shop.rows()[0].variables)
    assert [card.body for card in shown.cards] == ["Only ₹099 today", "Only ₹199 today"]


def test_a_video_goes_with_a_coupon_to_copy(shop):
    shop.contact()
    coupon = {"type": "BUTTONS", "buttons": [{"type": "COPY_CODE", "example": ["SNOW10"]}]}
    shop.add_template("film", [media_header("VIDEO"), BODY, coupon])
    shop.launch("film", variables={"header.1": stored(MP4, "film.mp4").reference, "button.0": "RAIN20"})
    shop.work()
    assert statuses() == ["delivered"]
    assert sent_components(shop)[1]["parameters"] == [{"type": "coupon_code", "coupon_code": "RAIN20"}]


def test_a_file_that_cannot_go_is_refused_before_any_call(shop, other_workspace):
    with in_workspace(other_workspace):
        foreign = stored()
    received = stored()
    File.objects.filter(pk=received.pk).update(is_received=True)
    for file, cause in [(foreign, "There is no file"), (received, "A customer sent"), (stored(PDF), "Choose a JPEG")]:
        with pytest.raises(Refusal, match=cause):
            shop.launch("lookbook", variables={"1": NAME, "header.1": file.reference})
    with pytest.raises(Refusal, match="There is no file"):
        send_message(shop.channel, phone(1), content={"type": "image", "image": {"id": foreign.reference}})
    shop.work()
    assert (shop.number.calls, shop.number.uploads) == ([], [])


def test_a_kind_that_we_cannot_send_says_so_and_is_refused_before_any_call(shop):
    products = [BODY, {"type": "CAROUSEL", "cards": [{"components": [media_header("PRODUCT")]}] * 2}]
    payment = [BODY, {"type": "BUTTONS", "buttons": [{"type": "ORDER_DETAILS", "text": "Pay"}]}]
    for components, cause in [(products, "a product header on a card"), (payment, "an order details button")]:
        template = shop.add_template("odd", components)
        with pytest.raises(Refusal, match=f"It has {cause}, which Wellsent cannot send"):
            send_message(shop.channel, phone(1), template=template)
    offered = MessageFields(shop.channel)
    assert "cannot send their kind: odd." in offered.fields["template"].help_text
    assert (template.pk in offered.templates, statuses()) == (False, [])


def test_while_an_upload_fails_its_messages_wait_and_others_pass(shop, clock):
    shop.number.refuse_uploads_with = 131000
    lookbook(shop, stored())
    shop.contact(2)
    shop.message(2)
    shop.work()
    assert (statuses(), open_lanes(shop.channel, timezone.now())) == (["queued", "delivered"], [])

    clock.shift(10)
    shop.work()
    assert "waiting for a file" in Alert.objects.get(closed_at=None).title

    shop.number.refuse_uploads_with = None
    clock.shift(60)
    shop.work()
    assert (statuses(), len(shop.number.calls)) == (["delivered"] * 2, 2)
    assert not Alert.objects.filter(closed_at=None).exists()


def test_a_file_that_meta_refuses_leaves_its_messages_out_and_a_later_one_tries_again(shop, clock):
    shop.number.refuse_uploads_with = 131053
    photo = stored()
    first = lookbook(shop, photo)
    shop.work()
    first.refresh_from_db()
    assert "Meta refused “photo.png”" in reason_for(first, timezone.now()).reason

    shop.number.refuse_uploads_with = None
    clock.shift(1)
    lookbook(shop, photo)
    shop.work()
    assert (statuses(), len(shop.number.calls)) == (["suppressed", "delivered"], 1)


def test_a_copy_that_meta_has_lost_is_uploaded_again_for_the_next_message(shop):
    photo = stored()
    for to in (1, 2, 3):
        lookbook(shop, photo, to)
        shop.work()
        shop.sandbox.shelf.media.clear()
    assert statuses() == ["delivered", "failed", "delivered"]


def test_files_go_free_form_inside_the_window_only(shop):
    shop.handset().text("Hello")
    shop.work()
    for data, name, caption in [
        (PNG, "a.png", "Look"),
        (MP4, "a.mp4", ""),
        (OPUS, "a.ogg", ""),
        (PDF, "a.pdf", "Bill"),
    ]:
        send_message(shop.channel, phone(1), file=stored(data, name), text=caption)
        shop.work()
    send_message(shop.channel, phone(2), file=stored())
    with pytest.raises(Refusal, match="no caption on audio"):
        send_message(shop.channel, phone(1), file=stored(OPUS), text="Listen")
    shop.work()

    assert statuses() == ["delivered"] * 4 + ["suppressed"]
    assert [message.body["type"] for message in shop.number.messages] == ["image", "video", "audio", "document"]
    document = {"id": shop.number.uploads[-1].id, "filename": "a.pdf", "caption": "Bill"}
    assert (shop.number.messages[-1].body["document"], len(shop.number.uploads)) == (document, 4)


def test_a_file_that_one_person_was_sent_is_erased_with_them_and_one_that_others_need_is_not(shop, clock):
    header, attached, shared, in_a_campaign = (stored(name=f"{name}.png") for name in ("bill", "a", "b", "c"))
    for file in (header, header, shared, in_a_campaign):
        lookbook(shop, file)
    send_message(shop.channel, phone(1), file=attached)
    lookbook(shop, shared, to=2)
    shop.draft("lookbook", variables={"1": NAME, "header.1": in_a_campaign.reference})
    offered = str(MessageFields(shop.channel, template=shop.template("lookbook")))
    assert ("bill.png" in offered, "c.png" in offered) == (False, True)
    clock.shift(timedelta(days=31))
    assert prune(timezone.now()) == 0

    erase_contacts(Contact.objects.filter(phone=phone(1)), PRODUCT)
    assert set(File.objects.all()) == {shared, in_a_campaign}
