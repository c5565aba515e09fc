"""Reactions that cross the import direction. An event is written with the change that caused it, then handled."""

import logging
from datetime import timedelta

from celery import signature
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from crm.events.models import Event
from crm.events.subscribers import subscribers_of
from crm.wakeups import wake
from crm.workspaces.tenancy import in_workspace

logger = logging.getLogger(__name__)


def publish(kind: str, **payload: object) -> None:
    events = [Event(kind=kind, subscriber=subscriber, payload=payload) for subscriber in subscribers_of(kind)]
    for event in events:
        event.save()
    if events:
        wake(signature("crm.events.tasks.handle_events"))


def handle_due_events() -> None:
    while _handle_next():
        pass


@transaction.atomic
def _handle_next() -> bool:
    now = timezone.now()
    event = Event.unscoped.filter(due_at__lte=now).select_for_update(skip_locked=True).order_by("due_at", "pk").first()
    if event is None:
        return False
    with in_workspace(event.workspace):
        try:
            with transaction.atomic():
                import_string(event.subscriber)(**event.payload)
        except Exception:
            logger.exception("%s failed, and will be tried again.", event)
            event.tries += 1
            event.due_at = now + timedelta(seconds=min(2**event.tries, 3600))
            event.save()
        else:
            event.delete()
    return True
