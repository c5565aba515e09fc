import pytest

from campaigns.content_check import advice_for, promotion_in, promotional_wording
from campaigns.studio.components import as_template
from campaigns.studio.definition import Button, Card
from campaigns.studio.format_rules import format_problems
from campaigns.studio.starters import STARTER_LANGUAGES, starters
from contacts.replies import Reading, read_reply
from crm.whatsapp.models import Channel
from crm.workspaces.models import Workspace
from tests.campaigns.studio.writing import BODY, written

YES, NO = Button("quick_reply", "Yes"), Button("quick_reply", "Later")


def link(url="https://marigold.example/", text="Open", **more):
    return Button("link", text, url, **more)


def carousel(*cards):
    return {"category": "MARKETING", "cards": list(cards)}


@pytest.mark.parametrize(
    ("parts", "field", "words"),
    [
        ({"name": "Größe"}, "name", "only the letters"),
        ({"body": BODY + "a" * 1024}, "body", "Meta allows 1,024"),
        ({"body": "{{1}}, your order {{2}} has left our workshop."}, "body", "start with a variable"),
        ({"body": "Hi {{1}}, we have now sent your order {{2}}"}, "body", "end with a variable"),
        ({"body": "Hi, your order {{2}} has left our workshop."}, "body", "{{1}} is missing"),
        ({"body": BODY + " See {{ 3 }} too."}, "body", "“{{ 3 }}” in the message is not a variable"),
        ({"body": BODY + " By {{day}} then.", "examples": {"1": "a", "2": "b", "day": "c"}}, "body", "not both"),
        ({"body": "Hi {{Name}}, it has left our workshop.", "examples": {"Name": "a"}}, "body", "small letters"),
        ({"body": BODY + "\n\n\nBye"}, "body", "double empty lines"),
        ({"examples": {"1": "Mira"}}, "examples", "example for {{2}}"),
        ({"header": "text", "header_text": "Sent 🎉"}, "header", "emoji"),
        ({"header": "text", "header_text": "a" * 61}, "header", "Meta allows 60"),
        ({"footer": "For {{1}}"}, "footer", "cannot have a variable"),
        ({"buttons": [YES, link(), NO]}, "buttons", "quick replies together"),
        ({"buttons": [link(text=text) for text in "abc"]}, "buttons", "allows 2"),
        ({"buttons": [Button("quick_reply", f"Size {size}") for size in range(11)]}, "buttons", "allows 10"),
        ({"buttons": [YES, YES]}, "buttons", "same label"),
        ({"buttons": [link("javascript:alert(1)")]}, "buttons", "not a web address"),
        ({"buttons": [link("https://marigold.example/{{1}}/a")]}, "buttons", "very end"),
        ({"buttons": [link("https://wa.me/1555")]}, "buttons", "links to WhatsApp"),
        ({"buttons": [Button("call", "Ring", phone="98000")]}, "buttons", "country code"),
        ({"buttons": [Button("copy_code", example="TEN")]}, "buttons", "coupon code is a promotion"),
        (carousel(Card(buttons=[YES])), "cards", "2 to 10"),
        (carousel(Card(buttons=[YES]), Card(buttons=[link()])), "cards", "same kinds"),
        (carousel(Card("", "Blue", [YES]), Card("", "", [YES])), "cards", "every card, or on none"),
        ({"category": "AUTHENTICATION", "expires_minutes": 91}, "code", "1 to 90"),
    ],
)
def test_each_broken_rule_is_named_once_beside_its_field(parts, field, words):
    (problem,) = [problem for problem in format_problems(written(**parts)) if problem.blocks]
    assert problem.field == field
    assert words in problem.message


def test_a_template_at_every_limit_passes_and_a_mere_risk_does_not_block():
    buttons = [link(text="a" * 25), *(Button("quick_reply", f"Size {size}") for size in range(9))]
    fullest = written(header="text", header_text="a" * 60, body=BODY.ljust(1024, "a"), footer="a" * 60, buttons=buttons)
    assert format_problems(fullest) == []
    assert {problem.kind for problem in format_problems(written(body="Hi {{1}} {{2}}."))} == {"risk"}


@pytest.mark.parametrize("language", STARTER_LANGUAGES)
def test_every_starter_passes_every_check_as_it_stands(language):
    channel = Channel(display_name="Marigold", workspace=Workspace(name="Marigold"))
    library = starters("Marigold", language)
    assert len(library) == 5
    for starter in library.values():
        template = as_template(starter.definition)
        assert format_problems(starter.definition) == []
        assert [check.code for check in advice_for(template, channel) if not check.passed] == []
        assert promotion_in(template) is None
        assert bool(promotional_wording(template)) == template.is_marketing
        assert Reading.REVIEW not in [read_reply(button.text) for button in starter.definition.buttons], starter.title
