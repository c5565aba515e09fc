from celery import shared_task
from django.utils import timezone

from campaigns.launching import campaigns_to_queue, queue_due_campaigns
from campaigns.recovery import widening
from campaigns.splits.judging import due_splits
from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time, stopping


@shared_task
@one_at_a_time
def queue_campaigns() -> None:
    while queue_due_campaigns(timezone.now()) and not stopping.is_set():
        pass


@shared_task
@one_at_a_time
def advance_restarts() -> None:
    widening.advance_restarts(timezone.now())


sweep_for(queue_campaigns, campaigns_to_queue, due_splits, every=2)
