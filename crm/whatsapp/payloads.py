"""Meta's webhook bodies: their signature, the items in them, and what each item says. Unknown parts are passed over."""

import hmac
import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from crm.text import storable
from crm.whatsapp.errors import MetaError

STATUS, MESSAGE, PREFERENCE, ERROR, NOTICE = "status", "message", "preference", "error", "notice"
_MAX_ID_LENGTH = 1000

Json = dict[str, Any]


def is_signed(body: bytes, signature: str, app_secret: str) -> bool:
    expected = "sha256=" + hmac.digest(app_secret.encode(), body, "sha256").hex()
    return hmac.compare_digest(expected.encode(), signature.strip().lower().encode(errors="replace"))


@dataclass(frozen=True)
class Item:
    kind: str
    phone_number_id: str
    waba_id: str
    payload: Json

    @property
    def urgent(self) -> bool:
        return self.kind != STATUS or self.payload.get("status") == "failed"

    @property
    def person(self) -> tuple[str, str]:
        """The WhatsApp id and the user id of whom it is about. Either may be empty."""
        if self.kind == STATUS:
            return _string(self.payload, "recipient_id"), _string(self.payload, "recipient_user_id")
        if self.kind == NOTICE:
            named = next(iter(_objects(self.payload["value"], "contacts")), {})
        else:
            named = _object(self.payload, "_contact") if self.kind == MESSAGE else self.payload
        return (
            _string(self.payload, "from") or _string(named, "wa_id"),
            _string(self.payload, "from_user_id") or _string(named, "user_id"),
        )


def split(body: object) -> Iterator[Item]:
    for entry in _objects(body, "entry"):
        for change in _objects(entry, "changes"):
            value = _object(change, "value")
            route = _string(_object(value, "metadata"), "phone_number_id"), _string(entry, "id")
            field = _string(change, "field")
            if field not in ("messages", "user_preferences"):
                yield Item(NOTICE, *route, {"field": field, "value": value, "timestamp": entry.get("time")})
                continue
            people = _objects(value, "contacts")
            for message in _objects(value, "messages"):
                # What is said in a group opens no window with its sender, and must not get a private answer.
                if not message.get("group_id"):
                    yield Item(MESSAGE, *route, message | {"_contact": _sender(message, people)})
            for preference in _objects(value, "user_preferences"):
                named = {} if preference.keys() & {"wa_id", "user_id"} else _sender({}, people)
                yield Item(PREFERENCE, *route, named | preference)
            for key, kind in [("statuses", STATUS), ("errors", ERROR)]:
                for payload in _objects(value, key):
                    yield Item(kind, *route, payload)


def _sender(message: Json, people: list[Json]) -> Json:
    wa_id, user_id = _string(message, "from"), _string(message, "from_user_id")
    for person in people:
        if (wa_id and _string(person, "wa_id") == wa_id) or (user_id and _string(person, "user_id") == user_id):
            return person
    return people[0] if len(people) == 1 and not wa_id and not user_id else {}


def meta_time(payload: Json, received_at: datetime) -> datetime:
    """Meta's time for the item, but never later than its arrival."""
    try:
        return min(datetime.fromtimestamp(int(payload["timestamp"]), UTC), received_at)
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return received_at


@dataclass(frozen=True)
class StatusUpdate:
    wamid: str
    status: str
    at: datetime
    callback_data: str
    wa_id: str
    user_id: str
    error: MetaError
    pricing: Json | None

    @classmethod
    def parse(cls, payload: Json, received_at: datetime) -> "StatusUpdate":
        errors, pricing = _objects(payload, "errors"), _object(payload, "pricing")
        return cls(
            wamid=_string(payload, "id")[:_MAX_ID_LENGTH],
            status=_string(payload, "status"),
            at=meta_time(payload, received_at),
            callback_data=_string(payload, "biz_opaque_callback_data"),
            wa_id=_string(payload, "recipient_id"),
            user_id=_string(payload, "recipient_user_id"),
            error=MetaError.parse(errors[0]) if errors else MetaError(None, ""),
            pricing=storable_json(pricing) if pricing else None,
        )


@dataclass(frozen=True)
class Inbound:
    wamid: str
    kind: str
    at: datetime
    wa_id: str
    user_id: str
    name: str
    # What they typed or tapped.
    text: str
    is_tap: bool
    is_forwarded: bool
    # They edited or deleted an earlier message.
    is_amendment: bool
    quoted_wamid: str
    content: Json

    @classmethod
    def parse(cls, payload: Json, received_at: datetime) -> "Inbound":
        kind, person = _string(payload, "type")[:40], _object(payload, "_contact")
        said = _object(_object(payload, "edit"), "message") if kind == "edit" else payload
        part, context = _object(said, _string(said, "type")), _object(said, "context")
        choice = _object(part, "button_reply") or _object(part, "list_reply")
        texts = [
            _string(part, "body" if said.get("type") == "text" else "text"),
            _string(choice, "title"),
            _string(part, "caption"),
        ]
        return cls(
            wamid=_string(payload, "id")[:_MAX_ID_LENGTH],
            kind=kind,
            at=meta_time(payload, received_at),
            wa_id=_string(payload, "from") or _string(person, "wa_id"),
            user_id=_string(payload, "from_user_id") or _string(person, "user_id"),
            name=_string(_object(person, "profile"), "name"),
            text=next(filter(None, [*texts, _string(part, "emoji"), _string(part, "payload")]), ""),
            is_tap=kind in ("button", "interactive"),
            is_forwarded=bool(context.get("forwarded") or context.get("frequently_forwarded")),
            # A number that is not shared with the Business app is told of an edit, but not its words.
            is_amendment=kind in ("edit", "revoke") or (kind == "unsupported" and part.get("type") == "edit"),
            quoted_wamid=_string(context, "id") or _string(part, "message_id"),
            content=storable_json({key: value for key, value in payload.items() if key != "_contact"}),
        )

    def system_value(self, key: str) -> str:
        return _string(_object(self.content, "system"), key)


@dataclass(frozen=True)
class Preference:
    category: str
    value: str
    at: datetime
    wa_id: str
    user_id: str
    detail: str
    # As Meta wrote it. `at` is capped at its arrival, and so can differ between repeats.
    timestamp: str

    @classmethod
    def parse(cls, payload: Json, received_at: datetime) -> "Preference":
        category, value, wa_id, user_id, detail = (
            _string(payload, key) for key in ("category", "value", "wa_id", "user_id", "detail")
        )
        return cls(
            category, value, meta_time(payload, received_at), wa_id, user_id, detail, _string(payload, "timestamp")[:20]
        )


def storable_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {storable(key): storable_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable_json(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return storable(value) if isinstance(value, str) else value


def _object(parent: Json, key: str) -> Json:
    value = parent.get(key)
    return value if isinstance(value, dict) else {}


def _objects(parent: object, key: str) -> list[Json]:
    values = parent.get(key) if isinstance(parent, dict) else None
    return [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []


def _string(parent: Json, key: str) -> str:
    value = parent.get(key)
    return storable(str(value)) if isinstance(value, str | int) else ""
