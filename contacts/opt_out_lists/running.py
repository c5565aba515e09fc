"""The background work of an opt-out list. Each step is one transaction, so after a crash it goes on from the last."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from contacts import consent
from contacts.identity import digest_of
from contacts.importing import bulk
from contacts.importing.cells import Answer
from contacts.importing.layout import Layout
from contacts.importing.limits import UnreadableFile
from contacts.importing.reading import extract_rows, stored_rows
from contacts.importing.records import Problem, RowReader
from contacts.models import Route
from contacts.opt_out_lists.models import BUSY_STAGES, ListedNumber, ListStage, OptOutList, RejectedOptOut
from contacts.phones import PROBLEMS
from crm.storage.base import NOT_SHARED, StorageUnavailable
from crm.wakeups import stopping
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import in_workspace, lock_workspace

logger = logging.getLogger(__name__)

ROWS_PER_CHECK = 5000
NUMBERS_PER_STEP = 2000
MAX_READINGS = 5
PREVIEW_LIFETIME = timedelta(days=7)
_MAX_CHUNK_BYTES = 2**21
_OUR_FAULT = "This file could not be read because of a fault on our side. Try again; if it recurs, save it as CSV."
_NO_PHONES = "No column holds phone numbers. Head the right one “Phone” and upload the file again."
_SAYS_YES = (
    "This row says that they agreed to offers, so they were not opted out. "
    "If they should be, delete that column and upload these rows again."
)
_COUNT = """
    SELECT count(*) FILTER (WHERE standing.opted_out_at IS NOT NULL),
        count(*) FILTER (WHERE standing.opted_out_at IS NULL AND coalesce(contact.id, alias.id) IS NOT NULL)
    FROM unnest(%s::uuid[]) AS given(digest)
    LEFT JOIN contacts_standing standing USING (digest)
    LEFT JOIN contacts_contact contact USING (digest)
    LEFT JOIN contacts_alias alias USING (digest)
"""
_TAKE = """
    DELETE FROM contacts_listednumber
    WHERE id = ANY(ARRAY(SELECT id FROM contacts_listednumber WHERE job_id = %s ORDER BY digest LIMIT %s))
    RETURNING digest, "row"
