"""Applying one action to a whole set of contacts, and undoing it."""

from contextlib import suppress

from django.core.exceptions import EmptyResultSet
from django.db import connection, transaction
from django.db.models import QuerySet

from contacts.bulk.actions import EFFECTS, report_of
from contacts.bulk.models import BulkAction, BulkJob, BulkStage
from contacts.bulk.running import take_step
from contacts.bulk.tasks import run_bulk_jobs
from contacts.models import MAX_TAG_LENGTH, Contact
from crm.errors import Refusal
from crm.text import counted, storable
from crm.wakeups import wake
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

TAG_ACTIONS = (BulkAction.ADD_TAG, BulkAction.REMOVE_TAG)
# A live list moves a little while a person reads the count.
TOLERATED_GROWTH = 0.05

_FIX_THE_SET = """
    WITH steps AS (
        INSERT INTO contacts_bulkstep (workspace_id, job_id, is_taken, contact_ids)
        SELECT %s, %s, false, array_agg(id)
        FROM (SELECT id, row_number() OVER (ORDER BY id) - 1 AS place FROM ({chosen}) AS chosen (id)) AS numbered
        GROUP BY place / {step_size}
        RETURNING cardinality(contact_ids) AS size
    )
    SELECT coalesce(sum(size), 0) FROM steps
"""


def apply_in_bulk(
    contacts: QuerySet[Contact],
    action: BulkAction,
    actor: Actor,
    *,
    description: str,
    tag: str = "",
    shown: int | None = None,
) -> BulkJob:
    """Act on those who match now: at once if they are few, else in the background.

    `shown` is the count that the person agreed to. `description` goes into the audit log, so it must name nobody.
    """
    tag = checked_tag(action, tag)
    with transaction.atomic():
        job = BulkJob.objects.create(action=action, tag=tag, description=description, requested_by=actor.label)
        job.total = _fix_the_set(job, contacts)
        if not job.total:
            raise Refusal("Nobody matches any more, so nothing was changed.", code="nobody")
        if shown is not None and job.total > shown * (1 + TOLERATED_GROWTH):
            raise Refusal(
                f"You were shown {counted(shown, 'contact')}, but there are now {job.total:,}. "
                "Nothing was changed. Look again, then confirm.",
                code="count_grew",
            )
        job.save(update_fields=["total"])
        audit.record(actor, f"contacts.bulk_{action}", f"{report_of(action, job.total, tag)} ({description})")
    return _begin(job)


def undo(job: BulkJob, actor: Actor) -> BulkJob:
    """Bring back those whom this job retired. If it is still under way, it stops."""
    with lock_workspace():
        job.refresh_from_db()
        if not job.can_be_undone:
            raise Refusal("Only retiring can be undone, and only once.")
        job.steps.filter(is_taken=False).delete()
        job.stage = BulkStage.UNDOING
        job.save(update_fields=["stage"])
        summary = f"Undid the retiring of {counted(job.changed, 'contact')} ({job.description})"
        audit.record(actor, "contacts.bulk_undone", summary)
    return _begin(job)


def checked_tag(action: str, tag: str) -> str:
    if action not in TAG_ACTIONS:
        return ""
    tag = storable(tag).strip()
    if not 0 < len(tag) <= MAX_TAG_LENGTH:
        raise Refusal(f"Name the tag, in up to {MAX_TAG_LENGTH} characters.", field="bulk_tag")
    return tag


def each_once(contacts: QuerySet[Contact]) -> QuerySet[Contact]:
    """The current workspace's share of them, without the repeats that a join can bring."""
    return Contact.objects.filter(pk__in=contacts.values("pk"))


def _fix_the_set(job: BulkJob, contacts: QuerySet[Contact]) -> int:
    with suppress(EmptyResultSet), connection.cursor() as cursor:
        chosen, parameters = each_once(contacts).values("pk").query.sql_with_params()
        statement = _FIX_THE_SET.format(chosen=chosen, step_size=EFFECTS[job.action].step_size)
        cursor.execute(statement, [job.workspace_id, job.pk, *parameters])
        return int(cursor.fetchone()[0])
    return 0


def _begin(job: BulkJob) -> BulkJob:
    if job.total <= EFFECTS[job.action].step_size:
        take_step(job)
    else:
        wake(run_bulk_jobs)
    return job
