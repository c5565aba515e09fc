"""What a person or the API can ask of an import."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from django.db import transaction
from django.utils import timezone

from contacts.importing.layout import Layout
from contacts.importing.limits import UnreadableFile, check_file_size
from contacts.importing.models import Import, Stage
from contacts.importing.reading import NO_PHONE_COLUMN
from contacts.importing.running import advance_imports
from contacts.importing.tasks import run_imports
from contacts.models import MAX_NAME_LENGTH
from crm.errors import Refusal
from crm.text import storable
from crm.wakeups import wake
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.details import checked_country
from crm.workspaces.tenancy import current_workspace

MAX_OPT_IN_LENGTH = 500


@dataclass(frozen=True)
class ListDetails:
    name: str
    # For numbers written without a country code. The workspace's own if empty.
    country: str = ""
    # Where everyone on the list agreed, if they did.
    opt_in_source: str = ""


def create_import(
    file: IO[bytes], file_name: str, details: ListDetails, actor: Actor, *, preview: bool = False
) -> Import:
    """Stores the file for the worker. With `preview`, nothing is written until `accept_preview`."""
    refuse_oversized(file.seek(0, io.SEEK_END))
    job = Import(file_name=storable(file_name)[-255:], requested_by=actor.label)
    job.queued_at = None if preview else timezone.now()
    _set_details(job, details)
    job.upload.put(file)
    with transaction.atomic():
        job.save()
        if not preview:
            _record_start(job, actor)
        wake(run_imports)
    return job


def import_now(file: IO[bytes], file_name: str, details: ListDetails, actor: Actor) -> Import:
    """The whole import, in this process. For when no worker runs: one that does may take it over."""
    job = create_import(file, file_name, details, actor)
    while advance_imports(only=job):
        pass
    job.refresh_from_db()
    return job


def refuse_oversized(size: int) -> None:
    try:
        check_file_size(size)
    except UnreadableFile as problem:
        raise Refusal(str(problem), field="file") from None


def revise_preview(job: Import, layout: Layout, details: ListDetails) -> None:
    with _changing(job, Stage.CHECKING, Stage.PREVIEW):
        _set_details(job, details)
        job.layout = layout.to_json()
        job.begin(Stage.CHECKING)


def accept_preview(job: Import, list_name: str, actor: Actor) -> None:
    with _changing(job, Stage.PREVIEW):
        if not Layout.from_json(job.layout).has_phone:
            raise Refusal(NO_PHONE_COLUMN)
        _set_details(job, ListDetails(list_name, job.country, job.opt_in_source))
        job.queued_at, job.requested_by = timezone.now(), actor.label
        job.begin(Stage.IMPORTING)
        _record_start(job, actor)


def discard_preview(job: Import) -> None:
    with transaction.atomic():
        if not Import.objects.select_for_update().filter(pk=job.pk, queued_at=None):
            raise Refusal("This import has begun, so it cannot be discarded. You can undo it instead.")
        job.delete()
    job.folder.discard()


def undo_import(job: Import, actor: Actor) -> None:
    """Also stops an import that is still running."""
    with _changing(job, Stage.IMPORTING, Stage.DONE, Stage.FAILED):
        if not job.can_be_undone:
            raise Refusal("This import has changed no contact, so there is nothing to undo.")
        job.stage, job.queued_at, job.undone_by = Stage.UNDOING, timezone.now(), actor.label
        job.rows_done, job.rows_total = 0, job.people
        audit.record(actor, "import.undone", f"Undid import {job.pk} into the list “{job.list_name}”")


@contextmanager
def _changing(job: Import, *stages: Stage) -> Iterator[None]:
    """Takes the lease away, so that a worker in the middle of a chunk cannot save over the change."""
    with transaction.atomic():
        job.refresh_from_db(from_queryset=Import.objects.select_for_update())
        if job.stage not in stages:
            raise Refusal("This import has moved on in the meantime. Look at where it stands now.")
        yield
        job.lease, job.stalls = None, 0
        job.save()
        wake(run_imports)


def _set_details(job: Import, details: ListDetails) -> None:
    job.list_name = storable(details.name).strip()
    job.country = checked_country(details.country.strip() or current_workspace().country)
    job.opt_in_source = storable(details.opt_in_source).strip()
    if not 0 < len(job.list_name) <= MAX_NAME_LENGTH:
        raise Refusal(f"Give the list a name of up to {MAX_NAME_LENGTH} characters.", field="source")
    if len(job.opt_in_source) > MAX_OPT_IN_LENGTH:
        raise Refusal(f"Say where they agreed in up to {MAX_OPT_IN_LENGTH} characters.", field="opt_in_source")


def _record_start(job: Import, actor: Actor) -> None:
    vouched = f", stating that everyone agreed: {job.opt_in_source}" if job.opt_in_source else ""
    audit.record(actor, "import.started", f"Started import {job.pk} into the list “{job.list_name}”{vouched}")
