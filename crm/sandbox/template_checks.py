"""Whether the `template` part of a send fits the template that it names."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .accounts import Account
from .errors import GraphError, Json
from .templates import VARIABLE, Template, variables_in

FORBIDDEN_WHITESPACE = re.compile(r"[\n\r\t]| {5}")
NEEDS_ENCODING = re.compile(r"[^!-~]|[:|]")
MAX_HEADER, MAX_CARD = 60, 160
MAX_PARAMETER_LENGTH = 32_768
MAX_CODE_LENGTH = 15
# button type: (sub_type, parameter type, longest value)
BUTTON_PARAMETERS = {
    "URL": ("url", "text", 2000),
    "OTP": ("url", "text", MAX_CODE_LENGTH),
    "COPY_CODE": ("copy_code", "coupon_code", 20),
    "QUICK_REPLY": ("quick_reply", "payload", 256),
}

# Takes the kind of file, and what the send says of it.
MediaCheck = Callable[[str, Any], None]


def sendable_template(account: Account, request: Any) -> Template:
    match request:
        case {"name": str(name), "language": {"code": str(language)}}:
            template = account.templates.get((name, language))
        case _:
            raise GraphError(100, "The parameters template['name'] and template['language']['code'] are required.")
    if template and template.status in ("PAUSED", "DISABLED"):
        raise GraphError(132015 if template.status == "PAUSED" else 132016)
    if template is None or template.status != "APPROVED":
        raise GraphError(132001, f"template name ({name}) does not exist in {language}")
    return template


def check_components(template: Template, request: Json, check_media: MediaCheck, longest_body: int = 1024) -> None:
    cards: list[Json] = []
    given: dict[str, list[Json]] = {}
    buttons: dict[int, Json] = {}
    for component in _objects(request.get("components", []), "template['components']"):
        kind = _kind(component)
        parameters = _objects(component.get("parameters", []), f"{kind}['parameters']")
        if kind == "button":
            buttons[_index(component)] = component
        elif kind == "carousel" and not cards:
            cards = _objects(component.get("cards"), "carousel['cards']")
        elif kind in ("header", "body") and kind not in given:
            given[kind] = parameters
        else:
            raise GraphError(100, f"template['components'] has an unexpected or repeated type: {kind!r}")
    _check_header(template, given.get("header", []), check_media)
    _check_text(template, "body", given.get("body", []), longest_body)
    _check_buttons(template, buttons)
    _check_cards(template, cards, check_media)


def quick_reply_payload(request: Json, index: int) -> str | None:
    """The payload that an accepted send gave this button."""
    for component in request.get("components", []):
        if _kind(component) == "button" and _index(component) == index and component.get("parameters"):
            return component["parameters"][0].get("payload")
    return None


def uses_sample_as_header(template: Template, request: Json) -> bool:
    """Meta accepts a link to the template's own sample, then fails to fetch it."""
    header = template.component("HEADER")
    samples = header.get("example", {}).get("header_handle")
    if not samples:
        return False
    given = next(part for part in request["components"] if _kind(part) == "header")
    return given["parameters"][0][header["format"].lower()].get("link") in samples


def _objects(value: Any, name: str) -> list[Json]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise GraphError(100, f"Param {name} must be an array of JSON objects.")
    return value


def _kind(part: Json) -> str:
    return str(part.get("type", "")).lower()


def _index(button: Json) -> int:
    index = str(button.get("index"))
    if not re.fullmatch(r"[0-9]", index):
        raise GraphError(100, "A button's index is required, and must be from 0 to 9.")
    return int(index)


def _check_cards(template: Template, given: list[Json], check_media: MediaCheck) -> None:
    cards = template.component("CAROUSEL").get("cards", [])
    by_index = {str(card.get("card_index")): card for card in given}
    if len(given) != len(cards) or by_index.keys() != {str(index) for index in range(len(cards))}:
        raise GraphError(132012, f"carousel: expected {len(cards)} cards, each with its card_index")
    for index, card in enumerate(cards):
        check_components(replace(template, components=card["components"]), by_index[str(index)], check_media, MAX_CARD)


def _check_header(template: Template, parameters: list[Json], check_media: MediaCheck) -> None:
    expected = template.component("HEADER").get("format", "TEXT").lower()
    if expected == "text":
        _check_text(template, "header", parameters, MAX_HEADER)
        return
    received = _kind(parameters[0]) if parameters else "unknown"
    if received != expected or len(parameters) > 1:
        raise GraphError(132012, f"header: Format mismatch, expected {expected.upper()}, received {received.upper()}")
    if expected != "location":
        check_media(expected, parameters[0].get(expected))


