from celery import shared_task
from django.utils import timezone

from campaigns.automations.sequences import advancing, watching
from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time, stopping


@shared_task
@one_at_a_time
def advance_sequences() -> None:
    while advancing.advance(timezone.now()) and not stopping.is_set():
        pass


@shared_task
@one_at_a_time
def look_for_newcomers() -> None:
    watching.look_where_due(timezone.now())


sweep_for(advance_sequences, advancing.steps_with_work, every=4)
sweep_for(look_for_newcomers, watching.due_a_look, every=4)
