"""Whether a message that is not a template is well formed, and whether the files that any message names exist."""

import re
from typing import Any

from .errors import GraphError, Json
from .media import KINDS
from .number import Number

MAX_TEXT, MAX_CAPTION = 4096, 1024


def check_free_form(number: Number, body: Json) -> None:
    kind = str(body.get("type", "text"))
    if kind not in ("text", "interactive", "location", "reaction", *KINDS):
        raise GraphError(100, f"Param type cannot be {kind!r}.")
    content = _object(body, kind)
    if kind == "text":
        _string(content, "body", MAX_TEXT)
    elif kind == "interactive":
        _check_interactive(number, content)
    elif kind == "location":
        if not {"latitude", "longitude"} <= content.keys():
            raise GraphError(100, "The parameters latitude and longitude are required.")
    elif kind == "reaction":
        _string(content, "message_id", 256)
    else:
        check_media(number, kind, content)
        if "caption" in content:
            if kind in ("audio", "sticker"):
                raise GraphError(100, f'Unexpected key "caption" on param "{kind}".')
            _string(content, "caption", MAX_CAPTION)
    if "context" in body:
        _string(_object(body, "context"), "message_id", 256)


def check_media(number: Number, kind: str, given: Any) -> None:
    if not isinstance(given, dict) or bool(given.get("id")) == bool(given.get("link")):
        raise GraphError(100, f"Param {kind} needs either an id or a link.")
    if "filename" in given and kind != "document":
        raise GraphError(100, f'Unexpected key "filename" on param "{kind}".')
    if given.get("link"):
        if not re.fullmatch(r"https?://\S+", str(given["link"])):
            raise GraphError(100, f"Param {kind}['link'] is not a valid URI.")
        return
    media = number.shelf.find(given["id"], number.clock())
    if media is None or media.phone_number_id != number.phone_number_id:
        raise GraphError(100, f"Param {kind}['id'] is not a valid whatsapp business account media attachment ID")
    if kind not in (media.kind, "document"):
        raise GraphError(131053, f"A file of type {media.mime_type} cannot be sent as {kind}.")


def _check_interactive(number: Number, content: Json) -> None:
    kind, action = content.get("type"), _object(content, "action")
    _string(_object(content, "body"), "text", MAX_TEXT if kind == "list" else MAX_CAPTION)
    if "footer" in content:
        _string(_object(content, "footer"), "text", 60)
    if "header" in content:
        header = _object(content, "header")
        if header.get("type") in ("image", "video", "document") and kind != "list":
            check_media(number, header["type"], header.get(header["type"]))
        else:
            _string(header, "text", 60)
    if kind == "button":
        replies = [_object(button, "reply") for button in _objects(action, "buttons", 3)]
        _check_choices(replies, longest_id=256, longest_title=20)
        if len({reply["title"] for reply in replies}) < len(replies):
            raise GraphError(131009, "Duplicate button title")
    elif kind == "list":
        _string(action, "button", 20)
        rows = [row for section in _objects(action, "sections", 10) for row in _objects(section, "rows", 10)]
        _check_choices(_objects({"rows": rows}, "rows", 10), longest_id=200, longest_title=24)
    elif kind == "cta_url":
        _string(_object(action, "parameters"), "display_text", 20)
        _string(action["parameters"], "url", 2000)
    else:
        raise GraphError(100, "Param interactive['type'] must be button, list or cta_url.")


def _check_choices(choices: list[Json], longest_id: int, longest_title: int) -> None:
    for choice in choices:
        _string(choice, "id", longest_id)
        _string(choice, "title", longest_title)
        if choice.get("description"):
            _string(choice, "description", 72)
    if len({choice["id"] for choice in choices}) < len(choices):
        raise GraphError(131009, "Duplicate id")


def _object(holder: Json, key: str) -> Json:
    if not isinstance(holder.get(key), dict):
        raise GraphError(100, f"The parameter {key} is required, as a JSON object.")
    return holder[key]


def _objects(holder: Json, key: str, most: int) -> list[Json]:
    items = holder.get(key)
    if not isinstance(items, list) or not 1 <= len(items) <= most or not all(isinstance(each, dict) for each in items):
        raise GraphError(131009, f"Param {key} must hold 1 to {most} objects.")
    return items


def _string(holder: Json, key: str, longest: int) -> None:
    if not isinstance(holder.get(key), str) or not 1 <= len(holder[key]) <= longest:
        raise GraphError(100, f"Param {key} must be a string of 1 to {longest} characters.")
