"""Meta's copy of a template as a definition, wherever it was written."""

from typing import Any

from campaigns.studio.button_rules import LINK_END
from campaigns.studio.definition import Button, Card, Definition, Header
from crm.errors import Refusal
from crm.links import tracked_button_url
from crm.whatsapp import content
from crm.whatsapp.models import Category, Template
from crm.whatsapp.shapes import as_dicts, as_integer, as_text

_BUTTON_KINDS = {"QUICK_REPLY": "quick_reply", "URL": "link", "PHONE_NUMBER": "call", "COPY_CODE": "copy_code"}
_PARTS = ("HEADER", "BODY", "FOOTER", "BUTTONS", "CAROUSEL")

Parts = dict[str, dict[str, Any]]


def definition_of(template: Template) -> Definition:
    """Refuses one with a part that the editor lacks, as an edit would silently drop it."""
    parts = _parts(template.components)
    definition = Definition(name=template.name, language=template.language, category=template.category)
    if template.category == Category.AUTHENTICATION:
        return _with_code(definition, parts)
    if template.category not in Category.values:
        definition.category = Category.MARKETING.value
    files = {key: str(file) for key, file in template.example_files.items()}
    definition.header, definition.header_text = _header_kind(parts), _text(parts, "HEADER")
    definition.header_file = files.get("header.1", "")
    definition.body, definition.footer = _text(parts, "BODY"), _text(parts, "FOOTER")
    definition.buttons = _buttons(parts)
    for index, card in enumerate(as_dicts(parts.get("CAROUSEL", {}).get("cards"))):
        inner = _parts(card.get("components"))
        definition.card_media = Header.VIDEO.value if _header_kind(inner) == Header.VIDEO else Header.IMAGE.value
        definition.cards.append(Card(files.get(f"card.{index}.header.1", ""), _text(inner, "BODY"), _buttons(inner)))
    definition.examples = {one.key: one.example for one in content.variables_of(template) if one.kind == "text"}
    targets = link_targets(template)
    for key, button in definition.keyed_buttons.items():
        if button.url == tracked_button_url():
            button.url, button.example, button.count_clicks = targets.get(key, ""), "", True
    return definition


def link_targets(template: Template) -> dict[str, str]:
    """Where its author meant each counted link button to lead, by the button's variable."""
    latest = template.submissions.order_by("pk").last()
    buttons = Definition.from_json(latest.content).keyed_buttons if latest else {}
    return {key: button.url for key, button in buttons.items() if button.kind == "link" and button.count_clicks}


def _with_code(definition: Definition, parts: Parts) -> Definition:
    buttons = as_dicts(parts.get("BUTTONS", {}).get("buttons"))
    if any("_TAP" in f"{button.get('otp_type')} {button.get('url')}".upper() for button in buttons):
        raise _beyond_the_editor("button that fills the code into an app")
    definition.security_advice = bool(parts.get("BODY", {}).get("add_security_recommendation"))
    definition.expires_minutes = as_integer(parts.get("FOOTER", {}).get("code_expiration_minutes"))
    definition.code_button = as_text(buttons[0].get("text")) if buttons else ""
    return definition


def _parts(components: object) -> Parts:
    parts = {as_text(part.get("type")).upper(): part for part in as_dicts(components)}
    for kind in parts.keys() - set(_PARTS):
        raise _beyond_the_editor(kind)
    return parts


def _header_kind(parts: Parts) -> str:
    kind = (as_text(parts["HEADER"].get("format")).lower() or "text") if "HEADER" in parts else "none"
    if kind not in Header.values:
        raise _beyond_the_editor(f"{kind} header")
    return kind


def _text(parts: Parts, kind: str) -> str:
    return str(parts.get(kind, {}).get("text") or "")


def _buttons(parts: Parts) -> list[Button]:
    buttons = []
    for button in as_dicts(parts.get("BUTTONS", {}).get("buttons")):
        kind, url, example = as_text(button.get("type")).upper(), str(button.get("url") or ""), button.get("example")
        if kind not in _BUTTON_KINDS:
            raise _beyond_the_editor(f"{kind} button")
        example = str((example[0] if isinstance(example, list) and example else example) or "")
        phone = as_text(button.get("phone_number"))
        buttons.append(
            Button(
                _BUTTON_KINDS[kind],
                text="" if kind == "COPY_CODE" else as_text(button.get("text")),
                url=url,
                phone=f"+{phone.lstrip('+')}" if phone else "",
                example=example.removeprefix(url.removesuffix(LINK_END)),
            )
        )
    return buttons


def _beyond_the_editor(part: str) -> Refusal:
    part = part.lower().replace("_", " ")
    return Refusal(f"This template has a {part}, which the editor lacks. Change it in Meta's WhatsApp Manager.")
