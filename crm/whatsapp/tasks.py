from celery import shared_task

from crm.whatsapp import refreshing


@shared_task
def refresh_channels() -> None:
    refreshing.refresh_due_channels()
