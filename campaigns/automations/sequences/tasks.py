from celery import shared_task
from django.utils import timezone

from campaigns.automations.sequences import advancing, watching
from campaigns.automations.sequences.models import Intake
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


@shared_task
@one_at_a_time
def take_intakes() -> None:
    while watching.take_intakes() and not stopping.is_set():
        pass


sweep_for(take_intakes, lambda now: Intake.unscoped.all(), every=30)
sweep_for(advance_sequences, advancing.steps_with_work, every=4)
sweep_for(look_for_newcomers, watching.due_a_look, every=4)
