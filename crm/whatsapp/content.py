"""What a template needs to be filled with, and how it then reads."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from crm.links import tracked_button_url
from crm.whatsapp.models import Category, Template
from crm.whatsapp.shapes import as_dict

MEDIA_FORMATS = ("IMAGE", "VIDEO", "DOCUMENT")
_KNOWN_BUTTONS = ("QUICK_REPLY", "PHONE_NUMBER", "VOICE_CALL", "URL", "COPY_CODE", "OTP")
_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_GREETINGS = "hi|hello|hey|dear|namaste|hola|olá|oi|halo|hai|hallo|bonjour|salut"
_STORED_FILE = re.compile(r"file:([1-9][0-9]{0,17})")
_MEDIA_REFERENCE = re.compile(rf"https?://\S+|[0-9]+|{_STORED_FILE.pattern}")
_BUTTON_ICONS = {"URL": "external-link", "PHONE_NUMBER": "phone", "VOICE_CALL": "phone", "COPY_CODE": "copy"}
# A message's content once the workspace's retention has taken its words.
REMOVED = {"type": "removed"}
REMOVED_WORDS = "Removed, as this workspace does not keep old messages"

Component = dict[str, Any]


@dataclass(frozen=True)
class Variable:
    """`key` is how the API names it: "1" or "first_name" in the body, else "header.1" or "button.0".

    On a carousel's first card, those start with "card.0.".
    """

    key: str
    label: str
    example: str = ""
    # "text", "link", "coupon", or the header's media format in lower case.
    kind: str = "text"
    card: int | None = None
    # A link button that counts clicks. Its value is the whole address that it leads to.
    is_tracked: bool = False
    # What a link button's address calls it: "1", or a name.
    placeholder: str = "1"

    @property
    def own_key(self) -> str:
        """Without the card's prefix."""
        return self.key.removeprefix(f"card.{self.card}.")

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
    icons: list[str] = field(default_factory=list)
    # The value of its media: a stored file, a link, or nothing yet. Two wordings are alike whatever their files.
    file: str = field(default="", compare=False)
    cards: list["Preview"] = field(default_factory=list)

    @property
    def actions(self) -> list[tuple[str, str]]:
        """Each button's label and icon."""
        return list(zip_longest(self.buttons, self.icons, fillvalue="arrow-back-up"))


def variables_of(template: Template) -> list[Variable]:
    if template.category == Category.AUTHENTICATION:
        return [Variable("1", "The code", "123456")]
    return _variables(template.components) + [
        replace(each, key=f"card.{index}.{each.key}", label=f"Card {index + 1}: {_on_a_card(each)}", card=index)
        for index, card in enumerate(_cards(template))
        for each in _variables(card)
    ]


def file_id(value: str) -> int | None:
    """The id in a value such as "file:12"."""
    return int(found[1]) if (found := _STORED_FILE.fullmatch(value)) else None


def default_file(template: Template, key: str) -> str:
    """What a media variable sends unless it is given another: the file that Meta reviewed, if we have it."""
    return f"file:{template.example_files[key]}" if key in template.example_files else ""


def is_greeted(template: Template, variable: Variable) -> bool:
    """The variable follows a greeting, so it is almost surely a name."""
    greeting = rf"\b(?:{_GREETINGS})[\s,]+\{{\{{{re.escape(variable.key)}\}}\}}"
    return re.search(greeting, _text(_part(template.components, "BODY")), re.IGNORECASE) is not None


def quick_replies(template: Template) -> list[str]:
    return [_text(button) for button in _buttons(template.components) if _type(button) == "QUICK_REPLY"]


def has_buttons(template: Template) -> bool:
    return bool(_buttons(template.components))


def unsupported_reason(template: Template) -> str:
    """Why Wellsent cannot fill this template in; empty if it can."""
    kinds = _unsupported(template.components, also="CAROUSEL")
    for card in _cards(template):
        kinds += [f"{kind} on a card" for kind in _unsupported(card)]
        if _format(_part(card, "HEADER")) not in MEDIA_FORMATS:
            kinds.append("card without a picture")
    if not kinds:
        return ""
    kind = kinds[0].lower().replace("_", " ").strip() or "unknown part"
    return f"It has {'an' if kind[0] in 'aeiou' else 'a'} {kind}, which Wellsent cannot send. Choose another template."


def problem_with(variable: Variable, value: str) -> str:
    """Why Meta would refuse this value whoever it goes to; empty if it would not."""
    if variable.is_media and not _MEDIA_REFERENCE.fullmatch(value.strip()):
        return f"{variable.label} needs a public link that starts with https://, or an uploaded file (file:<id>)."
    longest_text = 60 if variable.key.startswith("header.") else 1024
    limit = {"coupon": 20, "text": longest_text}.get(variable.kind, 2000)
    if len(tidy(value)) > limit:
        return f"{variable.label} is longer than the {limit:,} characters that Meta allows. Shorten it."
    return ""


