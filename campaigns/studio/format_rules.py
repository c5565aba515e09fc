"""Meta's format rules for a template's name, words and variables. Nothing here touches the database."""

import re
from collections.abc import Iterator

from campaigns.studio.button_rules import button_problems, card_button_problems
from campaigns.studio.definition import VARIABLE, Definition, Header, names_in
from campaigns.studio.languages import LANGUAGE_CODE
from campaigns.studio.problems import EMOJI, Problem, plain_text_problems, too_long
from crm.whatsapp.models import Category

NAME_LIMIT, HEADER_LIMIT, BODY_LIMIT, FOOTER_LIMIT, CARD_LIMIT = 512, 60, 1024, 60, 160
FEWEST_CARDS, MOST_CARDS = 2, 10
_USUAL_EMOJI = 10
_UNSPACED_LANGUAGES = ("zh", "ja", "th", "lo")


def format_problems(definition: Definition) -> list[Problem]:
    checks = (_code,) if definition.is_authentication else (_header, _body, _footer, _buttons, _cards, _variables)
    return list(dict.fromkeys(problem for check in (_name, *checks) for problem in check(definition)))


def _name(definition: Definition) -> Iterator[Problem]:
    if not definition.name:
        yield Problem("name", "Give the template a name.", "missing")
    elif not re.fullmatch("[a-z0-9_]+", definition.name):
        yield Problem("name", "A name takes only the letters a to z, digits and underscores, as in summer_sale.")
    yield from too_long("name", "The name", definition.name, NAME_LIMIT)
    if not LANGUAGE_CODE.fullmatch(definition.language):
        yield Problem("language", "Choose the language that it is written in.", "missing")


def _code(definition: Definition) -> Iterator[Problem]:
    if definition.expires_minutes is not None and not 1 <= definition.expires_minutes <= 90:
        yield Problem("code", "A code can last from 1 to 90 minutes. Give a number in that range, or none.")
    yield from too_long("code", "The button's label", definition.code_button, 25)
    yield from plain_text_problems("code", "The button's label", definition.code_button)


def _header(definition: Definition) -> Iterator[Problem]:
    if definition.header != Header.TEXT:
        return
    text = definition.header_text
    if not text:
        yield Problem("header", "Write the heading, or choose None.", "missing")
    yield from too_long("header", "The heading", text, HEADER_LIMIT)
    yield from plain_text_problems("header", "The heading", VARIABLE.sub("x", text))
    yield from _placeholders("header", "the heading", text)
    if len(VARIABLE.findall(text)) > 1:
        yield Problem("header", "A heading can have one variable. Move the others to the message.")


def _body(definition: Definition) -> Iterator[Problem]:
    text = definition.body
    if not text:
        yield Problem("body", "Write the message.", "missing")
    yield from too_long("body", "The message", text, BODY_LIMIT)
    yield from _running_text("body", "the message", text)
    if len(text) <= BODY_LIMIT < len(VARIABLE.sub(lambda found: definition.examples.get(found[1], ""), text)):
        yield Problem("body", f"With its examples filled in, it passes {BODY_LIMIT:,} characters. Shorten it.", "risk")
    # Meta gives no figure. Providers report about three words to a variable, counting the variable.
    count = len(VARIABLE.findall(text))
    if count and len(text.split()) <= 3 * count and not definition.language.startswith(_UNSPACED_LANGUAGES):
        yield Problem("body", "Meta often refuses so many variables in so few words. Add some words.", "risk")
    if len(EMOJI.findall(text)) > _USUAL_EMOJI:
        yield Problem("body", f"Meta often refuses more than {_USUAL_EMOJI} emoji. Take some out.", "risk")


def _footer(definition: Definition) -> Iterator[Problem]:
    yield from too_long("footer", "The footer", definition.footer, FOOTER_LIMIT)
    yield from plain_text_problems("footer", "The footer", definition.footer, marks=False)


