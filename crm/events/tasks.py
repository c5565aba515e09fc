from celery import shared_task

from crm.events import outbox


@shared_task
def handle_events() -> None:
    outbox.handle_due_events()
