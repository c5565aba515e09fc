"""What a message holds, read from Meta's message object, whichever way it went. Any part may be missing or odd."""

from dataclasses import dataclass, field
from typing import Any

from crm.whatsapp.content import REMOVED_WORDS
from crm.whatsapp.shapes import as_dict, as_dicts, as_text

_LABELS = {
    "image": "Photo",
    "video": "Video",
    "audio": "Audio",
    "document": "Document",
    "sticker": "Sticker",
    "location": "Location",
    "contacts": "Contact card",
    "order": "Cart",
    "reaction": "Reaction",
    "edit": "Edited a message",
    "revoke": "Deleted a message",
    "system": "Their number or account changed",
    "request_welcome": "Opened the chat",
    "removed": REMOVED_WORDS,
}
_LONGEST_TEXT = 4096


@dataclass(frozen=True)
class Place:
    latitude: float
    longitude: float
    name: str
    address: str

    @property
    def map_url(self) -> str:
        """Made from the figures, as the link in the message is whatever its sender chose."""
        return f"https://www.openstreetmap.org/?mlat={self.latitude:f}&mlon={self.longitude:f}&zoom=16"


@dataclass(frozen=True)
class Choice:
    id: str
    title: str
    description: str = ""


@dataclass
class Contents:
    # Meta's word, or "tap" for a button or list reply, or "unknown" for what cannot be shown.
    kind: str
    # What it is, for all but a plain text.
    label: str = ""
    text: str = ""
    header: str = ""
    footer: str = ""
    # Further lines: shared contacts, a cart's items, a form's answers.
    details: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    place: Place | None = None
    quoted_wamid: str = ""
    is_forwarded: bool = False
    # The headline of the ad or post that they came from.
    referral: str = ""

    @property
    def summary(self) -> str:
        words = self.text or (self.place and self.place.name) or next(iter(self.details), "")
        if self.kind == "tap":
            return words
        return self.label if self.kind == "unknown" else ": ".join(filter(None, [self.label, words]))


def read(message: dict[str, Any], text: str = "") -> Contents:
    """`text` is its words, where they are known already."""
    kind = as_text(message.get("type"), 40) or ("text" if text else "")
    part, context, referral = (as_dict(message.get(key)) for key in (kind, "context", "referral"))
    contents = Contents(
        kind,
        label=_LABELS.get(kind, ""),
        text=text or _first_text(part, "body", "caption", "text", "emoji"),
        quoted_wamid=_first_text(context, "id", "message_id") or _first_text(part, "message_id", "original_message_id"),
        is_forwarded=bool(context.get("forwarded") or context.get("frequently_forwarded")),
        referral=(_first_text(referral, "headline", "body") or "an ad or post") if referral else "",
    )
    if product := _first_text(as_dict(context.get("referred_product")), "product_retailer_id"):
        # Here the context's id is of no message in the chat.
        contents.quoted_wamid, contents.footer = "", f"About the product {product} in your catalogue"
    match kind:
        case "audio" if part.get("voice"):
            contents.label = "Voice message"
        case "location":
            contents.place = _place(part)
        case "contacts":
            contents.details = [_person(card) for card in as_dicts(message.get("contacts"))]
        case "order":
            contents.details = [_cart_line(item) for item in as_dicts(part.get("product_items"))]
        case "button":
            contents.kind, contents.label = "tap", "Tapped a button"
        case "interactive" if part:
            _read_interactive(contents, part)
        case _ if not (contents.label or (kind == "text" and contents.text)):
            _mark_unknown(contents, as_text(part.get("type"), 40) or kind)
            errors = as_dicts(message.get("errors"))
            contents.details = [f"Meta said: “{words}”" for each in errors if (words := _first_text(each, "title"))]
    return contents


def _read_interactive(contents: Contents, part: dict[str, Any]) -> None:
    if reply := as_dict(part.get("button_reply")) or as_dict(part.get("list_reply")):
        contents.kind, contents.text = "tap", _first_text(reply, "title")
        contents.label = "Chose from a list" if "list_reply" in part else "Tapped a button"
        contents.footer = _first_text(reply, "description")
    elif "body" in part:
        contents.header, contents.text, contents.footer = (
            _first_text(as_dict(part.get(key)), "text") for key in ("header", "body", "footer")
        )
        action = as_dict(part.get("action"))
        offered = [as_dict(button.get("reply")) for button in as_dicts(action.get("buttons"))]
        offered += [row for section in as_dicts(action.get("sections")) for row in as_dicts(section.get("rows"))]
        contents.choices = [
            Choice(*(as_text(each.get(key)) for key in ("id", "title", "description"))) for each in offered
        ]
    else:
        _mark_unknown(contents, as_text(part.get("type"), 40) or "interactive")


def _mark_unknown(contents: Contents, kind: str) -> None:
    named = f" ({kind.replace('_', ' ')})" if kind not in ("", "unsupported", "unknown") else ""
    contents.kind, contents.label = "unknown", f"A message that cannot be shown here{named}"


def _place(part: dict[str, Any]) -> Place | None:
    try:
        latitude, longitude = float(part["latitude"]), float(part["longitude"])
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        return None
    return Place(latitude, longitude, _first_text(part, "name"), _first_text(part, "address"))


def _person(card: dict[str, Any]) -> str:
    ways = [_first_text(each, "phone", "wa_id") for each in as_dicts(card.get("phones"))]
    ways += [_first_text(each, "email") for each in as_dicts(card.get("emails"))]
    return " · ".join(filter(None, [_first_text(as_dict(card.get("name")), "formatted_name", "first_name"), *ways]))


def _cart_line(item: dict[str, Any]) -> str:
    price = item.get("item_price")
    each = f" at {price} {_first_text(item, 'currency')}" if isinstance(price, int | float | str) else ""
    return f"{_first_text(item, 'quantity') or 1} × {_first_text(item, 'product_retailer_id')}{each}"


def _first_text(part: dict[str, Any], *keys: str) -> str:
    return next(filter(None, (as_text(part.get(key), _LONGEST_TEXT) for key in keys)), "")
