"""One pass over the places that no key leads to, for everybody who has been erased since the last pass."""

import json
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from contacts.importing.chunks import row_reader
from contacts.importing.layout import OTHER_PHONES
from contacts.importing.models import WORKING_STAGES, Import, ImportedContact, ImportProblem, Stage
from contacts.importing.records import Record
from contacts.models import Contact, FieldDefinition
from contacts.opt_out_lists.models import STAGES_WITH_A_FILE, OptOutList, RejectedOptOut
from contacts.sign_ups.models import SignUpEntry
from contacts.traces.matching import Erased
from contacts.traces.models import Trace
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace

ERASED_ROW = "This row was about somebody who has since been deleted."
_TRACES_PER_PASS = 200_000
_ROWS_PER_STEP = 500


def scrub_due_workspaces() -> bool:
    """True if a pass was finished, so that another may be due."""
    due = Workspace.objects.filter(Exists(Trace.unscoped.filter(workspace=OuterRef("pk"), to_scrub=True)))
    finished = False
    for workspace in due:
        with in_workspace(workspace):
            finished |= _scrub()
    return finished


def finish_scrubbing() -> bool:
    """The current workspace's, here and now. False if some of it must wait for a file that is being worked on."""
    while _scrub():
        pass
    return not Trace.objects.filter(to_scrub=True).exists()


def _scrub() -> bool:
    waiting = Trace.objects.filter(to_scrub=True).order_by("pk")
    newest = waiting.filter(pk__in=waiting.values("pk")[:_TRACES_PER_PASS]).last()
    if newest is None:
        return False
    traces = waiting.filter(pk__lte=newest.pk)
    imports = Import.objects.filter(pk__lte=newest.last_import)
    lists = OptOutList.objects.filter(created_at__lte=newest.erased_at)
    # These still write rejected rows. They delete their own files, and an import passes over whoever was erased.
    if imports.filter(stage__in=WORKING_STAGES).exists() or lists.filter(stage__in=STAGES_WITH_A_FILE).exists():
        return False
    last_imports = dict(traces.values_list("digest", "last_import"))
    for job in imports:
        if not _scrub_import(job, {digest for digest, last in last_imports.items() if last >= job.pk}):
            return False
    everyone = Erased(set(last_imports), current_workspace().country)
    for listed in lists:
        _blank_rows(listed.rejections.all(), Erased(everyone.digests, listed.country))
    for key in FieldDefinition.objects.filter(key__iexact=OTHER_PHONES).values_list("key", flat=True):
        _scrub_other_phones(key, everyone)
    entries = SignUpEntry.objects.exclude(name="")
    entries.filter(pk__in=[pk for pk, name in entries.values_list("pk", "name") if everyone.has_name(name)]).delete()
    traces.update(to_scrub=False)
    return True


def _scrub_import(job: Import, digests: set[UUID]) -> bool:
    """False if it has been set to work in the meantime."""
    erased = Erased(digests, job.country)
    in_preview = job.stage == Stage.PREVIEW
    try:
        edits = list(_edits_to_file(job, erased)) if in_preview else []
    except FileNotFoundError:
        edits = []  # Discarded just now.
    with transaction.atomic():
        current = Import.objects.select_for_update().filter(pk=job.pk).first()
        if current is None or current.stage != job.stage:
            return current is None
        if edits:
            with job.rows_file.writing() as file:
                with job.rows_file.open() as before:
                    shutil.copyfileobj(before, file)
                for offset, _, line in edits:
                    file.seek(offset)
                    file.write(line)
        # Sample cells cannot be tied to a row, and only a preview shows them.
        if current.layout and (edits or not in_preview):
            for column in current.layout["columns"]:
                column["examples"], column["doubt"] = [], erased.without_numbers(column["doubt"])
        if erased.are_in([PurePath(current.file_name).stem]):
            current.file_name = "A file named after a deleted contact"
        current.save(update_fields=["layout", "file_name"])
    job.problems.filter(row__in=[row for _, row, _ in edits]).update(value="", cells=None, message=ERASED_ROW)
    _blank_rows(job.problems.all(), erased)
    return True


def _edits_to_file(job: Import, erased: Erased) -> Iterator[tuple[int, int, bytes]]:
    """Each is an offset, a row's number and its new line. Lines keep their length, so nothing else moves."""
    reader, offset = row_reader(job), 0
    with job.rows_file.open() as file:
        for line in file:
            number, cells = json.loads(line)
            outcome = reader.read(number, cells)
            is_theirs = erased.has_address(outcome.phone) if isinstance(outcome, Record) else erased.are_in(cells)
            kept = [] if is_theirs else [erased.without_numbers(cell) for cell in cells]
            if kept != cells:
                shorter = json.dumps([number, kept], ensure_ascii=False, separators=(",", ":")).encode()
                yield offset, number, shorter.ljust(len(line) - 1) + b"\n"
            offset += len(line)


def _blank_rows(rows: QuerySet[ImportProblem] | QuerySet[RejectedOptOut], erased: Erased) -> None:
    quoted = rows.order_by().values_list("pk", "value", "message", "cells").iterator()
    theirs = [
        pk
        for pk, value, message, cells in quoted
        if erased.are_in(cells or [value]) or erased.without_numbers(message) != message
    ]
    for step in _in_steps(theirs):
        rows.filter(pk__in=step).update(value="", cells=None, message=ERASED_ROW)


def _scrub_other_phones(key: str, erased: Erased) -> None:
    def cleaned(value: Any) -> Any:
        if not isinstance(value, str) or (rest := erased.without_numbers(value)) == value:
            return value
        return ", ".join(filter(None, map(str.strip, rest.split(",")))) or None

    holders = Contact.objects.filter(fields__has_key=key)
    naming = [
        pk for pk, fields in holders.values_list("pk", "fields").iterator() if cleaned(fields[key]) != fields[key]
    ]
    for step in _in_steps(naming):
        with lock_workspace():
            for pk, fields in holders.filter(pk__in=step).values_list("pk", "fields"):
                if rest := cleaned(fields.pop(key)):
                    fields[key] = rest
                Contact.objects.filter(pk=pk).update(fields=fields)

    # Undoing an import would otherwise put the number back.
    records = ImportedContact.objects.filter(job__in=Import.objects.all(), changes__fields__has_key=key)
    for pk, noted in records.values_list("pk", "changes").iterator():
        changes: Any = noted
        if (values := [cleaned(value) for value in changes["fields"][key]]) != changes["fields"][key]:
            changes["fields"][key] = values
            records.filter(pk=pk).update(changes=changes)


def _in_steps(ids: list[int]) -> Iterator[list[int]]:
    rest = iter(ids)
    while step := list(islice(rest, _ROWS_PER_STEP)):
        yield step
