"""When a contact last received, read or answered a message. Times only move forward."""

from collections.abc import Iterable
from datetime import datetime

from django.db import connection
from django.db.models.functions import Greatest

from contacts.models import Contact
from crm.bulk import as_json
from crm.workspaces.tenancy import current_workspace

_NOTE_RECEIPTS = """
    UPDATE contacts_contact contact
    SET last_delivered_at = GREATEST(last_delivered_at, receipt.delivered_at),
        first_delivered_at = LEAST(contact.first_delivered_at, receipt.first_delivered_at),
        last_read_at = GREATEST(last_read_at, receipt.read_at)
    FROM (
        SELECT (row->>0)::bigint AS id, max((row->>1)::timestamptz) AS delivered_at,
            min((row->>1)::timestamptz) AS first_delivered_at, max((row->>2)::timestamptz) AS read_at
        FROM jsonb_array_elements(%s::jsonb) AS row GROUP BY 1
    ) AS receipt
    WHERE contact.id = receipt.id AND contact.workspace_id + 0 = %s
"""


def note_receipts(receipts: Iterable[tuple[int, datetime, datetime | None]]) -> None:
    """Each is a contact's id, and when a message to them was delivered and read."""
    if rows := list(receipts):
        with connection.cursor() as cursor:
            cursor.execute(_NOTE_RECEIPTS, [as_json(rows), current_workspace().pk])


def note_reply(contact: Contact, at: datetime, *, is_tap: bool = False) -> None:
    """A message from them also brings them back from retirement, unless it was written before."""
    them = Contact.objects.filter(pk=contact.pk)
    times = ["last_replied_at", *["last_clicked_at"] * is_tap]
    them.update(**{time: Greatest(time, at) for time in times})
    if contact.retired_at and at >= contact.retired_at.replace(microsecond=0):
        them.update(retired_at=None)


def note_click(contact_id: int, at: datetime) -> None:
    Contact.objects.filter(pk=contact_id).update(last_clicked_at=Greatest("last_clicked_at", at))
