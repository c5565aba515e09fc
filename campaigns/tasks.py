from celery import shared_task
from django.utils import timezone

from campaigns.automations.sequences import tasks as sequences
from campaigns.launching import queue_due_campaigns
from campaigns.recovery import widening
from crm.wakeups import one_at_a_time, stopping


@shared_task
def queue_campaigns() -> None:
    # Outside the guard below, so that steps move while a large audience is being queued.
    sequences.wake_if_due()
    _queue_campaigns()


@one_at_a_time
def _queue_campaigns() -> None:
    while queue_due_campaigns(timezone.now()) and not stopping.is_set():
        pass


@shared_task
@one_at_a_time
def advance_restarts() -> None:
    widening.advance_restarts(timezone.now())
