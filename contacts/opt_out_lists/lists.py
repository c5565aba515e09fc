"""What a person or the API can ask of an opt-out list."""

import io
from typing import IO

from django.db import transaction
from django.http import StreamingHttpResponse
from django.utils import timezone

from contacts.importing.imports import refuse_oversized
from contacts.importing.layout import REJECTED_HEADINGS, Layout
from contacts.opt_out_lists.models import ListStage, OptOutList
from contacts.opt_out_lists.tasks import run_opt_out_lists
from crm.errors import Refusal
from crm.spreadsheets import csv_download
from crm.text import counted, storable
from crm.wakeups import wake
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.details import checked_country
from crm.workspaces.tenancy import current_workspace


def upload_list(file: IO[bytes], file_name: str, country: str, actor: Actor) -> OptOutList:
    """Stores the file to be counted. Nobody is opted out until `confirm_list`."""
    refuse_oversized(file.seek(0, io.SEEK_END))
    job = OptOutList(
        file_name=storable(file_name)[-255:],
        country=checked_country(country.strip() or current_workspace().country),
        requested_by=actor.label,
    )
    job.upload.put(file)
    job.save()
    wake(run_opt_out_lists)
    return job


@transaction.atomic
def confirm_list(job: OptOutList, actor: Actor) -> None:
    """Safe to repeat."""
    job.refresh_from_db()
    if job.stage != ListStage.PREVIEW and not job.confirmed_at:
        raise Refusal(job.error or "This list is still being counted. Look at the counts first, then confirm it.")
    if OptOutList.objects.filter(pk=job.pk, stage=ListStage.PREVIEW).update(
        stage=ListStage.APPLYING,
        confirmed_at=timezone.now(),
        requested_by=actor.label,
        steps_done=0,
        steps_total=job.numbers,
    ):
        audit.record(actor, "opt_out_list.confirmed", f"Opted out {counted(job.numbers, 'number')} on list {job.pk}")
        wake(run_opt_out_lists)
    job.refresh_from_db()


def discard_list(job: OptOutList) -> None:
    with transaction.atomic():
        if not OptOutList.objects.select_for_update().filter(pk=job.pk, confirmed_at=None):
            raise Refusal("This list has been confirmed. Only each person can undo their opt-out, by writing START.")
        job.delete()
    job.folder.discard()


def rejected_rows_file(job: OptOutList) -> StreamingHttpResponse:
    """The rows as they came, so that the same file can be corrected and uploaded."""
    layout = Layout.from_json(job.layout) if job.layout else Layout(None, 1, [])
    headings = [
        "Phone" if layout.header_row is None and column.use == "phone" else column.heading for column in layout.columns
    ]
    rejections = job.rejections.values_list("row", "message", "cells").iterator()
    rows = ([row, message, *(cells or ())] for row, message, cells in rejections)
    return csv_download(f"opt-out-list-{job.pk}-rejected-rows.csv", [*REJECTED_HEADINGS, *headings], rows)
