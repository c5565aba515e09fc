"""Drops what consent work leaves behind."""

from celery import shared_task
from django.utils import timezone

from contacts.consent_settings.lapsing import lapse_bare_opt_outs
from contacts.importing.leftovers import drop_leftover_uploads
from contacts.opt_out_lists.running import drop_stale_lists
from contacts.sign_ups.entries import drop_old_entries
from contacts.traces.leaving import drop_old_traces
from crm.wakeups import one_at_a_time


@shared_task
@one_at_a_time
def expire() -> None:
    for sweep in (lapse_bare_opt_outs, drop_old_entries, drop_stale_lists, drop_old_traces, drop_leftover_uploads):
        sweep(timezone.now())
