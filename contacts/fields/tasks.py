from celery import shared_task

from contacts.fields.rewriting import advance_rewrites
from crm.wakeups import wake


@shared_task
def rewrite_fields() -> None:
    """One turn, then back into the queue, so that other work gets the worker in between."""
    if advance_rewrites():
        wake(rewrite_fields)
