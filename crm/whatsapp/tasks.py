from celery import shared_task

from crm.sweeps import sweep_for
from crm.whatsapp import refreshing


@shared_task
def refresh_channels() -> None:
    refreshing.refresh_due_channels()


sweep_for(refresh_channels, refreshing.channels_to_look_at, every=4)
