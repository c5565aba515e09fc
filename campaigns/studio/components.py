"""A definition in Meta's shape."""

from collections.abc import Mapping
from typing import Any

from campaigns.studio.button_rules import LINK_END, international
from campaigns.studio.definition import MEDIA, Button, ButtonKind, Definition, Header, names_in
from crm.links import TRACKED_EXAMPLE, tracked_button_url
from crm.whatsapp.content import Component
from crm.whatsapp.models import Template


def components_of(definition: Definition, handles: Mapping[str, str]) -> list[Component]:
    """What is submitted. `handles` has Meta's handle for each media variable's sample."""
    if definition.is_authentication:
        return _authentication(definition)
    parts = []
    if definition.header == Header.TEXT:
        parts.append(_text("HEADER", definition.header_text, definition, "header.") | {"format": "TEXT"})
    elif definition.header in MEDIA:
        parts.append(_media(definition.header, handles.get("header.1")))
    parts.append(_text("BODY", definition.body, definition, ""))
    if definition.footer:
        parts.append({"type": "FOOTER", "text": definition.footer})
    parts += _buttons(definition.buttons)
    cards = [
        [
            _media(definition.card_media, handles.get(f"card.{index}.header.1")),
            *([_text("BODY", card.body, definition, f"card.{index}.")] if card.body else []),
            *_buttons(card.buttons),
        ]
        for index, card in enumerate(definition.cards)
    ]
    return [*parts, {"type": "CAROUSEL", "cards": [{"components": card} for card in cards]}] if cards else parts


def as_template(definition: Definition) -> Template:
    """Unsaved, and as Meta would list it, for whatever reads templates: the preview and the content check."""
    return Template(
        name=definition.name,
        language=definition.language,
        category=definition.category,
        components=_as_listed(definition) if definition.is_authentication else components_of(definition, {}),
        example_files={key: int(file) for key, (_, file) in definition.files.items() if file},
    )


def _authentication(definition: Definition) -> list[Component]:
    label = {"text": definition.code_button} if definition.code_button else {}
    minutes = definition.expires_minutes
    return [
        {"type": "BODY", "add_security_recommendation": definition.security_advice},
        *([{"type": "FOOTER", "code_expiration_minutes": minutes}] if minutes else []),
        {"type": "BUTTONS", "buttons": [{"type": "OTP", "otp_type": "COPY_CODE", **label}]},
    ]


def _as_listed(definition: Definition) -> list[Component]:
    """Meta's wording in English. It words other languages itself."""
    advice = " For your security, do not share this code." if definition.security_advice else ""
    words: dict[str, Component] = {
        "BODY": {"text": "*{{1}}* is your verification code." + advice},
        "FOOTER": {"text": f"This code expires in {definition.expires_minutes} minutes."},
        "BUTTONS": {
            "buttons": [{"type": "OTP", "otp_type": "COPY_CODE", "text": definition.code_button or "Copy code"}]
        },
    }
    return [part | words[part["type"]] for part in _authentication(definition)]


def _text(kind: str, text: str, definition: Definition, prefix: str) -> Component:
    part: Component = {"type": kind, "text": text}
    examples = {name: definition.examples.get(prefix + name, "") for name in names_in(text)}
    key = f"{kind.lower()}_text"
    if examples and definition.is_named:
        named = [{"param_name": name, "example": example} for name, example in examples.items()]
        part["example"] = {f"{key}_named_params": named}
    elif examples:
        part["example"] = {key: [[*examples.values()]] if kind == "BODY" else [*examples.values()]}
    return part


def _media(kind: str, handle: str | None) -> Component:
    return {"type": "HEADER", "format": kind.upper()} | ({"example": {"header_handle": [handle]}} if handle else {})


def _buttons(buttons: list[Button]) -> list[Component]:
    return [{"type": "BUTTONS", "buttons": [_button(button) for button in buttons]}] if buttons else []


def _button(button: Button) -> dict[str, Any]:
    if button.kind == ButtonKind.COPY_CODE:
        return {"type": "COPY_CODE", "example": button.example}
    if button.kind == ButtonKind.CALL:
        return {"type": "PHONE_NUMBER", "text": button.text, "phone_number": international(button.phone)}
    if button.kind == ButtonKind.LINK:
        url, end = (tracked_button_url(), TRACKED_EXAMPLE) if button.count_clicks else (button.url, button.example)
        example = {"example": [url.replace(LINK_END, end)]} if url.endswith(LINK_END) else {}
        return {"type": "URL", "text": button.text, "url": url, **example}
    return {"type": "QUICK_REPLY", "text": button.text}
