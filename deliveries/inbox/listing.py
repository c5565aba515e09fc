"""Finding conversations, and what each one's row says."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from contacts.filters import search_contacts
from contacts.models import Contact
from crm.workspaces.models import Membership
from deliveries.inbox.arriving import QUIET_KINDS
from deliveries.inbox.models import NoteKind, PrivateNote
from deliveries.inbox.threads import contents_of
from deliveries.models import Conversation, Delivery, InboundMessage, Status
from deliveries.outcomes import latest_attempts

FOLDERS = {
    "open": "Open",
    "unread": "Unread",
    "mine": "Mine",
    "closed": "Closed",
    "unassigned": "Unassigned",
    "needs_person": "Needs a person",
}
MOST_COUNTED = 99
# The index on the words of messages needs this many characters.
_SHORTEST_PHRASE = 3


@dataclass(frozen=True)
class Row:
    conversation: Conversation
    summary: str = ""
    is_ours: bool = False
    is_undelivered: bool = False


def listed() -> QuerySet[Conversation]:
    return with_people(Conversation.objects.exclude(active_at=None)).order_by("-active_at", "-id")


def with_people(conversations: QuerySet[Conversation]) -> QuerySet[Conversation]:
    return conversations.select_related("contact", "channel", "assignee__user")


def in_folder(folder: str, member: Membership | None = None) -> Q:
    return {
        "open": Q(is_closed=False),
        "unread": Q(unread__gt=0),
        "mine": Q(is_closed=False, assignee=member),
        "unassigned": Q(is_closed=False, assignee=None),
        "needs_person": Q(is_closed=False, needs_person=True),
        "closed": Q(is_closed=True),
    }[folder]


def count_of(conversations: QuerySet[Conversation]) -> str:
    """For a badge, so it stops counting early. Empty for none."""
    count = conversations.order_by().values("pk")[: MOST_COUNTED + 1].count()
    return f"{MOST_COUNTED}+" if count > MOST_COUNTED else str(count or "")


def search(conversations: QuerySet[Conversation], text: str) -> QuerySet[Conversation]:
    """By name or number, or by a phrase in their messages, in free-form replies or in notes."""
    people: QuerySet[Any] = search_contacts(Contact.objects.all(), text).values("pk")
    if len(text) >= _SHORTEST_PHRASE:
        written: list[QuerySet[Any]] = [
            InboundMessage.objects.all(),
            Delivery.objects.exclude(text=""),
            PrivateNote.objects.filter(kind=NoteKind.NOTE),
        ]
        people = people.union(*(rows.filter(text__icontains=text).values("contact") for rows in written))
    # Joined, the contacts of every match would be read before the page is cut.
    found = conversations.filter(contact__in=people).select_related(None)
    return found.prefetch_related("contact", "channel", "assignee__user")


def rows_of(conversations: Sequence[Conversation]) -> list[Row]:
    """Each with its last words. Campaigns, sequences and rules are not what the talk was about, so they don't count."""
    contacts, whose = [each.contact_id for each in conversations], ("contact_id", "channel_id")
    theirs = InboundMessage.objects.filter(contact__in=contacts).exclude(kind__in=QUIET_KINDS)
    ours = latest_attempts().filter(contact__in=contacts, batch=None).prefetch_related("template")
    heard = {
        (each.contact_id, each.channel_id): each for each in theirs.order_by(*whose, "-at", "-pk").distinct(*whose)
    }
    said = {(each.contact_id, each.channel_id): each for each in ours.order_by(*whose, "-pk").distinct(*whose)}
    return [
        _row(each, heard.get((each.contact_id, each.channel_id)), said.get((each.contact_id, each.channel_id)))
        for each in conversations
    ]


def _row(conversation: Conversation, heard: InboundMessage | None, said: Delivery | None) -> Row:
    # After a hand-over, what matters is their question, and not that they were asked to wait.
    said = None if heard and conversation.needs_person else said
    if said and not (heard and (heard.at > said.created_at or heard.answers_id == said.pk)):
        is_undelivered = said.status in (Status.FAILED, Status.SUPPRESSED)
        return Row(conversation, contents_of(said).summary, is_ours=True, is_undelivered=is_undelivered)
    return Row(conversation, contents_of(heard).summary if heard else "")
