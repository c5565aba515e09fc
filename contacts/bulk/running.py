"""The background work of bulk actions. A step and the job's progress commit together, so a crash loses nothing."""

import logging
import time

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from contacts.bulk.actions import EFFECTS, undo_retiring
from contacts.bulk.models import UNFINISHED, BulkJob, BulkStage
from contacts.models import Contact
from crm.wakeups import stopping
from crm.workspaces.tenancy import in_workspace, lock_workspace

logger = logging.getLogger(__name__)

TURN_SECONDS = 3.0


def advance_jobs(seconds: float = TURN_SECONDS) -> bool:
    """Give a turn to the job that has waited longest. False if there is none."""
    unfinished = BulkJob.unscoped.filter(stage__in=UNFINISHED)
    # Within a workspace they go in the order asked for, as "remove the tag" may follow "add the tag".
    first_of_each = unfinished.order_by("workspace", "pk").distinct("workspace").values("pk")
    job = unfinished.filter(pk__in=first_of_each).select_related("workspace").order_by("stepped_at").first()
    if job is None:
        return False
    deadline = time.monotonic() + seconds
    with in_workspace(job.workspace):
        try:
            take_step(job)
            while job.is_working and time.monotonic() < deadline and not stopping.is_set():
                take_step(job)
        except (OperationalError, InterfaceError):
            raise  # The database will be back, and so will the sweep.
        except Exception:
            logger.exception("Bulk job %s failed.", job.pk)
            unfinished.filter(pk=job.pk).update(stage=BulkStage.FAILED)
    return True


def take_step(job: BulkJob) -> None:
    with lock_workspace():
        job.refresh_from_db()
        if not job.is_working:
            return
        undoing = job.stage == BulkStage.UNDOING
        left = job.steps.filter(is_taken=undoing).order_by("pk")
        if step := left.first():
            # By id alone: with the workspace in the query, stale statistics can make PostgreSQL read all of it.
            contacts = Contact.unscoped.filter(pk__in=step.contact_ids)
            if undoing:
                job.restored += len(undo_retiring(contacts, job))
            else:
                job.done += len(step.contact_ids)
                step.contact_ids, step.is_taken = EFFECTS[job.action].apply(contacts, job), True
                job.changed += len(step.contact_ids)
            if job.can_be_undone:
                step.save()
            else:
                step.delete()
        if not left.exists():
            job.stage = BulkStage.UNDONE if undoing else BulkStage.DONE
        job.stepped_at = timezone.now()
        job.save()
