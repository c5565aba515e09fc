"""Contacts as a spreadsheet, which imports again unchanged."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.text import slugify

from contacts.export_format import CONSENT, HEADINGS, HISTORY, field_heading
from contacts.fields import custom_fields
from contacts.fields.values import as_text
from contacts.models import Contact
from contacts.tags import tags_as_text
from crm.spreadsheets import Phone, csv_download
from crm.workspaces import audit
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace

_ROWS_PER_QUERY = 2000
_OF_THE_STANDING = ("opted_out_at", "blocked_at", "review_since")
_COLUMNS = [f"standing__{name}" if name in _OF_THE_STANDING else name for name in (*CONSENT, "user_id", *HISTORY)]


def export_contacts(contacts: QuerySet[Contact], name: str, actor: audit.Actor) -> StreamingHttpResponse:
    """`name` names the file and goes in the audit log, so it must not be a person's."""
    audit.record(actor, "contacts.exported", f"Exported {name}")
    fields = custom_fields()
    header = [*HEADINGS, *(field_heading(str(field), field.type) for field in fields)]
    rows = _rows(current_workspace(), contacts, [field.key for field in fields])
    return csv_download(f"{slugify(name) or 'contacts'}.csv", header, rows)


def _rows(workspace: Workspace, contacts: QuerySet[Contact], keys: list[str]) -> Iterator[list[object]]:
    ordered, after = contacts.prefetch_related(None).order_by("pk"), 0
    while True:
        # The response is read after the view has left the workspace, so each page enters it again.
        with in_workspace(workspace):
            rest = ordered.filter(pk__gt=after).values_list("pk", "phone", "name", "tags", "fields", *_COLUMNS)
            page = list(rest[:_ROWS_PER_QUERY])
        for _, phone, name, tags, fields, *facts in page:
            opt_in_source, _, opted_out_at = facts[:3]
            marketing = "opted_out" if opted_out_at else "opted_in" if opt_in_source else "none"
            cells = [_cell(value, workspace) for value in (*facts, *map(fields.get, keys))]
            yield [Phone(phone), name, tags_as_text(tags), marketing, *cells]
        if len(page) < _ROWS_PER_QUERY:
            return
        after = page[-1][0]


def _cell(value: object, workspace: Workspace) -> str:
    if isinstance(value, datetime):
        return value.astimezone(workspace.zone).isoformat()
    return "" if value is None else as_text(value)
