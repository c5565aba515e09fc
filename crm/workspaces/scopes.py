"""What an API key may be limited to. A scope is an area and a level, such as `contacts:read`."""

from collections.abc import Collection

AREAS = {
    "contacts": "Contacts, consent, imports, lists and segments",
    "orders": "Orders and checkouts",
    "messages": "Single messages, deliveries, conversations, files and the diagnosis",
    "campaigns": "Campaigns, templates and reports",
    "automations": "Sequences, rules, events, chat links and the reply assistant",
    "settings": "Numbers, webhooks, alerts, settings and the audit log",
}
READ, WRITE = "read", "write"
SCOPES = [f"{area}:{level}" for area in AREAS for level in (READ, WRITE)]
# Not a scope that can be given: only a key without limits has it.
FULL_ACCESS = "full access"
READ_ONLY = [f"{area}:{READ}" for area in AREAS]


def allows(scopes: Collection[str] | None, needed: str) -> bool:
    """None is a key without limits. Writing includes reading."""
    area, _, _ = needed.partition(":")
    return scopes is None or needed in scopes or f"{area}:{WRITE}" in scopes


def in_words(scopes: Collection[str] | None) -> str:
    if scopes is None:
        return "Full access"
    return "Read-only" if set(scopes) == set(READ_ONLY) else ", ".join(scopes)
