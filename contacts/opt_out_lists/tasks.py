import time

from celery import shared_task

from contacts.opt_out_lists.models import BUSY_STAGES, OptOutList
from contacts.opt_out_lists.running import advance_lists
from crm.sweeps import sweep_for
from crm.wakeups import stopping, wake

_TURN_SECONDS = 4


@shared_task
def run_opt_out_lists() -> None:
    """One turn, then back into the queue, so that other work gets the worker in between."""
    deadline = time.monotonic() + _TURN_SECONDS
    while advance_lists() and not stopping.is_set():
        if time.monotonic() > deadline:
            wake(run_opt_out_lists)
            return


sweep_for(run_opt_out_lists, lambda now: OptOutList.unscoped.filter(stage__in=BUSY_STAGES), every=30)
