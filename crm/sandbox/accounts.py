"""Who owns what at Meta: a portfolio holds accounts (WABAs), which hold templates and to which apps subscribe."""

from dataclasses import dataclass, field

from .reputation import Reach
from .templates import Template


@dataclass(eq=False)
class App:
    id: str
    secret: str = field(repr=False)
    webhook_url: str | None = None  # at Meta, this one is set in the app's dashboard


@dataclass(eq=False)
class Portfolio:
    id: str
    name: str
    messaging_limit: str = "TIER_10K"
    reach: Reach = field(default_factory=Reach, repr=False)


@dataclass(eq=False)
class Account:
    id: str
    name: str
    portfolio: Portfolio
    currency: str = "INR"
    disable_marketing_messages_on_cloud_api: bool = False
    templates: dict[tuple[str, str], Template] = field(default_factory=dict, repr=False)  # by name and language
    subscriptions: dict[App, str | None] = field(default_factory=dict, repr=False)  # each with its override, if any

    def templates_named(self, name: str) -> list[Template]:
        """The template in each of its languages."""
        found = [template for template in list(self.templates.values()) if template.name == name]
        if not found:
            raise ValueError(f"This account has no template named {name!r}.")
        return found
