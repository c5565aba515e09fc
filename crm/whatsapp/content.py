"""What a template needs to be filled with, how it then reads, and how the filled values are put to Meta."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from crm.links import tracked_button_url
from crm.whatsapp.models import Category, Template

MEDIA_FORMATS = ("IMAGE", "VIDEO", "DOCUMENT")
_PLAIN_BUTTONS = ("QUICK_REPLY", "PHONE_NUMBER", "VOICE_CALL")
_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_GREETINGS = "hi|hello|hey|dear|namaste|hola|olá|oi|halo|hai|hallo|bonjour|salut"
_MEDIA_REFERENCE = re.compile(r"https?://\S+|[0-9]+")

Component = dict[str, Any]


@dataclass(frozen=True)
class Variable:
    """`key` is how the API names it: "1" or "first_name" in the body, else "header.1" or "button.0"."""

    key: str
    label: str
    example: str = ""
    # "text", "link", "coupon", or the header's media format in lower case.
    kind: str = "text"
    # A link button that counts clicks. Its value is the whole address that it leads to.
    is_tracked: bool = False

    @property
    def is_media(self) -> bool:
        return self.kind.upper() in MEDIA_FORMATS


@dataclass(frozen=True)
class Preview:
    header: str
    media: str
    body: str
    footer: str
    buttons: list[str]


def variables_of(template: Template) -> list[Variable]:
    header, body = _part(template, "HEADER"), _part(template, "BODY")
    if template.category == Category.AUTHENTICATION:
        return [Variable("1", "The code", "123456")]
    variables = []
    if (media := _format(header)) in MEDIA_FORMATS:
        variables.append(Variable("header.1", f"The {media.lower()} at the top", kind=media.lower()))
    for prefix, place, part in [("header.", "heading", header), ("", "message", body)]:
        examples = _examples(part)
        variables += [
            Variable(prefix + name, f"{{{{{name}}}}} in the {place}", examples.get(name, "")) for name in _names(part)
        ]
    for index, button in enumerate(_buttons(template)):
        if _type(button) == "COPY_CODE":
            variables.append(Variable(f"button.{index}", "The coupon code", _first(button.get("example")), "coupon"))
        elif _type(button) == "URL" and _text(button, "url") == tracked_button_url():
            label = f"The address of the “{_text(button)}” button"
            variables.append(Variable(f"button.{index}", label, "https://example.com/", "link", is_tracked=True))
        elif _type(button) == "URL" and _PLACEHOLDER.search(_text(button, "url")):
            label = f"The end of the “{_text(button)}” link, {_text(button, 'url')}"
            variables.append(Variable(f"button.{index}", label, _first(button.get("example")), "link"))
    return variables


def is_greeted(template: Template, variable: Variable) -> bool:
    """The variable follows a greeting, so it is almost surely a name."""
    greeting = rf"\b(?:{_GREETINGS})[\s,]+\{{\{{{re.escape(variable.key)}\}}\}}"
    return re.search(greeting, _text(_part(template, "BODY")), re.IGNORECASE) is not None


def quick_replies(template: Template) -> list[str]:
    return [_text(button) for button in _buttons(template) if _type(button) == "QUICK_REPLY"]


def unsupported_reason(template: Template) -> str:
    """Why Wellsent cannot fill this template in; empty if it can."""
    kinds = [
        _type(part)
        for part in _dicts(template.components)
        if _type(part) not in ("HEADER", "BODY", "FOOTER", "BUTTONS")
    ]
    if _format(_part(template, "HEADER")) not in ("", "TEXT", *MEDIA_FORMATS):
        kinds.append(f"{_format(_part(template, 'HEADER'))} header")
    sendable = (*_PLAIN_BUTTONS, "URL", "COPY_CODE", "OTP")
    kinds += [f"{_type(button)} button" for button in _buttons(template) if _type(button) not in sendable]
    if not kinds:
        return ""
    return f"It has a {kinds[0].lower().replace('_', ' ')}, which Wellsent cannot send. Choose another template."


def problem_with(variable: Variable, value: str) -> str:
    """Why Meta would refuse this value whoever it goes to; empty if it would not."""
    if variable.is_media and not _MEDIA_REFERENCE.fullmatch(value.strip()):
        return f"{variable.label} needs a public link that starts with https://, or the id of a file uploaded to Meta."
    limit = {"coupon": 20, "link": 2000, "text": 60 if variable.key.startswith("header.") else 1024}.get(
        variable.kind, 2000
    )
    if len(tidy(value)) > limit:
        return f"{variable.label} is longer than the {limit:,} characters that Meta allows. Shorten it."
    return ""


def tidy(value: str) -> str:
    """Meta refuses line breaks, tabs and runs of spaces in a value."""
    return " ".join(value.split())


def preview(template: Template, values: Mapping[str, str] | None = None) -> Preview:
    """The message as it will read. A variable without a value stays visible as {{name}}."""
    known = values or {}

    def filled(part: Component, prefix: str = "") -> str:
        return _PLACEHOLDER.sub(lambda found: tidy(known.get(prefix + found[1]) or "") or found[0], _text(part))

    header = _part(template, "HEADER")
    return Preview(
        header=filled(header, "header."),
        media=_format(header).lower() if _format(header) in MEDIA_FORMATS else "",
        body=filled(_part(template, "BODY")),
        footer=_text(_part(template, "FOOTER")),
        buttons=[_text(button) or "Copy code" for button in _buttons(template)],
    )


def template_message(template: Template, variables: list[Variable], values: Mapping[str, str]) -> dict[str, Any]:
    """The part of a send that says what to send. `variables` is variables_of(template), worked out once a batch."""
    sections: dict[str, list[Component]] = {"header": [], "body": []}
    buttons = []
    for variable in variables:
        value = tidy(values[variable.key])
        place, _, name = variable.key.rpartition(".")
        if place == "button":
            buttons.append(_button(int(name), variable.kind, value))
        elif variable.is_media:
            sections["header"].append(
                {"type": variable.kind, variable.kind: {"id" if value.isdecimal() else "link": value}}
            )
        else:
            named = {} if name.isdecimal() else {"parameter_name": name}
            sections[place or "body"].append({"type": "text", **named, "text": value})
    if template.category == Category.AUTHENTICATION and _buttons(template):
        buttons.append(_button(0, "link", tidy(values["1"])))
    components = [{"type": place, "parameters": parameters} for place, parameters in sections.items() if parameters]
    message: dict[str, Any] = {"name": template.name, "language": {"code": template.language}}
    if components or buttons:
        message["components"] = components + buttons
    return {"type": "template", "template": message}


def text_message(text: str) -> dict[str, Any]:
    return {"type": "text", "text": {"body": text, "preview_url": False}}


def _button(index: int, kind: str, value: str) -> Component:
    sub_type, field = ("copy_code", "coupon_code") if kind == "coupon" else ("url", "text")
    return {"type": "button", "sub_type": sub_type, "index": index, "parameters": [{"type": field, field: value}]}


def _names(part: Component) -> list[str]:
    names = list(dict.fromkeys(_PLACEHOLDER.findall(_text(part))))
    # Positional values go in the order of their numbers, wherever they stand in the text.
    return sorted(names, key=int) if all(name.isdecimal() for name in names) else names


def _examples(part: Component) -> dict[str, str]:
    example = part.get("example")
    found: dict[str, str] = {}
    for samples in example.values() if isinstance(example, dict) else ():
        if isinstance(samples, list) and samples:
            for number, sample in enumerate(samples[0] if isinstance(samples[0], list) else samples, start=1):
                if isinstance(sample, dict):
                    found[_text(sample, "param_name")] = _text(sample, "example")
                else:
                    found[str(number)] = str(sample)
    return found


def _part(template: Template, kind: str) -> Component:
    return next((part for part in _dicts(template.components) if _type(part) == kind), {})


def _buttons(template: Template) -> list[Component]:
    return list(_dicts(_part(template, "BUTTONS").get("buttons")))


def _dicts(items: object) -> Iterator[Component]:
    return (item for item in (items if isinstance(items, list) else ()) if isinstance(item, dict))


def _type(part: Component) -> str:
    return _text(part, "type").upper()


def _format(header: Component) -> str:
    return _text(header, "format").upper()


def _text(part: Component, key: str = "text") -> str:
    return str(part.get(key) or "")


def _first(example: object) -> str:
    return str((example[0] if isinstance(example, list) and example else example) or "")
