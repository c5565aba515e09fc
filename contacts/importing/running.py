"""The background work of an import, a few seconds at a time. After a crash it goes on from its last chunk."""

import gc
import logging
import sys
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime, timedelta
from functools import cache, partial

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from contacts.importing import bulk, chunks
from contacts.importing.limits import UnreadableFile
from contacts.importing.models import WORKING_STAGES, Import, ImportedContact, Stage
from contacts.importing.reading import NO_PHONE_COLUMN, extract_rows
from contacts.importing.records import RowReader
from contacts.importing.undoing import undo_chunk
from contacts.models import ConsentRecord, Contact, SourceMember
from crm.errors import Refusal
from crm.keys import address_digest
from crm.storage.base import NOT_SHARED, StorageUnavailable
from crm.storage.scratch import scratch_file
from crm.wakeups import stopping
from crm.workspaces.tenancy import in_workspace, lock_workspace

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
PREVIEW_LIFETIME = timedelta(days=1)
TURN_SECONDS = 4.0
# How long a chunk may hold the workspace's lock, and so how long a STOP may wait for it.
CHUNK_SECONDS = 0.3
FIRST_CHUNK_ROWS, MIN_CHUNK_ROWS, MAX_CHUNK_ROWS = 500, 100, 5000
MAX_STALLS = 8
_ROWS_WORTH_NEW_STATISTICS = 2000
_OUR_FAULT = "This import stopped because of a fault on our side. Try again; if it recurs, see the server's log."


class _Interrupted(Exception):
    """The lease has passed to someone else, or the worker is stopping."""


def advance_imports(only: Import | None = None, seconds: float = TURN_SECONDS) -> bool:
    """Gives a turn to the import that has waited longest. False if there was none to give it to."""
    job = _claim(only)
    if job is None:
        return False
    with in_workspace(job.workspace), suppress(_Interrupted):
        try:
            _take_turn(job, time.monotonic() + seconds)
        except (UnreadableFile, Refusal) as refusal:
            _fail(job, str(refusal))
        except (_Interrupted, OperationalError, InterfaceError):
            raise  # The database will be back, and the lease will run out.
        except StorageUnavailable:
            # It is no fault of the file's, so however long it lasts, the import waits.
            Import.objects.filter(pk=job.pk, lease=job.lease).update(stalls=0)
            raise
        except Exception as error:
            logger.exception("Import %s failed.", job.pk)
            _fail(job, NOT_SHARED if isinstance(error, FileNotFoundError) else _OUR_FAULT)
        Import.objects.filter(pk=job.pk, lease=job.lease).update(lease=None, leased_until=timezone.now())
    return True


def stale_previews(now: datetime) -> QuerySet[Import]:
    return Import.unscoped.filter(stage=Stage.PREVIEW, leased_until__lt=now - PREVIEW_LIFETIME)


def drop_stale_previews() -> None:
    """An upload is full of personal details, so one that nobody accepted is not kept."""
    stale = stale_previews(timezone.now())
    with transaction.atomic():
        for job in stale.select_for_update(skip_locked=True):
            job.delete()
            job.folder.discard()


def _claim(only: Import | None) -> Import | None:
    now = timezone.now()
    working = Import.unscoped.filter(stage__in=WORKING_STAGES)
    # A workspace's imports are written in the order asked for, since the later file has the last word.
    earlier = working.filter(workspace=OuterRef("workspace"), queued_at__lt=OuterRef("queued_at"))
    due = working.filter(Q(lease=None) | Q(leased_until__lt=now))
    due = due.filter(pk=only.pk) if only else due.filter(Q(stage=Stage.READING) | ~Exists(earlier))
    with transaction.atomic():
        job = due.select_for_update(skip_locked=True).order_by("leased_until").first()
        if job:
            job.lease, job.leased_until, job.stalls = uuid.uuid4(), now + _lease_for(job), job.stalls + 1
            Import.unscoped.filter(pk=job.pk).update(lease=job.lease, leased_until=job.leased_until, stalls=job.stalls)
    return job


def _lease_for(job: Import) -> timedelta:
    """A large spreadsheet takes a while to open, and gives no sign of life meanwhile."""
    size = job.upload.size() if job.stage == Stage.READING else 0
    return LEASE + timedelta(seconds=min(180, size / 2**19))


def _take_turn(job: Import, deadline: float) -> None:
    if job.stalls > MAX_STALLS:
        raise Refusal(_OUR_FAULT)
    if job.stage == Stage.READING:
        _read(job)
    elif job.stage == Stage.UNDOING:
        _undo(job, deadline)
    else:
        _pass_over_rows(job, deadline)


