from celery import shared_task

from contacts.importing.models import WORKING_STAGES, Import
from contacts.importing.running import advance_imports, drop_stale_previews, stale_previews
from crm.sweeps import sweep_for
from crm.wakeups import wake


@shared_task
def run_imports() -> None:
    """One turn, then back into the queue, so that other work gets the worker in between."""
    if advance_imports():
        wake(run_imports)
    else:
        drop_stale_previews()


sweep_for(run_imports, lambda now: Import.unscoped.filter(stage__in=WORKING_STAGES), stale_previews, every=4)
