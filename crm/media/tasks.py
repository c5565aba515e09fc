from celery import shared_task
from django.utils import timezone

from crm.media import pruning
from crm.wakeups import stopping


@shared_task
def prune_files() -> None:
    while pruning.prune(timezone.now()) and not stopping.is_set():
        pass
    pruning.remove_stray_bytes(timezone.now())
