"""Answers that the team gives often."""

import re

from contacts.models import Contact
from crm.errors import Refusal
from crm.text import storable
from crm.workspaces.models import User
from crm.workspaces.tenancy import lock_workspace
from deliveries.inbox.models import SavedReply
from deliveries.singles import MAX_TEXT_LENGTH

MOST_SAVED_REPLIES = 200
MAX_TITLE_LENGTH = 80
_BLANK = re.compile(r"( ?)\{(first_name|my_name)\}")


def save_reply(title: str, text: str, reply: SavedReply | None = None) -> SavedReply:
    title, text = " ".join(storable(title).split()), storable(text).replace("\r\n", "\n").strip()
    for field, value, longest in [("title", title, MAX_TITLE_LENGTH), ("text", text, MAX_TEXT_LENGTH)]:
        if not value or len(value) > longest:
            raise Refusal(f"The {field} needs 1 to {longest:,} characters. This has {len(value):,}.", field=field)
    reply = reply or SavedReply()
    with lock_workspace():
        others = SavedReply.objects.exclude(pk=reply.pk)
        if others.filter(title__iexact=title).exists():
            raise Refusal(f"There is already a saved reply called “{title}”. Choose another title.", field="title")
        if others.count() >= MOST_SAVED_REPLIES:
            raise Refusal(f"A workspace can have {MOST_SAVED_REPLIES} saved replies. Delete one first.")
        reply.title, reply.text = title, text
        reply.save()
    return reply


def filled(reply: SavedReply, contact: Contact, agent: User) -> str:
    """A name that is not known is left out, with the space before it."""
    names = {"first_name": contact.name.split()[:1], "my_name": agent.name.split()[:1]}
    return _BLANK.sub(lambda blank: "".join(blank[1] + name for name in names[blank[2]]), reply.text)
