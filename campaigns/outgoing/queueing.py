"""Turning news into calls. Only rows are written here: the caller sends them once they are committed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from celery import signature
from django.utils import timezone

from campaigns.outgoing.models import Call, Endpoint, Priority
from crm.wakeups import wake
from crm.workspaces.tenancy import current_workspace


@dataclass(frozen=True)
class News:
    type: str
    at: datetime
    data: dict[str, Any]
    # Whom it is about.
    contact_id: int | None = None
    digest: UUID | None = None
    priority: Priority = Priority.USUAL


def types_wanted() -> set[str]:
    return {each for events in Endpoint.objects.filter(is_on=True).values_list("events", flat=True) for each in events}


def topics_wanted(prefix: str) -> set[str]:
    """Of the types that start with `prefix`, what follows it."""
    return {each.removeprefix(prefix) for each in types_wanted() if each.startswith(prefix)}


def is_wanted(event_type: str) -> bool:
    return event_type in types_wanted()


def tell_subscribers(news: Iterable[News]) -> None:
    """Call under lock_workspace(), taken before the news was read, so that nobody is erased in between."""
    endpoints = list(Endpoint.objects.filter(is_on=True))
    _save([call for each in news for call in _calls(each, [to for to in endpoints if each.type in to.events])])


def tell(endpoint: Endpoint, news: News) -> Call:
    return _save(_calls(news, [endpoint]))[0]


def wake_caller() -> None:
    wake(signature("campaigns.outgoing.tasks.call_endpoints"))


def _calls(news: News, endpoints: list[Endpoint]) -> list[Call]:
    workspace, event_id = current_workspace(), f"evt_{uuid4().hex}"
    timestamp = timezone.localtime(news.at).isoformat()
    body = {"id": event_id, "type": news.type, "timestamp": timestamp, "workspace": workspace.slug, "data": news.data}
    same = {"event_id": event_id, "type": news.type, "body": json.dumps(body, separators=(",", ":"))}
    about = {"contact_id": news.contact_id, "digest": news.digest, "priority": news.priority}
    return [Call(workspace=workspace, endpoint=endpoint, **same, **about) for endpoint in endpoints]


def _save(calls: list[Call]) -> list[Call]:
    if calls:
        Call.objects.bulk_create(calls)
        wake_caller()
    return calls
