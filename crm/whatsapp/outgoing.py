"""A message's content in the shape that Meta takes."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from crm.whatsapp.content import Component, Variable, file_id, has_buttons, tidy
from crm.whatsapp.models import Category, Template

# For each `file:<id>`, the id of its copy at Meta and its name.
Copies = Mapping[str, tuple[str, str]]
# The end of a link may be a path with a query, and may be encoded already.
_KEPT_IN_A_LINK = "/?&=#%+,;@!$'()*"
_LONE_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")


def template_message(
    template: Template, variables: list[Variable], values: Mapping[str, str], copies: Copies
) -> dict[str, Any]:
    """`variables` is variables_of(template), worked out once a batch."""
    by_card: dict[int | None, list[Variable]] = defaultdict(list)
    for variable in variables:
        by_card[variable.card].append(variable)
    components = _components(by_card.pop(None, []), values, copies)
    if template.category == Category.AUTHENTICATION and has_buttons(template):
        components.append(_button(0, "url", _text("1", tidy(values["1"]))))
    if cards := [{"card_index": at, "components": _components(own, values, copies)} for at, own in by_card.items()]:
        components.append({"type": "carousel", "cards": cards})
    message: dict[str, Any] = {"name": template.name, "language": {"code": template.language}}
    return {"type": "template", "template": message | ({"components": components} if components else {})}


def files_in(content: object) -> set[str]:
    """The stored files that a free-form message names, each where Meta expects a media id."""
    if not isinstance(content, dict):
        return set()
    own = {content["id"]} if _names_a_file(content) else set()
    return own.union(*map(files_in, content.values()))


def with_copies(content: Any, copies: Copies) -> Any:
    if not isinstance(content, dict):
        return content
    if _names_a_file(content):
        return content | {"id": copies[content["id"]][0]}
    return {key: with_copies(value, copies) for key, value in content.items()}


def _names_a_file(part: dict[str, Any]) -> bool:
    return file_id(str(part.get("id"))) is not None


def _components(variables: list[Variable], values: Mapping[str, str], copies: Copies) -> list[Component]:
    sections: dict[str, list[Component]] = {"header": [], "body": []}
    buttons = []
    for variable in variables:
        value = tidy(values[variable.key])
        place, _, name = variable.own_key.rpartition(".")
        if variable.kind == "coupon":
            buttons.append(_button(int(name), "copy_code", {"type": "coupon_code", "coupon_code": value}))
        elif place == "button":
            buttons.append(_button(int(name), "url", _text(variable.placeholder, _encoded(value))))
        elif variable.is_media:
            sections["header"].append({"type": variable.kind, variable.kind: _media(variable.kind, value, copies)})
        else:
            sections[place or "body"].append(_text(name, value))
    return [{"type": place, "parameters": parameters} for place, parameters in sections.items() if parameters] + buttons


def _media(kind: str, value: str, copies: Copies) -> Component:
    if value in copies:
        media, name = {"id": copies[value][0]}, copies[value][1]
    elif value.isdecimal():
        media, name = {"id": value}, ""
    else:
        media, name = {"link": value}, unquote(value.partition("?")[0].rpartition("/")[2])[:240]
    # Without a name, a phone shows the document as "Untitled".
    return media | ({"filename": name} if kind == "document" and name else {})


def _text(name: str, value: str) -> Component:
    return {"type": "text", **({} if name.isdecimal() else {"parameter_name": name}), "text": value}


def _encoded(end_of_link: str) -> str:
    """Meta refuses a link with such characters as ç, | and : left as they are."""
    return quote(_LONE_PERCENT.sub("%25", end_of_link), safe=_KEPT_IN_A_LINK)


def _button(index: int, sub_type: str, parameter: Component) -> Component:
    return {"type": "button", "sub_type": sub_type, "index": index, "parameters": [parameter]}
