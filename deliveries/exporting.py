"""Messages as a spreadsheet: one row for each person, with their list and the reason."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.text import slugify

from crm.spreadsheets import Phone, csv_download
from crm.workspaces import audit
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace
from deliveries.models import Delivery
from deliveries.outcomes import outcome_of
from deliveries.reasons import ready_to_explain, reason_for

# The id comes first, so that a program that overlooks the byte order mark still finds the columns that matter.
_HEADER = [
    "id",
    *("name", "phone", "source", "status", "outcome", "error_code", "meta_message", "reason_code", "reason", "advice"),
    *("sent_at", "delivered_at", "read_at", "replied_at", "user_id"),
]
_ROWS_PER_QUERY = 2000


def export_deliveries(deliveries: QuerySet[Delivery], name: str, actor: audit.Actor) -> StreamingHttpResponse:
    audit.record(actor, "deliveries.exported", f"Exported {name}")
    return csv_download(f"{slugify(name) or 'messages'}.csv", _HEADER, _rows(current_workspace(), deliveries))


def _rows(workspace: Workspace, deliveries: QuerySet[Delivery]) -> Iterator[list[object]]:
    ordered = ready_to_explain(deliveries).select_related("contact", "source").order_by("pk")
    after, now = 0, timezone.now()
    while True:
        # The response is read after the view has left the workspace, so each page enters it again.
        with in_workspace(workspace):
            page = list(ordered.filter(pk__gt=after)[:_ROWS_PER_QUERY])
            rows = [_row(delivery, now) for delivery in page]
        yield from rows
        if len(page) < _ROWS_PER_QUERY:
            return
        after = page[-1].pk


def _row(delivery: Delivery, now: datetime) -> list[object]:
    why = reason_for(delivery, now)
    times = delivery.attempted_at, delivery.delivered_at, delivery.read_at, delivery.replied_at
    return [
        delivery.pk,
        delivery.contact.name if delivery.contact else "",
        Phone(delivery.phone or ""),
        delivery.source.name if delivery.source else "",
        delivery.status,
        outcome_of(delivery.status, delivery.error_code).value,
        *(why.error_code, why.meta_message, why.reason_code, why.reason, why.advice),
        *(at and timezone.localtime(at).isoformat(timespec="seconds") for at in times),
        "" if delivery.phone else delivery.address,
    ]
