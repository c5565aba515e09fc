"""A last chance for an automation to cancel queued messages that are no longer wanted. Campaigns skip it."""

from collections.abc import Callable
from datetime import datetime

from django.db.models import QuerySet

from deliveries.models import Batch, Delivery, Status

# Each is given the messages that are about to be claimed. It runs under lock_workspace(), with all replies applied.
steps: list[Callable[[Batch, QuerySet[Delivery], datetime], None]] = []


def still_wanted(batch: Batch | None, about_to_go: QuerySet[Delivery], now: datetime) -> QuerySet[Delivery]:
    if batch is None or batch.is_campaign:
        return about_to_go
    for step in steps:
        step(batch, about_to_go, now)
    return about_to_go.exclude(status=Status.CANCELLED)
