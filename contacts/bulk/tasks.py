from celery import shared_task

from contacts.bulk.running import advance_jobs
from crm.wakeups import wake


@shared_task
def run_bulk_jobs() -> None:
    """One turn, then back into the queue, so that other work gets the worker in between."""
    if advance_jobs():
        wake(run_bulk_jobs)
