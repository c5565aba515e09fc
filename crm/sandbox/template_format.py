"""The checks that Meta makes on a template as it is submitted, before any review."""

import re
from collections import Counter
from itertools import groupby
from typing import Any

from .errors import Json, TemplateError
from .media import KINDS, Shelf, kind_of
from .templates import VARIABLE, Template, variables_in

TOO_LONG, MISSING_EXAMPLE, TOO_MANY_VARIABLES, DANGLING_VARIABLE = 2388040, 2388043, 2388293, 2388299
BAD_FORMAT = {"HEADER": 2388047, "BODY": 2388072, "FOOTER": 2388073}
MOST_BUTTONS = {"QUICK_REPLY": 10, "URL": 2, "PHONE_NUMBER": 1, "COPY_CODE": 1}
_EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf]")
_CODE_LINK = "https://www.whatsapp.com/otp/code/?otp_type=COPY_CODE&code=otp"


def checked_components(template: Template, shelf: Shelf) -> list[Json]:
    """The submitted components as Meta would then list them."""
    parts = _by_type(template.components, ("HEADER", "BODY", "FOOTER", "BUTTONS", "CAROUSEL"))
    if "BODY" not in parts:
        raise TemplateError("A template needs a BODY component.")
    if template.category == "AUTHENTICATION":
        return _authentication(parts)
    _check_parts(parts, template, shelf, longest_body=1024)
    if "CAROUSEL" in parts:
        if template.category != "MARKETING" or len(parts) > 2:
            raise TemplateError("A carousel must be a marketing template, with only a body above its cards.")
        _check_cards(parts["CAROUSEL"], template, shelf)
    return list(parts.values())


def _by_type(components: Any, allowed: tuple[str, ...]) -> dict[str, Json]:
    parts: dict[str, Json] = {}
    for part in _objects(components, "components"):
        part["type"] = kind = str(part.get("type")).upper()
        if kind not in allowed or kind in parts:
            raise TemplateError(f"A component of type {kind} is unexpected or repeated.")
        parts[kind] = part
    return parts


def _objects(value: Any, name: str) -> list[Json]:
    if not isinstance(value, list) or not value or not all(isinstance(item, dict) for item in value):
        raise TemplateError(f"The parameter {name} must be a list of one or more objects.")
    return value


def _check_parts(parts: dict[str, Json], template: Template, shelf: Shelf, longest_body: int) -> None:
    if header := parts.get("HEADER"):
        _check_header(header, template, shelf)
    if body := parts.get("BODY"):
        _check_body(body, template, longest_body)
    if "FOOTER" in parts and re.search(r"\{\{|\n", _string(parts["FOOTER"], "text", "footer", 60)):
        raise TemplateError("The footer cannot have variables or new lines.", BAD_FORMAT["FOOTER"])
    if "BUTTONS" in parts:
        _check_buttons(_objects(parts["BUTTONS"].get("buttons"), "buttons"), template)


def _string(part: Json, key: str, name: str, longest: int) -> str:
    text = part.get(key)
    if not isinstance(text, str) or not text.strip():
        raise TemplateError(f"The {name} is missing the field {key}.", MISSING_EXAMPLE)
    if len(text) > longest:
        raise TemplateError(f"The {name}'s {key} cannot have more than {longest} characters.", TOO_LONG)
    return text


def _check_header(header: Json, template: Template, shelf: Shelf) -> None:
    header["format"] = kind = str(header.get("format")).upper()
    if kind == "TEXT":
        text = _string(header, "text", "header", 60)
        if len(VARIABLE.findall(text)) > 1 or re.search(r"[\n*]", text) or _EMOJI.search(text):
            message = "The header can have one variable, and no new lines, emoji or asterisks."
            raise TemplateError(message, BAD_FORMAT["HEADER"])
        _check_variables(header, template)
    elif kind in ("IMAGE", "VIDEO", "DOCUMENT"):
        match header.get("example"):
            case {"header_handle": [str(handle)]}:
                sample = shelf.sample(handle)
            case _:
                raise TemplateError(f"A header of type {kind} needs an example.", MISSING_EXAMPLE)
        if sample is None or kind_of(sample.mime_type) != kind.lower() or sample.length > KINDS[kind.lower()][0]:
            raise TemplateError(f"The handle is not that of an uploaded {kind.lower()} within the size limit.")
        # Meta lists a link in place of the handle, and that link cannot be sent.
        header["example"] = {"header_handle": [f"https://samples.whatsapp.example/{sample.id[7:]}"]}
    elif kind != "LOCATION":
        raise TemplateError(f"A header cannot have the format {kind}.", BAD_FORMAT["HEADER"])


def _check_body(body: Json, template: Template, longest: int) -> None:
    text = _string(body, "text", "body", longest).strip()
    if "\n\n\n" in text:
        raise TemplateError("The body cannot have more than two new lines in a row.", BAD_FORMAT["BODY"])
    _check_variables(body, template)
    if text.lstrip("*_~").startswith("{{") or text.rstrip("*_~").endswith("}}"):
        raise TemplateError("Variables can't be at the start or end of the template.", DANGLING_VARIABLE)
    # Meta publishes no ratio. This one refuses only what is plainly too thin.
    fixed = VARIABLE.sub(" ", text)
    if fixed.isascii() and len(fixed.split()) < len(VARIABLE.findall(text)):
        raise TemplateError("This template has too many variables for its length.", TOO_MANY_VARIABLES)


