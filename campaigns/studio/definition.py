"""A template as its author sees it. It may be unfinished or break any rule, so that a draft can always be saved."""

import re
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from django.db import models

from crm.whatsapp.models import Category

VARIABLE = re.compile(r"\{\{(\w+)\}\}")
# What a draft can hold at all. Meta's own limits are lower, and are format rules.
LONGEST_TEXT, MOST_PARTS, MOST_EXAMPLES = 5000, 12, 300


class Header(models.TextChoices):
    NONE = "none", "None"
    TEXT = "text", "Heading"
    IMAGE = "image", "Image"
    VIDEO = "video", "Video"
    DOCUMENT = "document", "Document"


class ButtonKind(models.TextChoices):
    QUICK_REPLY = "quick_reply", "Quick reply"
    LINK = "link", "Link"
    CALL = "call", "Call"
    COPY_CODE = "copy_code", "Copy code"


MEDIA = (Header.IMAGE, Header.VIDEO, Header.DOCUMENT)


@dataclass
class Button:
    kind: str
    text: str = ""
    url: str = ""
    phone: str = ""
    # The coupon code, or what fills the end of the link.
    example: str = ""
    # Meta is given our own address, which counts the click and leads on to `url`.
    count_clicks: bool = False


@dataclass
class Card:
    file: str = ""
    body: str = ""
    buttons: list[Button] = field(default_factory=list)


@dataclass(frozen=True)
class Blank:
    """A variable in some text. `key` is its name in sends, as in crm.whatsapp.content."""

    key: str
    name: str
    place: str


@dataclass
class Definition:
    name: str = ""
    language: str = "en"
    category: str = Category.MARKETING.value
    header: str = Header.NONE.value
    header_text: str = ""
    header_file: str = ""
    body: str = ""
    footer: str = ""
    buttons: list[Button] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    card_media: str = Header.IMAGE.value
    examples: dict[str, str] = field(default_factory=dict)
    # Meta words an authentication template itself, from these three.
    security_advice: bool = True
    expires_minutes: int | None = None
    code_button: str = ""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Definition":
        def buttons(owner: dict[str, Any]) -> list[Button]:
            return [Button(**button) for button in owner.get("buttons", [])]

        cards = [Card(**card | {"buttons": buttons(card)}) for card in data.get("cards", [])]
        return replace(cls(**data), buttons=buttons(data), cards=cards, examples=dict(data.get("examples", {})))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def is_authentication(self) -> bool:
        return self.category == Category.AUTHENTICATION

    @property
    def blanks(self) -> list[Blank]:
        if self.is_authentication:
            return []
        texts = [("header.", "the heading", self.header_text)] if self.header == Header.TEXT else []
        texts.append(("", "the message", self.body))
        texts += [(f"card.{index}.", f"card {index + 1}", card.body) for index, card in enumerate(self.cards)]
        return [Blank(prefix + name, name, place) for prefix, place, text in texts for name in names_in(text)]

    @property
    def is_named(self) -> bool:
        return any(not blank.name.isdecimal() for blank in self.blanks)

    @property
    def files(self) -> dict[str, tuple[str, str]]:
        """For each media variable, the kind of file that it takes and the id of its sample, which may be empty."""
        if self.is_authentication:
            return {}
        header = {"header.1": (self.header, self.header_file)} if self.header in MEDIA else {}
        return header | {f"card.{at}.header.1": (self.card_media, card.file) for at, card in enumerate(self.cards)}

    @property
    def keyed_buttons(self) -> dict[str, Button]:
        if self.is_authentication:
            return {}
        rows = [("", self.buttons), *((f"card.{at}.", card.buttons) for at, card in enumerate(self.cards))]
        return {f"{prefix}button.{at}": button for prefix, buttons in rows for at, button in enumerate(buttons)}

    def set_file(self, key: str, file_id: str) -> None:
        if key == "header.1":
            self.header_file = file_id
        else:
            self.cards[int(key.split(".")[1])].file = file_id


def names_in(text: str) -> list[str]:
    names = list(dict.fromkeys(VARIABLE.findall(text)))
    return sorted(names, key=lambda name: (len(name), name)) if all(map(str.isdecimal, names)) else names
