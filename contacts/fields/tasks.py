from celery import shared_task

from contacts.fields.rewriting import advance_rewrites
from contacts.models import FieldDefinition
from crm.sweeps import sweep_for
from crm.wakeups import wake


@shared_task
def rewrite_fields() -> None:
    """One turn, then back into the queue, so that other work gets the worker in between."""
    if advance_rewrites():
        wake(rewrite_fields)


sweep_for(rewrite_fields, lambda now: FieldDefinition.unscoped.exclude(rewritten_through=None), every=60)
