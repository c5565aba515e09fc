"""Templates to start from. Each names the business, and passes the format rules and the content check as it stands."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from campaigns.studio.definition import Button, Card, Definition
from crm.whatsapp.models import Category, Channel

# The variables that the editor offers: name -> (label, example).
COMMON_VARIABLES = {
    "first_name": ("First name", "Mira"),
    "order_number": ("Order number", "1042"),
    "product": ("Product", "Indigo cotton kurta"),
    "amount": ("Amount", "1,499"),
    "date": ("Date", "14 March"),
    "discount": ("Discount", "15%"),
}
_ABOUT = {
    "order_on_its_way": ("Order update", "Tell a customer that their order has left.", Category.UTILITY),
    "back_in_stock": ("Back in stock", "Tell those who wanted something that it has returned.", Category.MARKETING),
    "cart_reminder": ("Cart reminder", "Remind someone of what they left behind.", Category.MARKETING),
    "win_back": ("Win-back", "Invite a customer who has not ordered for a while.", Category.MARKETING),
    "cash_on_delivery": ("Cash-on-delivery confirmation", "Check an order before you ship it.", Category.UTILITY),
}
_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_WORDS_BY_STEM = {code.partition("_")[0]: words for code, words in _WORDS.items()}
STARTER_LANGUAGES = list(_WORDS)


@dataclass(frozen=True)
class Starter:
    title: str
    purpose: str
    definition: Definition


def business_name(channel: Channel) -> str:
    name = channel.display_name or channel.workspace.name
    return " ".join(name.replace("{", "").replace("}", "").split())[:60].rstrip(".")


def starters(business: str, language: str = "en") -> dict[str, Starter]:
    """In English, unless they are written in that language."""
    return {name: _starter(name, business, language if has_starters(language) else "en") for name in _ABOUT}


def has_starters(language: str) -> bool:
    return language.partition("_")[0] in _WORDS_BY_STEM


def blank(kind: str, language: str) -> Definition:
    if kind == "carousel":
        return Definition(language=language, cards=[Card(buttons=[Button("link")]) for _ in range(2)])
    if kind == "authentication":
        return Definition(language=language, category=kind.upper(), expires_minutes=10)
    buttons = [Button("quick_reply", _words(language)["stop"])] if kind == "marketing" else []
    return Definition(language=language, category=kind.upper(), buttons=buttons)


def _words(language: str) -> dict[str, Any]:
    return _WORDS_BY_STEM.get(language.partition("_")[0], _WORDS["en"])


def _starter(name: str, business: str, language: str) -> Starter:
    (title, purpose, category), words = _ABOUT[name], _words(language)
    replies = words[name].get("replies", []) + ([words["stop"]] if category == Category.MARKETING else [])
    definition = Definition(
        name=name,
        language=language,
        category=category.value,
        body=f"{words['hello'].replace('BUSINESS', business)} {words[name]['body']}",
        buttons=[Button("quick_reply", text) for text in replies],
    )
    examples = {key: example for key, (_, example) in COMMON_VARIABLES.items()} | words["examples"]
    definition.examples = {blank.key: examples[blank.name] for blank in definition.blanks}
    return Starter(title, purpose, definition)
