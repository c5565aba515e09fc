"""Wake-ups. Each may run twice, late or never: the work itself is rows."""

from celery import shared_task
from django.utils import timezone

from crm.sweeps import sweep_for
from crm.wakeups import one_at_a_time, stopping
from deliveries.inbox import attachments, reading
from deliveries.inbox.models import Attachment, ReadReceipt


@shared_task
@one_at_a_time
def fetch_attachments() -> None:
    while attachments.fetch_next(timezone.now()) and not stopping.is_set():
        pass


@shared_task
@one_at_a_time
def send_read_receipts() -> None:
    while reading.send_next_receipt(timezone.now()) and not stopping.is_set():
        pass


sweep_for(fetch_attachments, lambda now: Attachment.unscoped.filter(due_at__lte=now), every=10)
sweep_for(send_read_receipts, lambda now: ReadReceipt.unscoped.filter(due_at__lte=now), every=60)
