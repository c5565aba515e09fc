from celery import shared_task

from crm.events import outbox
from crm.events.models import Event
from crm.sweeps import sweep_for


@shared_task
def handle_events() -> None:
    outbox.handle_due_events()


sweep_for(handle_events, lambda now: Event.unscoped.filter(due_at__lte=now), every=2)
