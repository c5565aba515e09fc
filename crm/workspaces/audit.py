"""Who did what."""

from dataclasses import dataclass

from crm.workspaces.models import ApiKey, AuditEntry, User


@dataclass(frozen=True)
class Actor:
    """A signed-in person, an API key, or the product itself."""

    label: str
    user: User | None = None

    @classmethod
    def of(cls, who: User | ApiKey) -> "Actor":
        return cls(f"API key “{who.name}”") if isinstance(who, ApiKey) else cls(who.email, who)


PRODUCT = Actor("Wellsent")


def record(actor: Actor, action: str, summary: str) -> None:
    """Add to the current workspace's log. Keep contacts' names and numbers out of it: it outlives their erasure."""
    AuditEntry.objects.create(user=actor.user, actor=actor.label, action=action, summary=summary)
