"""Asking for an export, making it in the background, handing it over and removing it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from celery import signature
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.http import FileResponse
from django.utils import timezone

from campaigns.lifecycle.exporting.writing import Interrupted, write_export
from campaigns.lifecycle.models import EXPORT_LASTS, EXPORTS_FOLDER, ExportStatus, WorkspaceExport
from contacts import registry
from contacts.models import Contact
from contacts.traces.scrubbing import finish_scrubbing
from crm.errors import Refusal
from crm.storage.base import media_storage
from crm.wakeups import wake
from crm.workspaces import audit
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace

logger = logging.getLogger(__name__)

MOST_TRIES = 3
_ERASED = "A contact was erased, and this export held them. Make a new one."
_KEPT_ERASING = "Contacts were erased each time that it was being written. Export again once that is over."
_BROKE = "It could not be written. Ask whoever runs Wellsent to check its log and its free space, then export again."


def request_export(actor: audit.Actor) -> WorkspaceExport:
    """While one is being made, that is the answer."""
    with lock_workspace():
        export = WorkspaceExport.objects.filter(status=ExportStatus.PENDING).first()
        if export is None:
            export = WorkspaceExport.objects.create(requested_by=actor.label)
            audit.record(actor, "workspace.export_requested", "Asked for an export of the whole workspace")
        wake(signature("campaigns.lifecycle.tasks.make_exports"))
    return export


def download(export: WorkspaceExport, actor: audit.Actor) -> FileResponse:
    if export.status != ExportStatus.READY:
        raise Refusal(export.note or "This export is still being made. Try again shortly.", code="not_ready")
    try:
        content = export.file.open()
    except FileNotFoundError:
        raise Refusal("This export is no longer in the server's storage. Make a new one.", code="not_ready") from None
    audit.record(actor, "workspace.export_downloaded", "Downloaded an export of the whole workspace")
    name = f"{current_workspace().slug}-{timezone.localtime(export.finished_at):%Y-%m-%d}.zip"
    response = FileResponse(content, as_attachment=True, filename=name, headers={"Cache-Control": "no-store"})
    response.block_size = 2**18
    return response


def discard(export: WorkspaceExport, actor: audit.Actor) -> None:
    with lock_workspace():
        audit.record(actor, "workspace.export_deleted", "Deleted an export of the whole workspace")
        _remove(WorkspaceExport.objects.filter(pk=export.pk), f"{actor.label} deleted it.")


def pending_exports(now: datetime) -> QuerySet[WorkspaceExport]:
    return WorkspaceExport.unscoped.filter(status=ExportStatus.PENDING)


def make_exports() -> None:
    for export in pending_exports(timezone.now()).select_related("workspace"):
        with in_workspace(export.workspace), _claim(export) as is_ours:
            while is_ours and _try(export):
                pass


def expire(now: datetime) -> None:
    """Also deletes any file that outlived its export, as when the storage was away."""
    old = WorkspaceExport.unscoped.filter(status=ExportStatus.READY, finished_at__lt=now - EXPORT_LASTS)
    _remove(old, f"Exports are kept for {EXPORT_LASTS.days} days. Make a new one.")
    stored = [entry.name for entry in media_storage().walk(EXPORTS_FOLDER)]
    live = list(WorkspaceExport.unscoped.filter(status__in=[ExportStatus.PENDING, ExportStatus.READY]))
    # One that is being stored has a draft beside it.
    busy = tuple(f"{EXPORTS_FOLDER}/{each.workspace_id}/" for each in live if each.status == ExportStatus.PENDING)
    for name in set(stored) - {each.file.name for each in live}:
        if not name.startswith(busy):
            media_storage().delete(name)


@contextmanager
def _claim(export: WorkspaceExport) -> Iterator[bool]:
    """A lock that ends with the connection, so that another worker takes over after a crash."""
    key = "hashtext('workspace export'), %s::int"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_try_advisory_lock({key})", [export.pk])
        (is_ours,) = cursor.fetchone()
    try:
        yield is_ours
    finally:
        if is_ours:
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT pg_advisory_unlock({key})", [export.pk])


def _try(export: WorkspaceExport) -> bool:
    """True if it should be written again at once."""
    pending = WorkspaceExport.objects.filter(pk=export.pk, status=ExportStatus.PENDING)
    with lock_workspace():
        spent = pending.filter(tries__gte=MOST_TRIES)
        spent.filter(is_outdated=True).update(status=ExportStatus.FAILED, note=_KEPT_ERASING)
        spent.update(status=ExportStatus.FAILED, note=_BROKE)
        if not pending.update(tries=F("tries") + 1, is_outdated=False):
            return False
    try:
        # Until then, rejected rows and other contacts' fields may still name somebody who was erased.
        if not finish_scrubbing():
            raise Interrupted
        with export.file.writing() as draft:
            write_export(draft)
            size = draft.tell()
    except Interrupted:
        pending.update(tries=F("tries") - 1)
        return False
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("%s could not be written.", export)
        return False
    with lock_workspace():
        is_ready = pending.filter(is_outdated=False).update(
            status=ExportStatus.READY, size=size, finished_at=timezone.now()
        )
    if is_ready:
        _remove(WorkspaceExport.objects.filter(status=ExportStatus.READY, pk__lt=export.pk), "There is a newer one.")
    else:
        export.file.delete()
    return not is_ready


def _remove(exports: QuerySet[WorkspaceExport], why: str) -> None:
    for export in exports:
        WorkspaceExport.unscoped.filter(pk=export.pk).update(status=ExportStatus.REMOVED, note=why)
        transaction.on_commit(export.file.delete, robust=True)


def _withdraw_exports(people: QuerySet[Contact]) -> None:
    WorkspaceExport.objects.filter(status=ExportStatus.PENDING).update(is_outdated=True)
    _remove(WorkspaceExport.objects.filter(status=ExportStatus.READY), _ERASED)


registry.erase_steps.append(_withdraw_exports)
