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
    created_at: list[float] = field(default_factory=list, repr=False)  # of the templates that were submitted
    names_blocked_until: dict[tuple[str, str], float] = field(default_factory=dict, repr=False)

    def template_with_id(self, template_id: str) -> Template | None:
        return next((template for template in list(self.templates.values()) if template.id == template_id), None)

    def templates_named(self, name: str, language: str | None = None) -> list[Template]:
        """The template in each of its languages, or in one."""
        found = [template for template in list(self.templates.values()) if template.name == name]
        found = [template for template in found if language in (None, template.language)]
        if not found:
            raise ValueError(f"This account has no template named {name!r}.")
        return found
