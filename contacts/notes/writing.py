"""Writing and deleting notes."""

from contacts.models import Contact
from contacts.notes.models import MAX_NOTE_LENGTH, Note
from crm.errors import Refusal
from crm.text import storable
from crm.workspaces import audit
from crm.workspaces.audit import Actor


def add_note(contact: Contact, text: str, actor: Actor) -> Note:
    text = storable(text).replace("\r\n", "\n").strip()
    if not 0 < len(text) <= MAX_NOTE_LENGTH:
        raise Refusal(f"A note needs 1 to {MAX_NOTE_LENGTH:,} characters.", field="text")
    return Note.objects.create(contact=contact, text=text, author=actor.label)


def delete_note(note: Note, actor: Actor, *, is_admin: bool) -> None:
    if note.author != actor.label and not is_admin:
        raise Refusal("Only its author or an admin can delete a note.")
    note.delete()
    audit.record(actor, "note.deleted", f"Deleted a note about contact {note.contact_id}")
