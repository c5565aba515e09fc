"""What happens to a thread when its contact is erased or merged."""

from django.db.models import QuerySet

from contacts import registry
from contacts.models import Contact
from crm.media.models import File
from deliveries.inbox.changes import beat, change
from deliveries.inbox.models import Attachment, PrivateNote
from deliveries.models import Conversation


def erase_threads(contacts: QuerySet[Contact]) -> None:
    """Notes and the rest go with the contact's row."""
    theirs = Attachment.unscoped.filter(contact__in=contacts)
    File.unscoped.filter(pk__in=list(theirs.exclude(file=None).values_list("file", flat=True))).delete()
    beat()


def join_threads(keep: Contact, drop: Contact) -> None:
    """Of two conversations on one number only one will stay, so both are given the state that it should have."""
    for model in (PrivateNote, Attachment):
        model.objects.filter(contact=drop).update(contact=keep)
    conversations = list(Conversation.objects.filter(contact__in=[keep, drop]))
    conversations.sort(key=lambda each: each.contact_id != keep.pk)
    for channel_id in {each.channel_id for each in conversations}:
        both = [each for each in conversations if each.channel_id == channel_id]
        joint = {
            "is_closed": all(each.is_closed for each in both if each.active_at) and any(e.active_at for e in both),
            "needs_person": any(each.needs_person for each in both),
            "unread": sum(each.unread for each in both),
            "assignee": next((each.assignee_id for each in both if each.assignee_id), None),
            "active_at": max(filter(None, (each.active_at for each in both)), default=None),
            "agent_joined_at": max(filter(None, (each.agent_joined_at for each in both)), default=None),
        }
        for each in both:
            change(each, **joint)


registry.erase_steps.append(erase_threads)
# Ahead of the step that deletes the second conversation.
registry.merge_steps.insert(0, join_threads)
