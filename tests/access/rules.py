"""The words in which the access tables are written."""

from dataclasses import dataclass

from crm.workspaces.models import Role

VIEWER, AGENT, MARKETER, ADMIN = Role.VIEWER, Role.AGENT, Role.MARKETER, Role.ADMIN
PUBLIC, SIGNED_IN, KEY, SIGNATURE, NOBODY = "anyone", "any user", "an API key", "Meta's signature", "nobody"
SHOPIFY_SIGNATURE = "Shopify's signature"
NO_ROUTE = "not found, whoever asks"


@dataclass(frozen=True)
class Rule:
    """The least that each method needs. `of` names the samples (samples.py) that fill the address, each in turn."""

    get: str | None = None
    post: str | None = None
    patch: str | None = None
    delete: str | None = None
    of: str = ""
