"""How engaged a contact is, in one word. The list, its filter and the contact page share this one SQL definition."""

from datetime import datetime, timedelta

from django.db.models import Case, Q, TextChoices, Value, When

from contacts.models import Contact
from crm.text import counted
from crm.workspaces.tenancy import current_workspace

ACTIVE_DAYS = 28
_SIGNS_OF_LIFE = {
    "last_order_at": "ordered",
    "last_clicked_at": "tapped a button or a link",
    "last_replied_at": "wrote to you",
    "last_read_at": "read a message",
}


class Grade(TextChoices):
    ACTIVE = "active", "Active"
    COOLING = "cooling", "Cooling off"
    QUIET = "quiet", "Gone quiet"
    NEVER = "never", "Never responded"
    NEW = "new", "Too early to say"


def grade_at(now: datetime) -> Case:
    """Annotate contacts with this as `grade`."""
    quiet_days = current_workspace().quiet_after_days
    quiet_since = now - timedelta(days=quiet_days)
    not_tried = Q(last_delivered_at=None) | Q(first_delivered_at__gt=quiet_since)
    return Case(
        When(last_engaged_at__gte=now - timedelta(days=min(ACTIVE_DAYS, quiet_days)), then=Value(Grade.ACTIVE.value)),
        When(last_engaged_at__gte=quiet_since, then=Value(Grade.COOLING.value)),
        # Nobody is judged before they have had the time, and a message, to respond to.
        When(Q(created_at__gt=quiet_since) | Q(not_tried, last_engaged_at=None), then=Value(Grade.NEW.value)),
        When(last_engaged_at=None, then=Value(Grade.NEVER.value)),
        default=Value(Grade.QUIET.value),
    )


def reason_for(contact: Contact, grade: str, now: datetime) -> str:
    quiet = counted(current_workspace().quiet_after_days, "day")
    if grade == Grade.NEVER:
        return f"Your messages have reached them for over {quiet}, with no read, reply, tap or order."
    if contact.last_engaged_at is None:
        if contact.last_delivered_at is None:
            return "No message has reached them yet."
        return f"They have not responded yet, but have had your messages for less than {quiet}."
    did = next(words for time, words in _SIGNS_OF_LIFE.items() if getattr(contact, time) == contact.last_engaged_at)
    days = (now - contact.last_engaged_at).days
    last = f"They {did} {counted(days, 'day') + ' ago' if days > 0 else 'within the last day'}"
    if grade == Grade.NEW:
        return f"{last}, but were added less than {quiet} ago."
    return f"{last}." if grade == Grade.ACTIVE else f"{last}, and nothing since. After {quiet} we call that quiet."