"""


class _Stopping(Exception):
    """The worker has been asked to stop in the middle of a file."""


def advance_lists() -> bool:
    """One step of the list that has waited longest. False if none needs one."""
    busy = OptOutList.unscoped.filter(stage__in=BUSY_STAGES).select_for_update(skip_locked=True)
    with transaction.atomic():
        if not (chosen := busy.order_by("stepped_at").first()):
            return False
        # Committed first, so that it counts even if the step kills the worker.
        reading = int(chosen.stage == ListStage.READING)
        OptOutList.unscoped.filter(pk=chosen.pk).update(stepped_at=timezone.now(), readings=F("readings") + reading)
    with in_workspace(chosen.workspace):
        try:
            with transaction.atomic():
                if job := busy.filter(pk=chosen.pk).first():
                    _step(job)
        except _Stopping:
            return False
        except StorageUnavailable:
            OptOutList.objects.filter(pk=chosen.pk).update(readings=0)
            raise
        except UnreadableFile as problem:
            _fail(chosen, str(problem))
        except Exception as error:
            # A confirmed list is never given up: the sweep tries it again.
            if isinstance(error, OperationalError | InterfaceError) or chosen.confirmed_at:
                raise
            logger.exception("Opt-out list %s failed.", chosen.pk)
            _fail(chosen, NOT_SHARED if isinstance(error, FileNotFoundError) else _OUR_FAULT)
        if OptOutList.objects.filter(pk=chosen.pk, stage__in=[ListStage.PREVIEW, ListStage.FAILED]).exists():
            chosen.folder.discard()
    return True


def drop_stale_lists(now: datetime) -> None:
    stale = OptOutList.unscoped.filter(stage=ListStage.PREVIEW, stepped_at__lt=now - PREVIEW_LIFETIME)
    with transaction.atomic():
        for job in stale.select_for_update(skip_locked=True):
            job.delete()


def _step(job: OptOutList) -> None:
    bulk.plan_for_growing_tables()
    if job.stage == ListStage.READING:
        _read(job)
    elif job.stage == ListStage.CHECKING:
        _check(job)
    else:
        _apply(job)
    job.save()


def _read(job: OptOutList) -> None:
    def still_working() -> None:
        if stopping.is_set():
            raise _Stopping

    if job.readings > MAX_READINGS:
        raise UnreadableFile(_OUR_FAULT)
    with job.upload.local_copy() as upload, job.rows_file.writing() as target:
        table = extract_rows(upload, job.country, target, still_working)
    if not table.layout.has_phone:
        raise UnreadableFile(_NO_PHONES)
    for column in table.layout.columns:
        # The layout outlives the file, so it keeps none of its cells. No field is stored, so none is parsed.
        column.examples, column.doubt, column.kind = [], "", "text"
    job.layout, job.unread_sheets = table.layout.to_json(), table.unread_sheets
    job.stage, job.steps_total = ListStage.CHECKING, table.row_count


def _check(job: OptOutList) -> None:
    reader = RowReader(Layout.from_json(job.layout), job.country)
    with job.rows_file.open() as file:
        file.seek(job.offset)
        rows = stored_rows(file, ROWS_PER_CHECK, _MAX_CHUNK_BYTES)
        job.offset = file.tell()
    if not rows:
        raise EOFError("The stored rows end early.")
    listed: list[bulk.Values] = []
    rejections: list[bulk.Values] = []
    for number, cells in rows:
        phones, problem = _numbers_in(reader, number, cells)
        listed += [{"digest": digest_of(phone).hex, "row": number} for phone in phones]
        if problem:
            quoted = {"value": problem.value[:200], "cause": problem.cause, "message": problem.message}
            rejections.append({"row": number, "cells": cells} | quoted)
    added = bulk.insert(ListedNumber, listed, on_conflict="DO NOTHING", returning="digest::text", job_id=job.pk)
    bulk.insert(RejectedOptOut, rejections, job_id=job.pk)
    [(opted_out, contacts)] = bulk.select(_COUNT, bulk.array([digest for (digest,) in added]))
    job.numbers += len(added)
    job.duplicates += len(listed) - len(added)
    job.rejected += len(rejections)
    job.already_opted_out += opted_out
    job.contacts += contacts
    job.steps_done += len(rows)
    if job.steps_done == job.steps_total:
        job.stage = ListStage.PREVIEW


def _numbers_in(reader: RowReader, number: int, cells: list[str]) -> tuple[list[str], Problem | None]:
    """Every number in the row, since it is the person who said no, and what could not be read."""
    outcome = reader.read(number, cells)
    if outcome is None or isinstance(outcome, Problem):
        return [], outcome
    # A whole export, uploaded in place of its opt-outs, must not cost a business those who agreed.
    if outcome.answer == Answer.YES:
        return [], Problem(number, outcome.phone, "says_yes", _SAYS_YES)
    unread = next((warning for warning in outcome.warnings if warning.cause in PROBLEMS), None)
    return [outcome.phone, *outcome.other_phones], unread


def _apply(job: OptOutList) -> None:
    assert job.confirmed_at
    taken = bulk.select(_TAKE, job.pk, NUMBERS_PER_STEP)
    with lock_workspace():
        consent.opt_out_many(
            {digest: f"{job.file_name}, row {row}" for digest, row in taken},
            route=Route.LIST,
            at=job.confirmed_at,
            actor=Actor(job.requested_by),
            about=f"Opt-out list {job.pk}",
        )
    job.steps_done += len(taken)
    if len(taken) < NUMBERS_PER_STEP:
        job.stage = ListStage.DONE


def _fail(job: OptOutList, message: str) -> None:
    OptOutList.objects.filter(pk=job.pk).update(stage=ListStage.FAILED, error=message)
    job.listed.all().delete()
