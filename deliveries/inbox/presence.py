"""Who else has a conversation on their screen, so that two people don't answer at once."""

from datetime import datetime, timedelta

from crm.workspaces.models import Membership
from crm.workspaces.tenancy import lock_workspace
from deliveries.inbox.changes import reload
from deliveries.inbox.handling import name_of
from deliveries.inbox.models import Presence
from deliveries.models import Conversation

LASTS = timedelta(seconds=20)
_RENEW_AFTER = timedelta(seconds=12)


def look_in(conversation: Conversation, member: Membership, now: datetime, *, is_typing: bool | None) -> list[str]:
    """Note that they are there, unless `is_typing` is None, and say what the others are doing."""
    recent = Presence.objects.filter(conversation=conversation, seen_at__gt=now - LASTS)
    present = {each.member_id: each for each in recent.select_related("member__user").order_by("member")}
    own = present.pop(member.pk, None)
    if is_typing is not None and not (own and own.is_typing == is_typing and now - own.seen_at < _RENEW_AFTER):
        values = {"seen_at": now, "is_typing": is_typing}
        if not Presence.objects.filter(conversation=conversation, member=member).update(**values):
            with lock_workspace():
                reload(conversation)
                Presence.objects.update_or_create(conversation=conversation, member=member, defaults=values)
    return [
        f"{name_of(each.member.user)} is {'typing…' if each.is_typing else 'here too'}" for each in present.values()
    ]
