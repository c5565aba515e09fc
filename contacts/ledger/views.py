from datetime import datetime

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from contacts import consent
from contacts.models import Contact
from crm.spreadsheets import Phone, csv_download
from crm.workspaces.access import WorkspaceRequest, workspace_view
from crm.workspaces.models import Role

_HEADINGS = ["Person", "What", "When", "Through", "Where they agreed", "Evidence", "About", "Recorded by", "Recorded"]


@workspace_view(get=Role.AGENT)
def download_ledger(request: WorkspaceRequest, pk: int) -> HttpResponseBase:
    contact = get_object_or_404(Contact, pk=pk)
    rows = [
        [
            Phone(contact.phone) if contact.phone else contact.user_id,
            line.get_action_display(),
            _exactly(line.at) if line.at else "Undated",
            line.get_route_display(),
            line.source,
            line.evidence,
            line.about,
            line.recorded_by,
            _exactly(line.recorded_at),
        ]
        for line in consent.ledger(contact).reverse()
    ]
    return csv_download(f"consent-of-contact-{contact.pk}.csv", _HEADINGS, rows)


def _exactly(time: datetime) -> str:
    return timezone.localtime(time).isoformat(timespec="seconds")
