"""An event holds facts from other areas, so a key that may manage webhooks is not thereby allowed to read it."""

from collections.abc import Iterable

# By the word before the dot. A rule's call holds the contact, and whatever set the rule off.
_AREAS = {
    "delivery": ["messages"],
    "message": ["messages"],
    "consent": ["contacts"],
    "campaign": ["campaigns"],
    "number": [],
    "rule": ["automations", "contacts", "messages", "orders"],
    "webhook": [],
}


def areas_of(types: Iterable[str]) -> list[str]:
    return sorted({area for each in types for area in _AREAS[each.partition(".")[0]]})