def _check_text(template: Template, part: str, parameters: list[Json], longest: int) -> None:
    text = template.component(part.upper()).get("text", "")
    names = variables_in(text)
    if len(parameters) != len(names):
        raise GraphError(
            132000,
            f"{part}: number of localizable_params ({len(parameters)}) "
            f"does not match the expected number of params ({len(names)})",
        )
    given_names = [parameter.get("parameter_name") for parameter in parameters]
    if template.parameter_format.upper() == "NAMED":
        if missing := [name for name in names if name not in given_names]:
            raise GraphError(100, f"{part}: Parameter name is missing or empty: {missing[0]}")
        order = [str(name) for name in given_names]
    elif any(name is not None for name in given_names):
        raise GraphError(100, f"{part}: parameter_name is not allowed in a template with positional parameters")
    else:
        order = sorted(names, key=lambda name: (len(name), name))
    values = {name: _text_of(parameter, part) for name, parameter in zip(order, parameters, strict=True)}
    if template.category == "AUTHENTICATION" and any(len(value) > MAX_CODE_LENGTH for value in values.values()):
        raise GraphError(132018, f"{part}: the code is longer than {MAX_CODE_LENGTH} characters")
    length = len(VARIABLE.sub(lambda found: values[found[1]], text))
    if length > longest:
        raise GraphError(132005, f"{part}: length ({length}) exceeds the limit of {longest}")


def _text_of(parameter: Json, part: str) -> str:
    kind = _kind(parameter)
    if kind == "text":
        text = parameter.get("text")
    elif kind in ("currency", "date_time") and isinstance(parameter.get(kind), dict):
        text = parameter[kind].get("fallback_value")
    else:
        raise GraphError(132012, f"{part}: Format mismatch, expected TEXT, received {kind.upper() or 'UNKNOWN'}")
    return _checked_value(text, part, MAX_PARAMETER_LENGTH)


def _checked_value(value: Any, part: str, longest: int) -> str:
    if value is not None and not isinstance(value, str):
        raise GraphError(100, f"{part}: a parameter's value must be a string")
    if not value or not value.strip():
        raise GraphError(131008, f"{part}: Parameter is missing its value")
    if len(value) > longest:
        raise GraphError(100, f"{part}: a parameter's value must be at most {longest} characters long")
    if FORBIDDEN_WHITESPACE.search(value):
        raise GraphError(132018, "Param text cannot have new-line/tab characters or more than 4 consecutive spaces")
    return value


def _check_buttons(template: Template, given: dict[int, Json]) -> None:
    buttons = template.buttons
    if given and max(given) >= len(buttons):
        raise GraphError(132018, f"buttons: Template has no button at index {max(given)}")
    for index, button in enumerate(buttons):
        kind = button["type"].upper()
        where = f"buttons: Button at index {index} of type {kind}"
        required = kind in ("COPY_CODE", "OTP") or (kind == "URL" and "{{" in button["url"])
        parameters = given.get(index, {}).get("parameters")
        if not parameters:
            if required:
                raise GraphError(131008, f"{where} requires a parameter")
            continue
        if not required and kind != "QUICK_REPLY":
            raise GraphError(132018, f"{where} does not require parameters")
        sub_type, parameter_type, longest = BUTTON_PARAMETERS[kind]
        if str(given[index].get("sub_type")).lower() != sub_type or _kind(parameters[0]) != parameter_type:
            raise GraphError(132018, f"{where} must have sub_type {sub_type} and a {parameter_type} parameter")
        if len(parameters) > 1:
            raise GraphError(132000, f"{where} takes one parameter")
        _checked_value(parameters[0].get(parameter_type), where, longest)
        if kind == "URL" and template.category != "AUTHENTICATION":
            _check_end_of_link(button["url"], parameters[0], where)


def _check_end_of_link(url: str, parameter: Json, where: str) -> None:
    named = [name for name in variables_in(url) if not name.isdecimal()]
    if named and parameter.get("parameter_name") != named[0]:
        raise GraphError(100, f"{where}: Parameter name is missing or empty: {named[0]}")
    if NEEDS_ENCODING.search(parameter["text"]):
        raise GraphError(100, f"{where}: the parameter makes an invalid URL")
