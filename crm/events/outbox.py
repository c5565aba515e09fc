"""Reactions that cross the import direction. An event is written with the change that caused it, then handled."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from crm.events.models import Event
from crm.workspaces.tenancy import in_workspace

logger = logging.getLogger(__name__)


def publish(kind: str, **payload: object) -> None:
    for subscriber in settings.EVENT_SUBSCRIBERS.get(kind, []):
        Event.objects.create(kind=kind, subscriber=subscriber, payload=payload)


def handle_due_events() -> None:
    while _handle_next():
        pass


@transaction.atomic
def _handle_next() -> bool:
    now = timezone.now()
    event = Event.unscoped.filter(due_at__lte=now).select_for_update(skip_locked=True).order_by("due_at").first()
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
