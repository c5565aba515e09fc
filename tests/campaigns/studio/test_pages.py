import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.automations.message_fields import MessageFields
from campaigns.studio.definition import Button
from campaigns.studio.models import Draft
from crm.whatsapp.models import Template
from tests.campaigns.studio.writing import BODY, approve, at_meta, draft_of
from tests.crm.media.examples import PDF, PNG

FORM = {"name": "On its Way", "language": "en_US", "category": "UTILITY", "header": "none", "body": BODY}
EXAMPLES = {"example.1": "Mira", "example.2": "1042"}


def url(name, *args):
    return reverse(f"studio:{name}", args=["shop", *args])


@pytest.fixture
def marketer(shop, signed_in):
    return signed_in("marketer")


def test_typing_saves_previews_and_checks_and_a_bad_upload_loses_nothing(shop, marketer):
    editor = marketer.post(url("new"), {"start": "utility"}).url
    live = url("live", Draft.objects.get().pk)
    answer = marketer.post(live, FORM | EXAMPLES | {"body": "Hi {{1}}, <b>sent</b>. Get 20% off {{2}}"}).text
    assert "Hi Mira, &lt;b&gt;sent&lt;/b&gt;." in answer
    assert "end with a variable" in answer
    assert "<mark><b>20% off</b></mark>" in answer

    form = FORM | EXAMPLES | {"header": "image", "action": "upload"}
    assert "Choose a JPEG" in marketer.post(live, form | {"upload.header.1": SimpleUploadedFile("a.png", PDF)}).text
    assert Draft.objects.get().definition.body == BODY
    marketer.post(live, form | {"upload.header.1": SimpleUploadedFile("a.png", PNG)})
    form |= {"header_file": Draft.objects.get().definition.header_file, "action": "submit"}
    assert "Meta is reviewing it" in marketer.post(editor, form, follow=True).text
    assert at_meta(shop, "on_its_way").component("HEADER")["format"] == "IMAGE"
    assert marketer.post(live, FORM).status_code == 404


def test_buttons_and_cards_are_added_moved_and_removed_with_their_examples(shop, marketer):
    def press(action, fields):
        assert marketer.post(url("live", draft.pk), FORM | fields | {"action": action}).status_code == 200
        return Draft.objects.get().definition

    draft = draft_of(shop)
    two = {"button.0.kind": "link", "button.1.kind": "quick_reply"}
    assert [one.kind for one in press("add-button:call", two).buttons] == ["link", "call", "quick_reply"]
    assert [one.kind for one in press("raise-button:1", two).buttons] == ["quick_reply", "link"]
    cards = {"card.0.body": "a {{1}}", "card.1.body": "b {{1}}", "example.card.0.1": "A", "example.card.1.1": "B"}
    left = press("remove-card:0", cards)
    assert ([card.body for card in left.cards], left.examples["card.0.1"]) == (["b {{1}}"], "B")
    left = press("lower-card:0", cards)
    assert ([card.body for card in left.cards], left.examples["card.0.1"]) == (["b {{1}}", "a {{1}}"], "B")


def test_a_templates_page_follows_metas_verdicts(shop, marketer):
    def page():
        shop.hear()
        return marketer.get(url("detail", template.pk)).text

    template = approve(shop, draft_of(shop))
    shop.number.warn_of_category("shipped", "MARKETING")
    assert "about to treat the template" in page()
    shop.number.recategorise("shipped", "MARKETING")
    assert "moved it from utility to marketing" in page()
    shop.number.set_template_quality("shipped", "RED")
    shop.number.set_template_status("shipped", "PAUSED")
    assert "Its quality has dropped" in page()
    assert "Meta has paused it" in page()
    marketer.post(url("unpause", template.pk))
    assert at_meta(shop).status == Template.objects.get(pk=template.pk).status == "APPROVED"
    shop.number.reject("shipped", "SCAM")
    assert "could be a scam" in page()
    assert marketer.get(url("verdict", template.pk))["HX-Refresh"] == "true"


def test_a_synced_template_that_we_cannot_send_says_so_and_is_not_edited(shop, marketer):
    parts = [{"type": "BODY", "text": "Book"}, {"type": "BUTTONS", "buttons": [{"type": "FLOW", "text": "Go"}]}]
    template = shop.add_template("booking", parts)
    assert "flow button, which Wellsent cannot send" in marketer.get(reverse("whatsapp:templates", args=["shop"])).text
    page = marketer.post(url("start_from", template.pk), {"as": "edit"}, follow=True).text
    assert "which the editor lacks" in page
    assert "Use in a campaign" not in page


def test_a_counted_link_is_suggested_wherever_the_template_is_chosen(shop):
    link = Button("link", "Track", "https://marigold.example/track", count_clicks=True)
    fields = MessageFields(shop.channel, template=approve(shop, draft_of(shop, buttons=[link])))
    assert fields.fillings()["button.0"] == link.url


def test_a_starter_opens_in_the_language_chosen_and_names_the_business(shop, marketer):
    assert "Detener promociones" in marketer.get(url("new"), {"language": "es"}).text
    marketer.post(url("new"), {"start": "win_back", "language": "pt"})
    definition = Draft.objects.get().definition
    assert definition.language == "pt_BR"
    assert shop.channel.display_name.rstrip(".") in definition.body
