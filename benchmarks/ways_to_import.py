"""The two things that import_contacts.py times. Each has a workspace of its own, and checks its result."""

import csv
from datetime import datetime
from itertools import islice
from pathlib import Path

from django.db import connection, transaction

from contacts.identity import digest_of
from contacts.importing.imports import ListDetails, import_now
from contacts.models import ConsentAction, ConsentRecord, Contact, Route, Source, SourceMember
from contacts.phones import InvalidPhone, canonical_phone, locate
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace


def durable_backend() -> int:
    """The id of the PostgreSQL process that serves us, once it is known to flush each commit to disk."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid(), current_setting('fsync'), current_setting('synchronous_commit')")
        process_id, *settings = cursor.fetchone()
    if settings != ["on", "on"]:
        raise SystemExit("This PostgreSQL does not commit durably, so its times would mean nothing.")
    return process_id


def import_whole(path: Path, people: int) -> None:
    with in_workspace(_workspace("whole")), path.open("rb") as file:
        job = import_now(file, path.name, ListDetails("Benchmark"), PRODUCT)
        if (stored := Contact.objects.count()) != people:
            raise SystemExit(f"The import stored {stored:,} contacts, not {people:,}. {job.error}")


def import_row_by_row(path: Path, rows: int) -> None:
    """The obvious way to store the same contact, place on the list and consent: one transaction for each row."""
    with in_workspace(_workspace("row-by-row")), path.open(encoding="utf-8", newline="") as file:
        source = Source.objects.create(name="Benchmark")
        for row in islice(csv.DictReader(file), rows):
            try:
                _save(canonical_phone(row["Phone"], "IN"), row, source)
            except InvalidPhone:
                continue


@transaction.atomic
def _save(phone: str, row: dict[str, str], source: Source) -> None:
    agreed = row["WhatsApp opt-in"] == "yes"
    visit = datetime.strptime(f"{row['Last visit']} +0000", "%d/%m/%Y %z").date().isoformat()
    details = {
        "phone": phone,
        **locate(phone)._asdict(),
        "name": row["Name"],
        "tags": [tag.strip() for tag in row["Tags"].split(",") if tag],
        "fields": {"City": row["City"], "Last visit": visit, "Spent": row["Spent"]},
        "opt_in_source": "Benchmark" if agreed else "",
    }
    contact, _ = Contact.objects.update_or_create(digest=digest_of(phone), defaults=details)
    SourceMember.objects.get_or_create(source=source, contact=contact)
    action = ConsentAction.OPTED_IN if agreed else ConsentAction.DECLINED
    ConsentRecord.objects.create(digest=contact.digest, action=action, route=Route.IMPORT, recorded_by=PRODUCT.label)


def _workspace(slug: str) -> Workspace:
    return Workspace.objects.create(name=slug, slug=slug, country="IN", timezone="Asia/Kolkata")
