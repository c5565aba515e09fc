from datetime import timedelta

import pytest

from campaigns.studio import drafting, library, submitting
from campaigns.studio.definition import Button, Card
from campaigns.studio.models import Draft
from campaigns.studio.reading import definition_of
from campaigns.studio.review import review_of
from crm.errors import Refusal
from crm.whatsapp import content
from crm.whatsapp.models import Template
from crm.workspaces.audit import PRODUCT
from deliveries.singles import send_message
from tests.campaigns.studio.writing import BODY, approve, at_meta, draft_of
from tests.crm.media.examples import MP4, PDF, stored
from tests.shop import phone


def every_kind():
    image, video, document = (str(file.pk) for file in (stored(), stored(MP4, "a.mp4"), stored(PDF, "a.pdf")))
    buttons = [
        Button("link", "Track", "https://marigold.example/t/{{1}}", example="a1"),
        Button("link", "Browse", "https://marigold.example/new", count_clicks=True),
        Button("call", "Ring us", phone="+919800000000"),
        Button("copy_code", example="TEN"),
        Button("quick_reply", "Stop offers"),
    ]
    card = Card(image, "Yours for {{1}} this week", [Button("link", "Open", "https://marigold.example/a")])
    on_cards = {"1": "Mira", "2": "1042", "card.0.1": "₹500", "card.1.1": "₹700"}
    named = {"body": "Hi {{who}}, it has left our workshop.", "examples": {"who": "Mira", "header.order": "7"}}
    return {
        "image": {"category": "MARKETING", "header": "image", "header_file": image, "buttons": buttons},
        "video": {"header": "video", "header_file": video, "footer": "Marigold"},
        "document": {"header": "document", "header_file": document},
        "named": {"header": "text", "header_text": "Order {{order}}", **named},
        "cards": {"category": "MARKETING", "cards": [card, card], "examples": on_cards},
        "code": {"category": "AUTHENTICATION", "body": "", "examples": {}, "expires_minutes": 5, "code_button": "Copy"},
    }


def test_every_kind_of_template_is_approved_reads_back_as_written_and_is_delivered(shop):
    for number, (name, parts) in enumerate(every_kind().items(), start=1):
        draft = draft_of(shop, name=name, **parts)
        template = approve(shop, draft)
        assert (template.status, template.meta_id) == ("APPROVED", at_meta(shop, name).id)
        assert definition_of(template) == draft.definition
        values = {one.key: "123" for one in content.variables_of(template) if one.kind in ("text", "link", "coupon")}
        values |= {key: f"file:{file}" for key, file in template.example_files.items()}
        values |= {"button.1": "https://marigold.example/new"} if name == "image" else {}
        shop.contact(number)
        send_message(shop.channel, phone(number), template=template, variables=values)
    shop.work()
    assert [row.status in ("delivered", "read") for row in shop.rows()] == [True] * 6
    assert not Draft.objects.exists()


def test_a_draft_that_breaks_a_rule_or_lacks_its_file_never_reaches_meta(shop):
    for parts, words in [
        ({"header": "image"}, "Upload the image"),
        ({"header": "video", "header_file": str(stored().pk)}, "Upload the video"),
        ({"name": "order_update"}, "already exists in English"),
        ({"name": "weekly_offer", "language": "hi"}, "All languages of weekly_offer are marketing"),
    ]:
        with pytest.raises(Refusal, match=words):
            submitting.submit(draft_of(shop, **parts), PRODUCT)
    assert shop.number.account.created_at == []


def test_a_second_click_submits_nothing_and_a_refused_draft_is_kept_with_metas_words(shop):
    draft = draft_of(shop)
    template = approve(shop, draft)
    with pytest.raises(Refusal):
        submitting.submit(draft, PRODUCT)
    assert len(shop.number.account.created_at) == 1

    submitting.delete_template(template, PRODUCT)
    again = draft_of(shop)
    assert "blocks the name for 30 days" in review_of(again).problems[0].message
    with pytest.raises(Refusal, match="being deleted"):
        submitting.submit(again, PRODUCT)
    again.refresh_from_db()
    assert (again.definition.body, again.submitting_at) == (BODY, None)
    assert "being deleted" in again.refusal


def test_languages_share_a_name_and_are_deleted_one_at_a_time(shop):
    english = approve(shop, draft_of(shop))
    draft = drafting.start_translation(english, "es")
    assert "Translate it" in review_of(draft).problems[0].message
    spanish = approve(shop, draft)
    shop.contact()
    send_message(shop.channel, phone(1), template=spanish, variables={"1": "a", "2": "b"})
    with pytest.raises(Refusal, match="1 waiting message"):
        submitting.delete_template(spanish, PRODUCT)
    submitting.delete_template(spanish, PRODUCT, even_if_used=True)
    shop.work()
    assert (at_meta(shop).status, at_meta(shop, language="es")) == ("APPROVED", None)
    assert Template.objects.get(pk=english.pk).status == "APPROVED"
    assert shop.sent_to == []


def test_an_approved_template_is_edited_once_a_day_or_becomes_a_new_one(shop, clock):
    def edit(words):
        draft = drafting.start_edit(template)
        definition = draft.definition
        definition.body += words
        drafting.save_draft(draft, definition)
        return draft

    template = approve(shop, draft_of(shop))
    template = approve(shop, edit(" Thanks."))
    assert at_meta(shop).component("BODY")["text"] == content.preview(template).body == BODY + " Thanks."
    with pytest.raises(Refusal, match="one edit in 24 hours"):
        submitting.submit(second := edit(" Bye."), PRODUCT)
    drafting.make_new_template(second)
    assert submitting.submit(second, PRODUCT).name == "shipped_v2"
    clock.shift(timedelta(hours=24, seconds=1))
    assert submitting.submit(edit(" Soon."), PRODUCT).status == "PENDING"


def test_a_starter_is_submitted_once_however_often_it_is_asked_for(shop):
    first, second = (library.add_starter(shop.channel, "cash_on_delivery", PRODUCT) for _ in range(2))
    assert (first, first.language, len(shop.number.account.created_at)) == (second, "en_US", 1)
