"""What is timed. Each is given the file and how many people are in it, checks its result, and returns its times."""

from pathlib import Path

from django.http import StreamingHttpResponse
from django.urls import reverse
from django.utils import timezone

from benchmarks.scale.launching import draft_to_everyone, launch_to_everyone, sandbox
from benchmarks.scale.measuring import client_of, measured
from campaigns.checking import check
from contacts.importing.imports import ListDetails, import_now
from contacts.models import Contact
from crm.workspaces.audit import PRODUCT
from crm.workspaces.creating import create_workspace
from crm.workspaces.models import User, Workspace
from crm.workspaces.tenancy import in_workspace

Times = dict[str, float]


def set_up(contacts_file: Path, people: int) -> Times:
    """Its process has also migrated the database, which would hide another's memory."""
    create_workspace("shop", User.objects.create_user("shop@example.com", name="Owner"), "IN", "Asia/Kolkata")
    return {}


def import_list(contacts_file: Path, people: int) -> Times:
    with in_workspace(Workspace.objects.get()), contacts_file.open("rb") as file:
        with measured() as cost:
            import_now(file, contacts_file.name, ListDetails("Benchmark"), PRODUCT)
        _expect(people, Contact.objects.count(), "imported")
    return {"Import": cost.seconds}


def export_contacts(contacts_file: Path, people: int) -> Times:
    client = client_of(Workspace.objects.get())
    with measured() as cost:
        download = client.get(reverse("api:contacts-export"))
        assert isinstance(download, StreamingHttpResponse)
        lines = sum(piece.count(b"\n") for piece in download)
    _expect(people, lines - 1, "exported")
    return {"Export": cost.seconds}


def forecast_campaign(contacts_file: Path, people: int) -> Times:
    with sandbox() as meta, in_workspace(Workspace.objects.get()):
        draft, _ = draft_to_everyone(meta)
        with measured() as cost:
            found = check(draft, timezone.now())
        _expect(people, found.tally.audience, "in the forecast")
    return {"The check before launch": cost.seconds}


def launch_campaign(contacts_file: Path, people: int) -> Times:
    with sandbox() as meta, in_workspace(Workspace.objects.get()):
        launch = launch_to_everyone(meta, *draft_to_everyone(meta))
    return {
        "First message": launch.first_message,
        "Queueing everyone": launch.queued,
        "Slowest STOP meanwhile": max(launch.stops),
    }


def _expect(people: int, found: int, what: str) -> None:
    if found != people:
        raise RuntimeError(f"{found:,} people were {what}, not {people:,}.")