def _read(job: Import) -> None:
    renewed = time.monotonic()

    def still_working() -> None:
        nonlocal renewed
        if stopping.is_set():
            Import.objects.filter(pk=job.pk, lease=job.lease).update(lease=None)
            raise _Interrupted
        if time.monotonic() - renewed > TURN_SECONDS:
            renewed = time.monotonic()
            _renew(job)

    with job.upload.local_copy() as upload, scratch_file() as draft:
        table = extract_rows(upload, job.country, draft, still_working)
        if job.queued_at and not table.layout.has_phone:
            raise UnreadableFile(NO_PHONE_COLUMN)
        with _step(job):
            job.rows_file.put(draft)
            job.layout, job.rows_total, job.unread_sheets = table.layout.to_json(), table.row_count, table.unread_sheets
            job.begin(Stage.IMPORTING if job.queued_at else Stage.CHECKING)
    job.upload.delete()


def _pass_over_rows(job: Import, deadline: float) -> None:
    reader = chunks.row_reader(job)
    if job.offset == 0:
        with _step(job):
            job.previewed.all().delete()
            job.problems.all().delete()
            job.warned = 0
            chunks.note_assumptions(job, reader)
            if not reader.layout.has_phone:
                job.stage = Stage.PREVIEW
    if job.is_working:
        _work_through_chunks(job, reader, deadline)
    if job.stage == Stage.DONE:
        job.folder.discard()
        _refresh_statistics(job)


def _work_through_chunks(job: Import, reader: RowReader, deadline: float) -> None:
    """Each chunk is read on a second thread while PostgreSQL stores the one before."""
    writing, size = job.stage == Stage.IMPORTING, FIRST_CHUNK_ROWS
    address_digest(job.workspace_id, "")  # Loads the key here, so that the other thread needs no connection.
    chunk = chunks.read_chunk(job, reader, job.offset, size)
    with ThreadPoolExecutor(1) as ahead:
        while True:
            if not chunk.rows:
                raise EOFError("The stored rows end early.")
            read_ahead = cache(partial(ahead.submit, chunks.read_chunk, job, reader, chunk.end, size))
            with _step(job, lock_workspace() if writing else None):
                began = time.monotonic()
                if writing:
                    chunks.write_chunk(job, reader, chunk, read_ahead)
                else:
                    chunks.preview_chunk(job, chunk)
                job.offset, job.rows_done = chunk.end, job.rows_done + chunk.rows
                if job.rows_done == job.rows_total:
                    job.stage, job.finished_at = (Stage.DONE, timezone.now()) if writing else (Stage.PREVIEW, None)
                else:
                    _commit_without_waiting()
                following = read_ahead()
            if not job.is_working or time.monotonic() > deadline or stopping.is_set():
                return
            size = _next_size(chunk.rows, time.monotonic() - began)
            _tune_python()
            chunk = following.result()


def _commit_without_waiting() -> None:
    """A chunk that a power cut loses takes its offset with it, and is done again. The last one waits for them all."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL synchronous_commit = off")


@cache
def _tune_python() -> None:
    # Otherwise the collector walks Django's own objects every few chunks, and each chunk's many times.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)
    # Otherwise each answer from PostgreSQL waits 5 ms for the thread that reads ahead.
    sys.setswitchinterval(0.0002)


def _undo(job: Import, deadline: float) -> None:
    job.folder.discard()
    size = MIN_CHUNK_ROWS
    while job.is_working:
        with _step(job, lock_workspace()):
            began = time.monotonic()
            undone = undo_chunk(job, size)
            job.rows_done += undone
        if undone < size:
            with _step(job):
                job.problems.all().delete()
                job.stage, job.finished_at = Stage.UNDONE, timezone.now()
        size = _next_size(size, time.monotonic() - began)
        if time.monotonic() > deadline or stopping.is_set():
            break


def _next_size(size: int, seconds: float) -> int:
    return max(MIN_CHUNK_ROWS, min(MAX_CHUNK_ROWS, size * 2, int(size * CHUNK_SECONDS / max(seconds, 0.001))))


@contextmanager
def _step(job: Import, lock: AbstractContextManager[None] | None = None) -> Iterator[None]:
    """A transaction that saves the job with its work, and happens only while the lease is still ours."""
    with lock or transaction.atomic():
        _renew(job)
        bulk.plan_for_growing_tables()
        yield
        job.stalls = 0
        job.save()


def _renew(job: Import) -> None:
    job.leased_until = timezone.now() + LEASE
    if not Import.objects.filter(pk=job.pk, lease=job.lease).update(leased_until=job.leased_until):
        raise _Interrupted


def _fail(job: Import, message: str) -> None:
    """Only the stage is saved: the counts in memory may include a chunk that was rolled back."""
    ours = Import.objects.filter(pk=job.pk, lease=job.lease)
    if ours.update(stage=Stage.FAILED, error=message, finished_at=timezone.now()):
        job.previewed.all().delete()
        job.folder.discard()


def _refresh_statistics(job: Import) -> None:
    """A campaign often follows at once, and would be planned as if the new rows were not there."""
    if job.people >= _ROWS_WORTH_NEW_STATISTICS:
        tables = ", ".join(model._meta.db_table for model in (Contact, SourceMember, ConsentRecord, ImportedContact))
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")