def _check_variables(part: Json, template: Template) -> None:
    place, names = part["type"].lower(), variables_in(part["text"])
    is_named = template.parameter_format == "NAMED"
    if is_named:
        well_formed = all(re.fullmatch("[a-z][a-z0-9_]*", name) for name in names)
    else:
        well_formed = set(names) == {str(number + 1) for number in range(len(names))}
    if not well_formed or re.search(r"\{\{|\}\}", VARIABLE.sub("", part["text"])):
        how = "names in small letters" if is_named else "numbers in sequence from 1"
        raise TemplateError(f"The {place}'s variables must be {how}, in double braces.", BAD_FORMAT[part["type"]])
    example = part["example"] if isinstance(part.get("example"), dict) else {}
    given: list[Any] = []
    match example.get(f"{place}_text_named_params" if is_named else f"{place}_text"):
        case [*named] if is_named:
            by_name = {str(each.get("param_name")): each.get("example") for each in named if isinstance(each, dict)}
            given = [by_name.get(name) for name in names]
        case [[*values]] if place == "body":
            given = values
        case [*values] if place == "header":
            given = values
    if len(given) != len(names) or not all(isinstance(value, str) and value.strip() for value in given):
        raise TemplateError(f"The {place} needs one example for each of its variables.", MISSING_EXAMPLE)


def _check_buttons(buttons: list[Json], template: Template) -> None:
    for button in buttons:
        button["type"] = str(button.get("type")).upper()
    for kind, count in Counter(button["type"] for button in buttons).items():
        if count > MOST_BUTTONS.get(kind, 0) or len(buttons) > 10:
            raise TemplateError(f"A template can have 10 buttons, and {MOST_BUTTONS.get(kind, 0)} of type {kind}.")
    if len(list(groupby(buttons, lambda button: button["type"] == "QUICK_REPLY"))) > 2:
        raise TemplateError("Quick reply buttons must be grouped together.")
    for button in buttons:
        if button["type"] == "COPY_CODE":
            if template.category != "MARKETING":
                raise TemplateError("Only a marketing template can have a button of type COPY_CODE.")
            button |= {"text": "Copy offer code", "example": [_string(button, "example", "button", 20)]}
        elif re.search(r"\{\{|\n", label := _string(button, "text", "button", 25)) or _EMOJI.search(label):
            raise TemplateError("A button's text cannot have variables, new lines or emoji.")
        elif button["type"] == "URL":
            _check_link(button)
        elif button["type"] == "PHONE_NUMBER" and not re.fullmatch(r"\+?\d{7,19}", str(button.get("phone_number"))):
            raise TemplateError("A button's phone_number is not a valid phone number.")
    if len({button["text"] for button in buttons}) < len(buttons):
        raise TemplateError("Two buttons cannot have the same text.")


def _check_link(button: Json) -> None:
    url = _string(button, "url", "button", 2000)
    if not re.fullmatch(r"https?://[^\s{}]+(\{\{\w+\}\})?", url):
        raise TemplateError("A button's url must be a web address, with at most one variable, at its end.")
    if re.match(r"https?://wa\.me(/|$)", url):
        raise TemplateError("A button cannot link to WhatsApp.")
    if url.endswith("}}") and not button.get("example"):
        raise TemplateError("A button whose url has a variable needs an example.", MISSING_EXAMPLE)


def _check_cards(carousel: Json, template: Template, shelf: Shelf) -> None:
    cards, shapes = _objects(carousel.get("cards"), "cards"), set()
    for card in cards:
        parts = _by_type(card.get("components"), ("HEADER", "BODY", "BUTTONS"))
        _check_parts(parts, template, shelf, longest_body=160)
        media = parts.get("HEADER", {}).get("format")
        buttons = tuple(button["type"] for button in parts.get("BUTTONS", {}).get("buttons", []))
        if media not in ("IMAGE", "VIDEO") or not 1 <= len(buttons) <= 2 or "COPY_CODE" in buttons:
            raise TemplateError("A card needs an image or video, and one or two reply, link or call buttons.")
        shapes.add((media, "BODY" in parts, buttons))
    if not 2 <= len(cards) <= 10 or len(shapes) > 1:
        raise TemplateError("A carousel has 2 to 10 cards, all with the same components.")


def _authentication(parts: dict[str, Json]) -> list[Json]:
    """Meta writes the words itself, and lists the code's button as a link."""
    if parts.keys() - {"BODY", "FOOTER", "BUTTONS"} or any("text" in part for part in parts.values()):
        raise TemplateError("An authentication template cannot have a header or text of its own.")
    button, *others = _objects(parts.get("BUTTONS", {}).get("buttons"), "buttons")
    if others or str(button.get("type")).upper() != "OTP" or not button.get("otp_type"):
        raise TemplateError("An authentication template needs exactly one button, of type OTP.")
    advice = " For your security, do not share this code." if parts["BODY"].get("add_security_recommendation") else ""
    parts["BODY"] |= {"text": "*{{1}}* is your verification code." + advice, "example": {"body_text": [["123456"]]}}
    if footer := parts.get("FOOTER"):
        if (minutes := footer.get("code_expiration_minutes")) not in range(1, 91):
            raise TemplateError("code_expiration_minutes must be from 1 to 90.", BAD_FORMAT["FOOTER"])
        footer["text"] = f"This code expires in {minutes} minutes."
    label = _string({"text": "Copy code"} | button, "text", "button", 25)
    link = {"type": "URL", "text": label, "url": _CODE_LINK + "{{1}}", "example": [_CODE_LINK + "123456"]}
    parts["BUTTONS"]["buttons"] = [link]
    return list(parts.values())
