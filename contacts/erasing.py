"""Deleting people. Their opt-outs and holds stay, filed under a digest that cannot be turned back into a number."""

from collections.abc import Sequence
from uuid import UUID

from django.db import connection, models
from django.db.models import ManyToOneRel, QuerySet
from django.db.models.expressions import RawSQL

from contacts import registry
from contacts.importing import bulk
from contacts.models import Alias, ConsentRecord, Contact
from contacts.traces import leaving
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, lock_workspace

_CONTACTS_PER_TRANSACTION = 1000
# Digests differ between workspaces, so this finds only the current one's contacts.
_OWNERS = """
    SELECT id FROM contacts_contact WHERE digest = ANY(%s::uuid[])
    UNION SELECT contact_id FROM contacts_alias WHERE digest = ANY(%s::uuid[])
"""


def erase_contacts(contacts: QuerySet[Contact], actor: audit.Actor) -> int:
    ids = list(contacts.values_list("pk", flat=True))
    for start in range(0, len(ids), _CONTACTS_PER_TRANSACTION):
        with lock_workspace():
            erase_step(_with_ids(ids[start : start + _CONTACTS_PER_TRANSACTION]))
    if ids:
        audit.record(actor, "contacts.erased", f"Deleted {counted(len(ids), 'contact')}")
    return len(ids)


def erase_step(contacts: QuerySet[Contact]) -> None:
    """A thousand at most, under lock_workspace(). The caller writes the audit entry."""
    chosen = bulk.array([digest.hex for digest in contacts.values_list("digest", flat=True)])
    for catch_up in registry.steps_before_erasing:
        catch_up()
    # By address, as what has just been applied may have merged one of them into another contact.
    bulk.plan_for_growing_tables()
    ids = [pk for (pk,) in bulk.select(_OWNERS, chosen, chosen)]
    people = _with_ids(ids)
    for step in registry.erase_steps:
        step(people)
    leaving.leave_traces(people)
    remove_rows(ids)


def remove_rows(ids: Sequence[int]) -> None:
    """Only the contacts, the rows that point to them and their evidence. Enough for those that nothing has touched."""
    people = _with_ids(ids)
    lines = ConsentRecord.unscoped.filter(digest__in=every_digest(people))
    lines.exclude(evidence="", source="").update(evidence="", source="")
    # Django's own delete would load every contact, and delete a hundred at a time.
    for relation in Contact._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            rows = relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": people})
            if relation.on_delete is models.CASCADE:
                rows.delete()
            elif relation.on_delete is models.SET_NULL:
                rows.update(**{relation.field.name: None})
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM contacts_contact WHERE id = ANY(%s::bigint[]) AND workspace_id + 0 = %s",
            [bulk.array(ids), current_workspace().pk],
        )


def every_digest(people: QuerySet[Contact]) -> QuerySet[Contact, UUID]:
    """A subquery for all of these people's addresses."""
    others = Alias.unscoped.filter(contact__in=people).values_list("digest", flat=True)
    return people.values_list("digest", flat=True).union(others, all=True)


def _with_ids(ids: Sequence[int]) -> QuerySet[Contact]:
    # "+ 0" keeps the planner from reading the whole workspace through its index.
    ours = Contact.unscoped.alias(owner=models.F("workspace") + 0).filter(owner=current_workspace().pk)
    return ours.filter(pk__in=RawSQL("SELECT unnest(%s::bigint[])", [bulk.array(ids)]))
