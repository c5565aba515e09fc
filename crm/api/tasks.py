from celery import shared_task
from django.utils import timezone

from crm.api import idempotency


@shared_task
def expire_kept_answers() -> None:
    idempotency.expire(timezone.now())
