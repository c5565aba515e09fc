"""Values that Meta would refuse are mended, or named, before any call."""

import pytest
from django.utils import timezone

from contacts.models import Contact
from crm.errors import Refusal
from crm.whatsapp.models import Template
from deliveries import filling
from deliveries.verdict_words import words_for
from tests.shop import phone

NOTE = {"field": "note"}


def filled(template, fillings):
    return Contact.objects.values_list(filling.as_json(filling.expressions(template, fillings)), flat=True).get()


def test_a_fields_line_breaks_and_runs_of_spaces_are_mended_and_only_spaces_is_no_value(shop):
    shop.contact(1), shop.contact(2)
    for number, note in [(1, " 12 Hill Rd\r\n\tPune" + " " * 9 + "MH "), (2, "\u00a0\u2003")]:
        Contact.objects.filter(phone=phone(number)).update(fields={"note": note})
    shop.launch(variables={"1": NOTE})
    shop.work()
    mended, blank = shop.rows()
    assert (mended.variables, mended.delivered_at is not None) == ({"1": "12 Hill Rd Pune MH"}, True)
    assert blank.verdict["code"] == "missing_variable"


def test_the_longest_message_that_meta_takes_goes_and_one_character_more_is_named(shop):
    body = next(part["text"] for part in shop.template().components if part["type"] == "BODY")
    room = 1024 - len(body.replace("{{1}}", ""))
    for number in (0, 1):
        Contact.objects.filter(pk=shop.contact(number + 1).pk).update(fields={"note": "é" * (room + number)})
    shop.launch(variables={"1": NOTE})
    shop.work()
    fits, too_long = shop.rows()
    assert (fits.delivered_at is not None, too_long.status, shop.sent_to) == (True, "suppressed", [phone(1)])
    assert "the message would pass the 1,024 characters" in words_for(too_long.verdict, timezone.now()).reason
    with pytest.raises(Refusal, match="Shorten this by 1"):
        shop.draft(variables={"1": "é" * (room + 1)})


@pytest.mark.parametrize(
    ("part", "key", "length"),
    [
        ({"type": "HEADER", "format": "TEXT", "text": "For {{1}}"}, "header.1", 57),
        ({"type": "BODY", "text": "A {{1}} and {{1}}."}, "1", 509),
        ({"type": "BUTTONS", "buttons": [{"type": "URL", "url": "https://a.example/{{1}}"}]}, "button.0", 1983),
        ({"type": "BUTTONS", "buttons": [{"type": "COPY_CODE"}]}, "button.0", 21),
    ],
)
def test_each_part_has_its_own_limit(shop, part, key, length):
    Template.objects.filter(name="weekly_offer").update(components=[part])
    for number in (0, 1):
        Contact.objects.filter(pk=shop.contact(number + 1).pk).update(fields={"note": "x" * (length - number)})
    shop.launch(variables={key: NOTE})
    assert [row.verdict and row.verdict["code"] for row in shop.rows()] == ["too_long", None]


def test_a_link_gets_no_space_and_a_field_that_is_no_link_is_no_image(shop):
    shop.contact(fields={"note": "file:1 red"})
    button = {"type": "BUTTONS", "buttons": [{"type": "URL", "url": "https://a.example/{{1}}"}]}
    template = Template(components=[{"type": "HEADER", "format": "IMAGE"}, button])
    fillings = {"header.1": NOTE | {"fallback": "https://a.example/a.png"}, "button.0": NOTE}
    assert filled(template, fillings) == {"header.1": "https://a.example/a.png", "button.0": "file:1%20red"}
