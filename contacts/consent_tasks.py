"""The two sweeps that serve consent. They share their wake-ups, as an idle installation should stay idle."""

from celery import shared_task
from django.utils import timezone

from contacts.consent_settings.lapsing import lapse_bare_opt_outs
from contacts.importing.leftovers import drop_leftover_uploads
from contacts.opt_out_lists.models import BUSY_STAGES, OptOutList
from contacts.opt_out_lists.running import drop_stale_lists
from contacts.opt_out_lists.tasks import run_opt_out_lists
from contacts.sign_ups.entries import drop_old_entries
from contacts.traces.leaving import drop_old_traces
from contacts.traces.models import Trace
from contacts.traces.tasks import scrub_traces
from crm.wakeups import one_at_a_time, wake


@shared_task
def resume_work() -> None:
    if OptOutList.unscoped.filter(stage__in=BUSY_STAGES).exists():
        wake(run_opt_out_lists)
    if Trace.unscoped.filter(to_scrub=True).exists():
        wake(scrub_traces)


@shared_task
@one_at_a_time
def expire() -> None:
    for sweep in (lapse_bare_opt_outs, drop_old_entries, drop_stale_lists, drop_old_traces, drop_leftover_uploads):
        sweep(timezone.now())
