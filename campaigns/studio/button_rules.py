"""Meta's format rules for buttons, under a message and on cards."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import phonenumbers
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

from campaigns.studio.definition import Button, ButtonKind, Card
from campaigns.studio.problems import Problem, plain_text_problems, too_long

MOST_BUTTONS, MOST_ON_A_CARD = 10, 2
LABEL_LIMIT, URL_LIMIT, COUPON_LIMIT = 25, 2000, 20
MOST_OF_A_KIND: dict[str, int] = {ButtonKind.LINK: 2, ButtonKind.CALL: 1, ButtonKind.COPY_CODE: 1}
LINK_END = "{{1}}"


def button_problems(buttons: list[Button]) -> Iterator[Problem]:
    if len(buttons) > MOST_BUTTONS:
        yield Problem("buttons", f"Meta allows {MOST_BUTTONS} buttons. Remove {len(buttons) - MOST_BUTTONS}.")
    for kind, count in Counter(button.kind for button in buttons).items():
        if count > (most := MOST_OF_A_KIND.get(kind, count)):
            yield Problem("buttons", f"Meta allows {most} of the kind “{ButtonKind(kind).label}”. Remove the rest.")
    if len(list(groupby(buttons, lambda button: button.kind == ButtonKind.QUICK_REPLY))) > 2:
        yield Problem("buttons", "Keep the quick replies together, before or after all the other buttons.")
    yield from _each("buttons", buttons, "")


def card_button_problems(cards: list[Card]) -> Iterator[Problem]:
    if len({tuple(button.kind for button in card.buttons) for card in cards}) > 1:
        yield Problem("cards", "Every card needs the same kinds of button, in the same order.")
    for number, card in enumerate(cards, start=1):
        if not card.buttons:
            yield Problem("cards", "Add a button to the cards.", "missing")
        if len(card.buttons) > MOST_ON_A_CARD or any(one.kind == ButtonKind.COPY_CODE for one in card.buttons):
            yield Problem("cards", f"A card takes up to {MOST_ON_A_CARD} buttons: quick replies, links or calls.")
        yield from _each("cards", card.buttons, f" on card {number}")


def international(phone: str) -> str:
    """The number as Meta takes it, or nothing if it is not one."""
    try:
        number = phonenumbers.parse(phone)
    except phonenumbers.NumberParseException:
        return ""
    is_possible = phonenumbers.is_possible_number(number)
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164) if is_possible else ""


def _each(field: str, buttons: list[Button], where: str) -> Iterator[Problem]:
    labels = [button.text.casefold() for button in buttons if button.text]
    if len(set(labels)) < len(labels):
        yield Problem(field, f"Two buttons{where} have the same label. Change one.")
    for number, button in enumerate(buttons, start=1):
        which = f"button {number}{where}"
        if button.kind == ButtonKind.COPY_CODE:
            if not button.example:
                yield Problem(field, f"Give an example code for {which}.", "missing")
            yield from too_long(field, f"The code of {which}", button.example, COUPON_LIMIT)
            continue
        if not button.text:
            yield Problem(field, f"Give {which} a label.", "missing")
        yield from too_long(field, f"The label of {which}", button.text, LABEL_LIMIT)
        yield from plain_text_problems(field, f"The label of {which}", button.text)
        if button.kind == ButtonKind.LINK:
            yield from _link(field, which, button)
        elif button.kind == ButtonKind.CALL and not international(button.phone):
            message = f"Give {which} a whole phone number, starting with + and the country code."
            yield Problem(field, message, "broken" if button.phone else "missing")


def _link(field: str, which: str, button: Button) -> Iterator[Problem]:
    if not button.url:
        yield Problem(field, f"Give {which} its web address.", "missing")
        return
    yield from too_long(field, f"The address of {which}", button.url, URL_LIMIT)
    fixed = button.url.removesuffix(LINK_END)
    if "{{" in fixed or "}}" in fixed:
        yield Problem(field, f"The address of {which} can have one variable, {LINK_END}, and only at its very end.")
    elif not _is_address(fixed):
        yield Problem(field, f"The address of {which} is not a web address. Write it in full, starting with https://.")
    elif re.match(r"https?://(wa\.me|(api|chat)\.whatsapp\.com)(/|$)", fixed, re.IGNORECASE):
        yield Problem(field, f"Meta refuses a button that links to WhatsApp, as {which} does. Use a quick reply.")
    if fixed != button.url and button.count_clicks:
        yield Problem(field, f"To count clicks on {which}, take {LINK_END} out. Each campaign can choose the address.")
    elif fixed != button.url and not re.fullmatch(r"\S+", button.example):
        yield Problem(field, f"Give an example, without spaces, of what ends the address of {which}.", "missing")


def _is_address(text: str) -> bool:
    try:
        URLValidator(["http", "https"])(text)
    except ValidationError:
        return False
    return True
