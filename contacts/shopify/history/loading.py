"""Taking an export in, and working through it in the background. Each step is an outbox event, and commits whole."""

import io
import logging
import time
from dataclasses import asdict
from itertools import islice
from typing import IO

import orjson
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from contacts.importing.imports import refuse_oversized
from contacts.importing.limits import UnreadableFile
from contacts.shopify.connecting import connected_store
from contacts.shopify.history.files import extract_records
from contacts.shopify.history.records import load_record
from contacts.shopify.models import BUSY_STAGES, Export, ExportStage
from crm.errors import Refusal
from crm.events.outbox import publish
from crm.storage.base import NOT_SHARED, StorageUnavailable
from crm.text import storable
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import current_workspace, lock_workspace

logger = logging.getLogger(__name__)

STEP_DUE = "shopify.export_step"
SECONDS_PER_STEP, RECORDS_PER_STEP = 0.2, 100
ROWS_NAMED = 20
_OUR_FAULT = "Wellsent met an unexpected fault, and the server's log has the details. Uploading it again is safe."


def upload_export(file: IO[bytes], file_name: str, actor: Actor) -> Export:
    connected_store()
    refuse_oversized(file.seek(0, io.SEEK_END))
    export = Export(file_name=storable(file_name)[-255:], country=current_workspace().country, requested_by=actor.label)
    export.upload.put(file)
    with transaction.atomic():
        export.save()
        audit.record(actor, "shopify.export_uploaded", f"Uploaded Shopify export {export.pk}")
        publish(STEP_DUE, export_id=export.pk)
    return export


def take_step(export_id: int) -> None:
    """Exports go in the order of their upload, as orders can find their buyers among the customers."""
    mine = Export.objects.get(pk=export_id)
    if not mine.is_busy:
        # In a step of its own, so that the end is committed before the files go.
        mine.folder.discard()
        return
    export = Export.objects.filter(stage__in=BUSY_STAGES).earliest("pk")
    try:
        with transaction.atomic():
            (_read if export.stage == ExportStage.READING else _load_some)(export)
            export.save()
    except (OperationalError, InterfaceError, StorageUnavailable):
        raise
    except (UnreadableFile, Refusal) as problem:
        Export.objects.filter(pk=export.pk).update(stage=ExportStage.FAILED, error=str(problem))
    except Exception as error:
        logger.exception("Shopify export %s failed.", export.pk)
        why = NOT_SHARED if isinstance(error, FileNotFoundError) else _OUR_FAULT
        Export.objects.filter(pk=export.pk).update(stage=ExportStage.FAILED, error=why)
    publish(STEP_DUE, export_id=export_id)


def _read(export: Export) -> None:
    with export.upload.local_copy() as upload, export.rows_file.writing() as target:
        contents = extract_records(upload, export.country, target)
    export.holds, export.total, export.stage = contents.holds, contents.records, ExportStage.LOADING
    export.layout = {name: asdict(column) for name, column in contents.columns.items()}


def _load_some(export: Export) -> None:
    with export.rows_file.open() as records:
        records.seek(export.offset)
        lines = list(islice(records, RECORDS_PER_STEP))
    if not lines and export.loaded + export.skipped < export.total:
        raise EOFError("The stored records end early.")
    with lock_workspace():
        store, ends = connected_store(), time.monotonic() + SECONDS_PER_STEP
        for line in lines:
            number, rows = orjson.loads(line)
            export.offset += len(line)
            try:
                with transaction.atomic():
                    problem = load_record(store, export, rows)
            except Refusal as refusal:
                problem = refusal.message
            _count(export, number, problem)
            if time.monotonic() > ends:
                break
    export.stepped_at = timezone.now()
    if export.loaded + export.skipped == export.total:
        export.stage = ExportStage.DONE


def _count(export: Export, row: int, problem: str) -> None:
    if problem:
        export.skipped += 1
        alike = export.problems.setdefault(problem, {"count": 0, "rows": []})
        alike["count"], alike["rows"] = alike["count"] + 1, [*alike["rows"], row][:ROWS_NAMED]
    else:
        export.loaded += 1
