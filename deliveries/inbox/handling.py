"""Who has a conversation, whether it is open, and what staff note in it."""

from datetime import datetime, timedelta

from django.utils import timezone

from contacts.models import Contact
from crm.errors import Refusal
from crm.text import storable
from crm.whatsapp.models import Channel
from crm.workspaces.audit import PRODUCT, Actor
from crm.workspaces.models import Membership, Role, User
from crm.workspaces.tenancy import lock_workspace
from deliveries.inbox.changes import change, reload
from deliveries.inbox.models import MAX_NOTE_LENGTH, NoteKind, PrivateNote
from deliveries.models import Conversation

# Unless the conversation is closed sooner.
AGENT_STAYS = timedelta(hours=24)


def name_of(user: User) -> str:
    return user.name or user.email


def signature_of(actor: Actor) -> str:
    return name_of(actor.user) if actor.user else actor.label


def conversation_with(contact: Contact, channel: Channel) -> Conversation:
    """Also for somebody who never wrote. That opens no window, and is not listed until something happens in it."""
    with lock_workspace():
        return Conversation.objects.get_or_create(channel=channel, contact=contact)[0]


def assign(conversation: Conversation, member: Membership | None, actor: Actor) -> None:
    if member and member.workspace_id != conversation.workspace_id:
        raise Refusal("They are not a member of this workspace. Choose somebody else.", field="assignee")
    if member and not Role(member.role).includes(Role.AGENT):
        raise Refusal("A viewer cannot reply. Choose somebody else, or make them an agent.", field="assignee")
    with lock_workspace():
        reload(conversation)
        if conversation.assignee_id == (member and member.pk):
            return
        # A rule that shares conversations out does not mean that anybody is there.
        joined = {"agent_joined_at": timezone.now() if member else None} if actor.user else {}
        words = f"assigned this to {name_of(member.user)}" if member else "unassigned this"
        if member and member.user == actor.user:
            words = "took this on"
        _write(conversation, NoteKind.EVENT, words, actor, assignee=member, **joined)


def hand_over(conversation: Conversation, reason: str) -> None:
    """Open it and ask for a person. Asking again for the same reason, before one has come, adds nothing."""
    reason = storable(reason)[:MAX_NOTE_LENGTH]
    with lock_workspace():
        reload(conversation)
        asked = PrivateNote.objects.filter(
            contact=conversation.contact_id, channel=conversation.channel_id, kind=NoteKind.HAND_OVER
        )
        if conversation.needs_person and asked.values_list("text", flat=True).last() == reason:
            return
        values = {"needs_person": True, "is_closed": False, "active_at": timezone.now()}
        _write(conversation, NoteKind.HAND_OVER, reason, PRODUCT, **values)


def agent_has_joined(conversation: Conversation, now: datetime) -> bool:
    """A person has replied or taken it on within a day, and has not closed it since."""
    return Conversation.objects.filter(pk=conversation.pk, agent_joined_at__gt=now - AGENT_STAYS).exists()


def close(conversation: Conversation, actor: Actor) -> None:
    with lock_workspace():
        reload(conversation)
        if not conversation.is_closed:
            settled = {"needs_person": False, "agent_joined_at": None, "unread": 0, "draft": ""}
            _write(conversation, NoteKind.EVENT, "closed this", actor, is_closed=True, **settled)


def reopen(conversation: Conversation, actor: Actor) -> None:
    with lock_workspace():
        reload(conversation)
        if conversation.is_closed:
            _write(conversation, NoteKind.EVENT, "reopened this", actor, is_closed=False)


def add_note(conversation: Conversation, text: str, actor: Actor, key: str = "") -> PrivateNote:
    """A repeat with the same key and text returns the first note."""
    text, key = storable(text).replace("\r\n", "\n").strip(), storable(key)[:200]
    if not text or len(text) > MAX_NOTE_LENGTH:
        raise Refusal(f"A note needs 1 to {MAX_NOTE_LENGTH:,} characters. This has {len(text):,}.", field="text")
    with lock_workspace():
        reload(conversation)
        theirs = PrivateNote.objects.filter(contact=conversation.contact_id, channel=conversation.channel_id)
        earlier = theirs.filter(key=key, text=text).first() if key else None
        return earlier or _write(conversation, NoteKind.NOTE, text, actor, key)


def offer_draft(conversation: Conversation, text: str) -> None:
    """Show it above the composer until somebody replies or discards it, or the customer writes again."""
    change(conversation, draft=storable(text).strip()[:MAX_NOTE_LENGTH])


def discard_draft(conversation: Conversation) -> None:
    change(conversation, draft="")


def _write(
    conversation: Conversation, kind: NoteKind, text: str, actor: Actor, key: str = "", /, **values: object
) -> PrivateNote:
    now = timezone.now()
    change(conversation, **{"active_at": conversation.active_at or now} | values)
    return PrivateNote.objects.create(
        channel_id=conversation.channel_id,
        contact_id=conversation.contact_id,
        kind=kind,
        author=signature_of(actor),
        text=text,
        at=now,
        key=key,
    )
