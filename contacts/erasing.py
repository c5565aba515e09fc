"""Deleting people. Their opt-outs and holds stay, filed under a digest that cannot be turned back into a number."""

from django.db.models import Q, QuerySet

from contacts import registry
from contacts.models import Alias, ConsentRecord, Contact
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import lock_workspace

_CONTACTS_PER_TRANSACTION = 500


def erase_contacts(contacts: QuerySet[Contact], actor: audit.Actor) -> int:
    ids = list(contacts.values_list("pk", flat=True))
    for start in range(0, len(ids), _CONTACTS_PER_TRANSACTION):
        with lock_workspace():
            erase_step(Contact.objects.filter(pk__in=ids[start : start + _CONTACTS_PER_TRANSACTION]))
    if ids:
        audit.record(actor, "contacts.erased", f"Deleted {counted(len(ids), 'contact')}")
    return len(ids)


def erase_step(contacts: QuerySet[Contact]) -> None:
    """A few hundred at most, under lock_workspace(). The caller writes the audit entry."""
    for step in registry.erase_steps:
        step(contacts)
    aliases = Alias.objects.filter(contact__in=contacts)
    digests = [*contacts.values_list("digest", flat=True), *aliases.values_list("digest", flat=True)]
    ConsentRecord.objects.filter(~Q(evidence=""), digest__in=digests).update(evidence="", source="")
    contacts.delete()
