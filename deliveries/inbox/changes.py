"""Changing a conversation so that every open inbox notices."""

from django.db.models import F

from crm.errors import Refusal
from crm.workspaces.tenancy import lock_workspace
from deliveries.inbox.models import Pulse
from deliveries.models import Conversation


def change(conversation: Conversation, **values: object) -> None:
    with lock_workspace():
        Conversation.objects.filter(pk=conversation.pk).update(**values)
        beat()
        reload(conversation)


def beat() -> None:
    """Call under lock_workspace()."""
    if not Pulse.objects.update(count=F("count") + 1):
        Pulse.objects.create(count=1)


def pulse() -> int:
    return Pulse.objects.values_list("count", flat=True).first() or 0


def reload(conversation: Conversation) -> None:
    try:
        conversation.refresh_from_db()
    except Conversation.DoesNotExist:
        raise Refusal("This contact has just been merged or deleted. Find them again in the inbox.") from None
