from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from crm.text import counted
from crm.whatsapp.errors import Explanation
from deliveries.verdict_words import Words


class Scope(StrEnum):
    """What is at fault. The wider it reaches, the earlier it comes."""

    ACCOUNT = "account"
    NUMBER = "number"
    TEMPLATE = "template"
    LIST = "list"
    REQUEST = "request"
    PLATFORM = "platform"
    PERSON = "person"

    @classmethod
    def of(cls, error: Explanation) -> "Scope":
        return cls.PERSON if error.scope == "pair" else cls(error.scope)

    @property
    def in_words(self) -> str:
        return _SCOPE_WORDS[self]


_SCOPE_WORDS = {
    Scope.ACCOUNT: "your account",
    Scope.NUMBER: "your number",
    Scope.TEMPLATE: "a template",
    Scope.LIST: "a list",
    Scope.REQUEST: "the message itself",
    Scope.PLATFORM: "Meta's service",
    Scope.PERSON: "single people",
}


class Severity(StrEnum):
    # Sending has stopped, or is doing harm.
    CRITICAL = "critical"
    WARNING = "warning"
    # To be expected in any campaign.
    NORMAL = "normal"


class Link(NamedTuple):
    label: str
    path: str


@dataclass(frozen=True)
class Finding:
    severity: Severity
    scope: Scope
    title: str
    summary: str
    advice: str
    count: int
    error_code: int | None = None
    meta_message: str = ""
    # The list or the template responsible, where one is.
    source: str | None = None
    template: str | None = None
    channel_id: int | None = None
    rows: list[Link] = field(default_factory=list)
    fix: Link | None = None

    @property
    def words(self) -> Words:
        return Words(self.title, self.summary, self.advice)

    @property
    def rank(self) -> tuple[int, int, int]:
        return list(Severity).index(self.severity), list(Scope).index(self.scope), -self.count


def messages(count: int) -> str:
    return counted(count, "message")
