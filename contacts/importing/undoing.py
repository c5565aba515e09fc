"""Taking an import back. A "no" that it recorded stays, and so does whatever has been changed since."""

from datetime import datetime

from django.db.models import ManyToOneRel
from django.utils import timezone

from contacts.erasing import remove_rows
from contacts.events import announce_consent
from contacts.importing import bulk
from contacts.importing.merging import Changes
from contacts.importing.models import Import, ImportedContact, ImportProblem
from contacts.models import ConsentAction, ConsentRecord, Contact, Route, SourceMember

_RESTORED = ("id", "name", "tags", "fields", "opt_in_source", "opted_in_at", "declined_at", "updated_at")


def undo_chunk(job: Import, size: int) -> int:
    """Undoes the import for up to `size` contacts, and says for how many. Call under lock_workspace()."""
    entries = list(ImportedContact.unscoped.filter(job=job)[:size])
    ids = [entry.contact_id for entry in entries]
    # By id alone: with the workspace in the query, stale statistics can make PostgreSQL read all of it.
    contacts = Contact.unscoped.in_bulk(ids)
    ImportedContact.unscoped.filter(pk__in=[entry.pk for entry in entries]).delete()
    listed_again = ImportedContact.unscoped.filter(contact__in=ids, job__source=job.source_id)
    leaving = {entry.contact_id for entry in entries if entry.joined_list}
    SourceMember.unscoped.filter(contact__in=leaving, source=job.source_id).exclude(
        contact__in=listed_again.values("contact")
    ).delete()
    listed_again.filter(contact__in=leaving).update(joined_list=True)

    in_use = _in_use([contacts[entry.contact_id] for entry in entries if entry.is_new], job)
    unused, restored, withdrawn = [], [], []
    for entry in entries:
        contact = contacts[entry.contact_id]
        untouched = contact.updated_at == entry.written_at
        source, at = (entry.changes or {}).get("opt_in", [job.own_yes_source, None])
        given = (source, at and datetime.fromisoformat(at))
        if entry.gave_opt_in and (contact.opt_in_source, contact.opted_in_at) == given:
            contact.opted_in_at = None
            withdrawn.append({"digest": contact.digest})
            declined_at = (entry.changes or {}).get("declined_at")
            contact.opt_in_source, contact.declined_at = "", declined_at and datetime.fromisoformat(declined_at)
        if entry.is_new and untouched and contact.pk not in in_use:
            unused.append(contact.pk)
            continue
        job.kept += entry.is_new
        if not entry.is_new:
            _restore(contact, entry.changes, untouched=untouched)
        restored.append({name: getattr(contact, name) for name in _RESTORED})
    bulk.update(Contact, restored)
    evidence = f"The import of {job.file_name} was undone"
    lines = bulk.insert(
        ConsentRecord,
        withdrawn,
        returning="id, action",
        action=ConsentAction.WITHDRAWN,
        route=Route.IMPORT,
        evidence=evidence,
        recorded_by=job.undone_by,
    )
    announce_consent(lines, in_bulk=True)
    remove_rows(unused)
    job.removed += len(unused)
    return len(entries)


def _in_use(contacts: list[Contact], job: Import) -> set[int]:
    """Those that anything else refers to: a message, another list, an alias, a later line in the ledger."""
    ids = [contact.pk for contact in contacts]
    used = {c.pk for c in contacts if c.last_delivered_at or c.last_read_at or c.last_replied_at}
    for relation in Contact._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model is not ImportProblem:
            rows = relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": ids})
            used.update(rows.values_list(relation.field.attname, flat=True).order_by().distinct())
    by_digest = {contact.digest: contact.pk for contact in contacts}
    lines = ConsentRecord.unscoped.filter(digest__in=by_digest, recorded_at__gte=job.created_at)
    return used | {by_digest[digest] for digest in lines.exclude(route=Route.IMPORT).values_list("digest", flat=True)}


def _restore(contact: Contact, changes: Changes, *, untouched: bool) -> None:
    if "name" in changes and contact.name == changes["name"][1]:
        contact.name = changes["name"][0]
    contact.tags = [tag for tag in contact.tags if tag not in changes.get("tags", [])]
    for key, (before, after) in changes.get("fields", {}).items():
        if contact.fields.get(key) == after:
            contact.fields[key] = before
            if before is None:
                del contact.fields[key]
    # With its old time back, undoing the import before this one finds the contact as that one left it.
    contact.updated_at = datetime.fromisoformat(changes["updated_at"]) if untouched else timezone.now()
