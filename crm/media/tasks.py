from celery import shared_task
from django.utils import timezone

from crm.media import pruning, uploading
from crm.wakeups import one_at_a_time, stopping


@shared_task
def prune_files() -> None:
    while pruning.prune(timezone.now()) and not stopping.is_set():
        pass
    pruning.remove_stray_bytes(timezone.now())


@shared_task
@one_at_a_time
def upload_files() -> None:
    while not stopping.is_set() and uploading.upload_next(timezone.now()):
        pass
