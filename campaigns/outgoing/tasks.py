from celery import shared_task
from django.utils import timezone

from campaigns.outgoing import calling, log
from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time


@shared_task
def call_endpoints() -> None:
    if calling.has_work_soon():
        calling.start()


@shared_task
@one_at_a_time
def prune_calls() -> None:
    log.prune(timezone.now())


sweep_for(call_endpoints, calling.endpoints_with_work_soon, every=calling.SWEEP.seconds)
