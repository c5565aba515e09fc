"""Merging two contacts on a person's say-so, and seeing the result first."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Prefetch, QuerySet

from contacts import identity
from contacts.fields import custom_fields
from contacts.fields.values import as_text
from contacts.models import Contact, SourceMember
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace


@dataclass(frozen=True)
class Merged:
    contact: Contact
    # What the other contact had and the result has not: the detail's name -> its value.
    lost: dict[str, str]


def with_details(contacts: QuerySet[Contact] | None = None) -> QuerySet[Contact]:
    """Contacts with their standing and their lists already loaded."""
    members = Prefetch("source_members", SourceMember.objects.select_related("source").order_by("pk"))
    contacts = Contact.objects.all() if contacts is None else contacts
    return contacts.select_related("standing").prefetch_related(members)


def preview_merge(keep_id: int, drop_id: int) -> Merged:
    """The merge itself, rolled back, so that the preview cannot differ from it."""
    with lock_workspace():
        merged = _merge(keep_id, drop_id)
        transaction.set_rollback(True)
    return merged


def merge_contacts(keep_id: int, drop_id: int, actor: Actor) -> Merged:
    with lock_workspace():
        merged = _merge(keep_id, drop_id)
        audit.record(actor, "contacts.merged", f"Merged contact {drop_id} into contact {keep_id}")
    return merged


def _merge(keep_id: int, drop_id: int) -> Merged:
    if keep_id == drop_id:
        raise Refusal("That is the same contact. Choose another.", field="other")
    both = Contact.objects.in_bulk([keep_id, drop_id])
    if len(both) < 2:
        raise Refusal("There is no such contact. It may have been merged or deleted already.", field="other")
    keep, drop = both[keep_id], both[drop_id]
    if not keep.phone and not drop.phone:
        raise Refusal(
            "Neither has a phone number, and WhatsApp's id for a person works for one business portfolio only. "
            "Add their number to one of the two first.",
            field="other",
        )
    identity.merge(keep, drop)
    result = with_details().get(pk=keep_id)
    lost = {"Name": drop.name} if drop.name not in ("", result.name) else {}
    for field in custom_fields():
        if field.key in drop.fields and as_text(drop.fields[field.key]) != as_text(result.fields[field.key]):
            lost[str(field)] = as_text(drop.fields[field.key])
    if unfitted := [tag for tag in drop.tags if tag not in result.tags]:
        lost["Tags"] = ", ".join(unfitted)
    return Merged(result, lost)