def tidy(value: str) -> str:
    """Meta refuses line breaks, tabs and runs of spaces in a value."""
    return " ".join(value.split())


def preview(template: Template, values: Mapping[str, str] | None = None) -> Preview:
    """The message as it will read. A variable without a value stays visible as {{name}}."""
    known = {key: default_file(template, key) for key in template.example_files}
    known |= {key: tidy(value) for key, value in (values or {}).items() if value and value.strip()}
    cards = [_preview(card, known, f"card.{index}.") for index, card in enumerate(_cards(template))]
    return replace(_preview(template.components, known, ""), cards=cards)


def is_removed(message: Component | None) -> bool:
    return (message or {}).get("type") == REMOVED["type"]


def free_form_preview(message: Component | None, text: str) -> Preview:
    """`message` is Meta's object for it, if it is more than a text."""
    kind = _type(message or {}).lower()
    part = as_dict((message or {}).get(kind))
    if kind in ("audio", "sticker") or kind.upper() in MEDIA_FORMATS:
        return Preview("", kind, text, "", [], file=_text(part, "id") or _text(part, "link"))
    action = as_dict(part.get("action"))
    if menu := _text(action, "button"):
        return Preview("", "", text, "", [menu], ["list"])
    replies = [_text(as_dict(button.get("reply")), "title") for button in _dicts(action.get("buttons"))]
    return Preview("", "", text, "", replies)


def text_message(text: str) -> dict[str, Any]:
    return {"type": "text", "text": {"body": text, "preview_url": False}}


def _variables(components: object) -> list[Variable]:
    header, body = _part(components, "HEADER"), _part(components, "BODY")
    variables = []
    if (media := _format(header)) in MEDIA_FORMATS:
        variables.append(Variable("header.1", f"The {media.lower()} at the top", kind=media.lower()))
    for prefix, place, part in [("header.", "heading", header), ("", "message", body)]:
        examples = _examples(part)
        variables += [
            Variable(prefix + name, f"{{{{{name}}}}} in the {place}", examples.get(name, "")) for name in _names(part)
        ]
    for index, button in enumerate(_buttons(components)):
        if _type(button) == "COPY_CODE":
            variables.append(Variable(f"button.{index}", "The coupon code", _first(button.get("example")), "coupon"))
        elif _type(button) == "URL" and _text(button, "url") == tracked_button_url():
            label = f"The address of the “{_text(button)}” button"
            variables.append(Variable(f"button.{index}", label, "https://example.com/", "link", is_tracked=True))
        elif _type(button) == "URL" and (found := _PLACEHOLDER.search(url := _text(button, "url"))):
            # Meta's example is the whole link, and a value only its end.
            example = _first(button.get("example")).removeprefix(url.partition("{{")[0])
            label = f"The end of the “{_text(button)}” link, {url}"
            variables.append(Variable(f"button.{index}", label, example, "link", placeholder=found[1]))
    return variables


def _on_a_card(variable: Variable) -> str:
    return f"the {variable.kind}" if variable.is_media else variable.label.replace("The ", "the ", 1)


def _preview(components: object, values: Mapping[str, str], prefix: str) -> Preview:
    def filled(part: Component, place: str = "") -> str:
        return _PLACEHOLDER.sub(lambda found: values.get(prefix + place + found[1], found[0]), _text(part))

    header, buttons = _part(components, "HEADER"), _buttons(components)
    media = _format(header).lower() if _format(header) in MEDIA_FORMATS else ""
    return Preview(
        header=filled(header, "header."),
        media=media,
        body=filled(_part(components, "BODY")),
        footer=_text(_part(components, "FOOTER")),
        buttons=[_text(button) or "Copy code" for button in buttons],
        icons=[_icon(button) for button in buttons],
        file=values.get(f"{prefix}header.1", "") if media else "",
    )


def _icon(button: Component) -> str:
    # Meta lists the button that copies a one-time code as a link.
    is_code = _type(button) == "OTP" or "whatsapp.com/otp/" in _text(button, "url")
    return "copy" if is_code else _BUTTON_ICONS.get(_type(button), "arrow-back-up")


def _unsupported(components: object, also: str = "BODY") -> list[str]:
    known_parts = ("HEADER", "BODY", "FOOTER", "BUTTONS", also)
    kinds = [_type(part) for part in _dicts(components) if _type(part) not in known_parts]
    if (header := _format(_part(components, "HEADER"))) not in ("", "TEXT", *MEDIA_FORMATS):
        kinds.append(f"{header} header")
    return kinds + [f"{_type(button)} button" for button in _buttons(components) if _type(button) not in _KNOWN_BUTTONS]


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


def _part(components: object, kind: str) -> Component:
    return next((part for part in _dicts(components) if _type(part) == kind), {})


def _buttons(components: object) -> list[Component]:
    return list(_dicts(_part(components, "BUTTONS").get("buttons")))


def _cards(template: Template) -> list[object]:
    """Each card's components."""
    return [card.get("components") for card in _dicts(_part(template.components, "CAROUSEL").get("cards"))]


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
