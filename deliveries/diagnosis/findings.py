from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from crm.pages.formats import number


class Scope(StrEnum):
    """What is at fault. The wider it reaches, the earlier it comes."""

    ACCOUNT = "account"
    NUMBER = "number"
    TEMPLATE = "template"
    LIST = "list"
    REQUEST = "request"
    PLATFORM = "platform"
    PERSON = "person"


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
    def rank(self) -> tuple[int, int, int]:
        return list(Severity).index(self.severity), list(Scope).index(self.scope), -self.count


def messages(count: int) -> str:
    return f"{number(count)} message{'' if count == 1 else 's'}"
