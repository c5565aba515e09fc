from celery import shared_task
from django.utils import timezone

from campaigns.automations.sequences import advancing, watching
from campaigns.automations.sequences.models import Sequence, SequenceStatus
from crm.wakeups import one_at_a_time, stopping, wake


def wake_if_due() -> None:
    """Part of the campaigns' sweep, so that an install without sequences pays one small query for them."""
    now = timezone.now()
    if Sequence.unscoped.filter(status__in=[SequenceStatus.LIVE, SequenceStatus.STOPPED]).exists():
        if advancing.steps_with_work(now).exists():
            wake(advance_sequences)
        if watching.due_a_look(now).exists():
            wake(look_for_newcomers)


@shared_task
@one_at_a_time
def advance_sequences() -> None:
    while advancing.advance(timezone.now()) and not stopping.is_set():
        pass


@shared_task
@one_at_a_time
def look_for_newcomers() -> None:
    watching.look_where_due(timezone.now())
