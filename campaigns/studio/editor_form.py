"""The editor's form as a definition, and what its add, move and remove buttons do to one."""

import re
from collections.abc import Mapping
from dataclasses import replace

from campaigns.studio.button_rules import MOST_ON_A_CARD
from campaigns.studio.definition import LONGEST_TEXT, MOST_PARTS, Button, ButtonKind, Card, Definition, Header
from campaigns.studio.format_rules import FEWEST_CARDS
from crm.text import storable
from crm.whatsapp.models import Category

Form = Mapping[str, object]


def read_form(form: Form, saved: Definition) -> Definition:
    """Never refuses. What the form lacks, or has in a shape that it could not have sent, stays as saved."""
    if "body" not in form:
        return saved
    minutes = _text(form, "expires_minutes")
    examples = {_clean(key)[8:]: _text(form, key) for key in form if key.startswith("example.") and len(key) < 200}
    return Definition(
        name=re.sub(r"[\s-]+", "_", _text(form, "name").lower()),
        language=_text(form, "language")[:20],
        category=_choice(form, "category", Category.values, saved.category),
        header=_choice(form, "header", Header.values, saved.header),
        header_text=_text(form, "header_text"),
        header_file=_id(form, "header_file"),
        body=_text(form, "body"),
        footer=_text(form, "footer"),
        buttons=_buttons(form, ""),
        cards=[
            Card(_id(form, f"card.{at}.file"), _text(form, f"card.{at}.body"), _buttons(form, f"card.{at}."))
            for at in range(MOST_PARTS)
            if f"card.{at}.body" in form
        ],
        card_media=_choice(form, "card_media", [Header.IMAGE.value, Header.VIDEO.value], saved.card_media),
        examples={key: text for key, text in saved.examples.items() if key not in examples} | examples,
        security_advice="security_advice" in form,
        # Zero stands for what is not a number, and breaks the format rule.
        expires_minutes=(int(minutes) if re.fullmatch("[0-9]{1,6}", minutes) else 0) if minutes else None,
        code_button=_text(form, "code_button"),
    )


def rearrange(definition: Definition, action: str) -> str:
    """Carry out "verb:argument". Returns the name of the field to go to next, if any."""
    verb, _, argument = action.partition(":")
    buttons, cards = definition.buttons, definition.cards
    at = int(argument) if re.fullmatch("[0-9]{1,2}", argument) else MOST_PARTS
    if verb == "add-button" and argument in ButtonKind.values and len(buttons) < MOST_PARTS:
        # Beside its like, as Meta wants quick replies together. Links go first, where a phone always shows them.
        is_reply = argument == ButtonKind.QUICK_REPLY
        alike = [place for place, one in enumerate(buttons) if (one.kind == ButtonKind.QUICK_REPLY) == is_reply]
        at = alike[-1] + 1 if alike else len(buttons) if is_reply else 0
        buttons.insert(at, Button(argument))
        return f"button.{at}"
    if verb == "remove-button" and at < len(buttons):
        del buttons[at]
    elif verb == "raise-button" and 0 < at < len(buttons):
        buttons.insert(at - 1, buttons.pop(at))
        return f"button.{at - 1}"
    elif verb == "add-card" and len(cards) < MOST_PARTS:
        if not cards:
            _start_carousel(definition)
            return "card.0"
        cards.append(Card(buttons=[replace(one) for one in cards[-1].buttons]))
        return f"card.{len(cards) - 1}"
    elif verb == "remove-card" and at < len(cards):
        _keep_cards(definition, [place for place in range(len(cards)) if place != at])
    elif verb == "lower-card" and at + 1 < len(cards):
        _keep_cards(definition, [*range(at), at + 1, at, *range(at + 2, len(cards))])
        return f"card.{at + 1}"
    for card in cards:
        if verb == "add-card-button" and argument in ButtonKind.values and len(card.buttons) < MOST_PARTS:
            card.buttons.append(Button(argument))
        elif verb == "remove-card-button" and at < len(card.buttons):
            del card.buttons[at]
    return ""


def _start_carousel(definition: Definition) -> None:
    """Meta allows buttons only on the cards, so those that fit move there. The format rules name any others."""
    moving = [one for one in definition.buttons if one.kind != ButtonKind.COPY_CODE][:MOST_ON_A_CARD]
    definition.buttons = [one for one in definition.buttons if all(one is not moved for moved in moving)]
    definition.cards = [Card(buttons=[replace(one) for one in moving or [Button("link")]]) for _ in range(FEWEST_CARDS)]


def _keep_cards(definition: Definition, places: list[int]) -> None:
    """Those cards in that order. Examples are filed by the card's place, so they move with it."""
    definition.cards = [definition.cards[place] for place in places]
    examples = {}
    for key, example in definition.examples.items():
        found = re.fullmatch(r"card\.([0-9]{1,2})\.(.*)", key)
        if found is None:
            examples[key] = example
        elif int(found[1]) in places:
            examples[f"card.{places.index(int(found[1]))}.{found[2]}"] = example
    definition.examples = examples


def _buttons(form: Form, prefix: str) -> list[Button]:
    return [
        Button(
            _text(form, f"{name}.kind"),
            text=_text(form, f"{name}.text"),
            url=_text(form, f"{name}.url"),
            phone=_text(form, f"{name}.phone"),
            example=_text(form, f"{name}.example"),
            count_clicks=f"{name}.count_clicks" in form,
        )
        for name in (f"{prefix}button.{at}" for at in range(MOST_PARTS))
        if form.get(f"{name}.kind") in ButtonKind.values
    ]


def _text(form: Form, name: str) -> str:
    return _clean(str(form.get(name, "")))


def _clean(text: str) -> str:
    return storable(text).replace("\r\n", "\n").strip()[:LONGEST_TEXT]


def _choice(form: Form, name: str, choices: list[str], otherwise: str) -> str:
    return _text(form, name) if _text(form, name) in choices else otherwise


def _id(form: Form, name: str) -> str:
    return _text(form, name) if re.fullmatch("[1-9][0-9]{0,17}", _text(form, name)) else ""