def _buttons(definition: Definition) -> Iterator[Problem]:
    yield from button_problems(definition.buttons)
    if definition.category != Category.MARKETING and any(one.kind == "copy_code" for one in definition.buttons):
        yield Problem("buttons", "A coupon code is a promotion. Remove its button, or make this a marketing template.")


def _cards(definition: Definition) -> Iterator[Problem]:
    cards = definition.cards
    if not cards:
        return
    if definition.category != Category.MARKETING:
        yield Problem("cards", "Only a marketing template can have cards. Remove them, or choose Marketing.")
    if not FEWEST_CARDS <= len(cards) <= MOST_CARDS:
        yield Problem("cards", f"A carousel has {FEWEST_CARDS} to {MOST_CARDS} cards, and this has {len(cards)}.")
    if definition.header != Header.NONE or definition.footer or definition.buttons:
        yield Problem("cards", "Above its cards, a carousel has only the message. Remove its top, footer and buttons.")
    if len({bool(card.body) for card in cards}) > 1:
        yield Problem("cards", "Cards must be alike. Write text on every card, or on none.")
    for number, card in enumerate(cards, start=1):
        yield from too_long("cards", f"The text of card {number}", card.body, CARD_LIMIT)
        yield from _running_text("cards", f"card {number}", card.body)
    yield from card_button_problems(cards)


def _variables(definition: Definition) -> Iterator[Problem]:
    blanks = definition.blanks
    if len({blank.name.isdecimal() for blank in blanks}) > 1:
        yield Problem("body", "Use numbered variables such as {{1}} or named ones such as {{first_name}}, not both.")
    for blank in blanks:
        example, which = definition.examples.get(blank.key, ""), f"{{{{{blank.name}}}}} in {blank.place}"
        if not example:
            yield Problem("examples", f"Give an example for {which}.", "missing")
        elif re.search(r"[\n\t]| {5}|\{\{", example):
            yield Problem("examples", f"Write the example for {which} as plain words on one line.")


def _running_text(field: str, place: str, text: str) -> Iterator[Problem]:
    yield from _placeholders(field, place, text)
    if VARIABLE.match(text):
        yield Problem(field, f"Meta does not let {place} start with a variable. Put a word before it, such as “Hi”.")
    if re.search(r"\{\{\w+\}\}$", text):
        yield Problem(field, f"Meta does not let {place} end with a variable. Add a few words after it.")
    elif re.search(r"\{\{\w+\}\}[\s.!?*_~]+$", text):
        yield Problem(field, f"Meta often refuses {place} when no word follows the last variable. Add some.", "risk")
    if re.search(r"\}\}\s*\{\{", text):
        yield Problem(field, f"Meta often refuses two variables side by side, as in {place}. Part them.", "risk")
    if re.search(r"\n{3}|\t| {5}", text):
        yield Problem(field, f"Take the tabs, long runs of spaces or double empty lines out of {place}.")


def _placeholders(field: str, place: str, text: str) -> Iterator[Problem]:
    if broken := re.search(r"\{\{[^{}\n]{0,30}\}{0,2}|\{?[^{}\s]{0,30}\}\}", VARIABLE.sub(" ", text)):
        advice = "Write one as {{first_name}} or {{1}}, with no spaces or signs."
        yield Problem(field, f"“{broken[0]}” in {place} is not a variable. {advice}")
    names = names_in(text)
    for name in names:
        if not re.fullmatch("[0-9]+|[a-z][a-z0-9_]*", name):
            advice = "small letters, digits and underscores, starting with a letter"
            yield Problem(field, f"Name {{{{{name[:40]}}}}} in {place} with {advice}.")
    expected = [str(number) for number in range(1, len(names) + 1)]
    if all(map(str.isdecimal, names)) and names != expected:
        absent = next(number for number in expected if number not in names)
        yield Problem(field, f"Number the variables in {place} from 1 with no gaps: {{{{{absent}}}}} is missing.")
