from celery import shared_task

from contacts.bulk.models import UNFINISHED, BulkJob
from contacts.bulk.running import advance_jobs
from crm.sweeps import sweep_for
from crm.wakeups import wake


@shared_task
def run_bulk_jobs() -> None:
    """One turn, then back into the queue, so that other work gets the worker in between."""
    if advance_jobs():
        wake(run_bulk_jobs)


sweep_for(run_bulk_jobs, lambda now: BulkJob.unscoped.filter(stage__in=UNFINISHED), every=30)
