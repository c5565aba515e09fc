"""Reactions that cross the import direction. An event is written with the change that caused it, then handled.

One workspace's events for one subscriber make a lane. Lanes take turns, a lane has one worker at a time, and a
subscriber never has them all, so neither a flood nor a slow handler holds up anybody else for long.
"""

import logging
import time
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from datetime import timedelta

from celery import signature
from django.db import connection, transaction
from django.db.models import Min
from django.utils import timezone
from django.utils.module_loading import import_string

from crm.events.models import Event
from crm.events.subscribers import Listener, listeners
from crm.wakeups import stopping, wake
from crm.workspaces.tenancy import current_workspace, in_workspace

logger = logging.getLogger(__name__)

EVENTS_PER_TURN, SECONDS_PER_TURN = 20, 0.25
WORKERS_PER_SUBSCRIBER = 2

_being_handled: ContextVar[Event] = ContextVar("event")


def publish(kind: str, **payload: object) -> None:
    publish_each(kind, [(listener, payload) for listener in listeners(kind)])


def publish_each(kind: str, payloads: Iterable[tuple[Listener, Mapping[str, object]]]) -> None:
    """For hot paths, which ask `listeners` first and give each only the topics that it wants."""
    events = [
        Event(workspace=current_workspace(), kind=kind, subscriber=listener.function, payload=payload)
        for listener, payload in payloads
    ]
    if events:
        Event.objects.bulk_create(events)
        wake(signature("crm.events.tasks.handle_events"))


def event_being_handled() -> Event:
    """For a handler that needs its event's id or age."""
    return _being_handled.get()


def handle_due_events() -> None:
    while not stopping.is_set():
        handled = [_take_turn(*lane) for lane in _lanes()]
        if not any(handled):
            return


def _lanes() -> list[tuple[int, str]]:
    """Those that have only failed so far go last."""
    due = Event.unscoped.filter(due_at__lte=timezone.now()).values_list("workspace", "subscriber")
    lanes = due.annotate(fewest_tries=Min("tries"), first=Min("pk")).order_by("fewest_tries", "first")
    return [(workspace_id, subscriber) for workspace_id, subscriber, *_ in lanes]


def _take_turn(workspace_id: int, subscriber: str) -> int:
    handled, ends = 0, time.monotonic() + SECONDS_PER_TURN
    while handled < EVENTS_PER_TURN and _handle_next(workspace_id, subscriber):
        handled += 1
        if time.monotonic() > ends:
            break
    return handled


@transaction.atomic
def _handle_next(workspace_id: int, subscriber: str) -> bool:
    seats = range(-WORKERS_PER_SUBSCRIBER, 0)
    if not _try_lock(subscriber, workspace_id) or not any(_try_lock(subscriber, seat) for seat in seats):
        return False
    lane = Event.unscoped.filter(workspace=workspace_id, subscriber=subscriber, due_at__lte=timezone.now())
    event = lane.select_related("workspace").order_by("due_at", "pk").first()
    if event is None:
        return False
    with in_workspace(event.workspace):
        token = _being_handled.set(event)
        try:
            with transaction.atomic():
                import_string(event.subscriber)(**event.payload)
        except Exception:
            logger.exception("%s failed, and will be tried again.", event)
            wait = timedelta(seconds=min(2 ** (event.tries + 1), 3600))
            # Saving it would bring back an event that was deleted meanwhile, such as the timer of a changed rule.
            Event.objects.filter(pk=event.pk).update(tries=event.tries + 1, due_at=timezone.now() + wait)
        else:
            event.delete()
        finally:
            _being_handled.reset(token)
    return True


def _try_lock(subscriber: str, number: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(hashtext(%s), %s::int)", [subscriber, number])
        return bool(cursor.fetchone()[0])
