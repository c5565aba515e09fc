from celery import shared_task

from contacts.traces.models import Trace
from contacts.traces.scrubbing import scrub_due_workspaces
from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time, stopping


@shared_task
@one_at_a_time
def scrub_traces() -> None:
    while scrub_due_workspaces() and not stopping.is_set():
        pass


sweep_for(scrub_traces, lambda now: Trace.unscoped.filter(to_scrub=True), every=30)
