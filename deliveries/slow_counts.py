"""Figures that no tally holds, such as how many different people. Over many messages, the last answer is kept."""

import hashlib
import json
import pkgutil
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, TypeVar

from celery import signature
from django.contrib import messages
from django.core.cache import cache
from django.db import connection, transaction
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from crm.pages.formats import in_full
from crm.wakeups import wake
from crm.workspaces.access import WorkspaceRequest
from crm.workspaces.tenancy import current_workspace

Answer = TypeVar("Answer")

# So few rows are quick to read on every visit.
COUNTED_LIVE = 10_000
_KEPT_FOR = timedelta(days=1)
# Only a page can say how old an answer is, so nothing else is given one that is older than this.
RECENT = timedelta(minutes=10)
_FRESH_FOR = timedelta(minutes=1)
# However often a page is visited, recounting takes at most this share of a core.
_SHARE_OF_A_CORE = 0.05


@dataclass
class _Visit:
    request: WorkspaceRequest
    can_wait: bool
    has_been_told: bool = False


class _NotCountedYet(Exception):
    pass


_visit: ContextVar[_Visit | None] = ContextVar("visit", default=None)


def remembered(counter: Callable[..., Answer], *arguments: Any, rows: int, good_for: timedelta = _KEPT_FOR) -> Answer:
    """`counter(*arguments)`, which reads about so many rows. Arguments are JSON, and answers name no person."""
    if rows <= COUNTED_LIVE:
        return counter(*arguments)
    name, visit, now = f"{counter.__module__}:{counter.__name__}", _visit.get(), timezone.now()
    kept = cache.get(_key(name, arguments))
    is_usable = kept and now - kept["at"] < (good_for if visit else min(good_for, RECENT))
    if not is_usable and not (visit and visit.can_wait):
        return _count(name, arguments)
    if not is_usable or now >= kept["fresh_until"]:
        wake(signature("deliveries.tasks.count_slowly"), current_workspace().pk, name, arguments)
    if not is_usable:
        raise _NotCountedYet
    if visit:
        _tell(visit, kept["at"])
    return kept["answer"]


def count_again(name: str, arguments: list[Any]) -> None:
    """A workspace has one count going at a time. Whatever is passed over is asked for again by its page."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(hashtext('slow count'), %s::int)", [current_workspace().pk])
        kept = cache.get(_key(name, arguments))
        if cursor.fetchone()[0] and (not kept or timezone.now() >= kept["fresh_until"]):
            _count(name, arguments)


def shows_slow_counts(*, can_wait: bool = True) -> Callable[[Callable[..., Any]], Callable[..., HttpResponseBase]]:
    """The page says how old its figures are. If it `can_wait`, a worker makes the first count while it says so."""

    def decorate(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def showing(request: WorkspaceRequest, **arguments: Any) -> HttpResponseBase:
            is_fragment = "HX-Request" in request.headers
            token = _visit.set(_Visit(request, can_wait and request.method == "GET", has_been_told=is_fragment))
            is_waiting = "Awaits-Count" in request.headers
            try:
                response = view(request, **arguments)
                return HttpResponse(headers={"HX-Refresh": "true"}) if is_waiting else response
            except _NotCountedYet:
                return render(request, f"deliveries/counting{'_fragment' if is_fragment else ''}.html")
            finally:
                _visit.reset(token)

        return showing

    return decorate


def _tell(visit: _Visit, counted_at: datetime) -> None:
    if not visit.has_been_told and timezone.now() - counted_at >= _FRESH_FOR:
        visit.has_been_told = True
        words = f"Some figures here take a while to count, and are as of {in_full(counted_at)}."
        messages.info(visit.request, f"{words} Come back in a few minutes for newer ones.")


def _count(name: str, arguments: Any) -> Any:
    at, began = timezone.now(), time.monotonic()
    answer = pkgutil.resolve_name(name)(*arguments)
    rest = timedelta(seconds=(time.monotonic() - began) / _SHARE_OF_A_CORE)
    kept = {"answer": answer, "at": at, "fresh_until": at + min(max(_FRESH_FOR, rest), RECENT)}
    cache.set(_key(name, arguments), kept, _KEPT_FOR.total_seconds())
    return answer


def _key(name: str, arguments: Any) -> str:
    question = hashlib.sha256(json.dumps([name, arguments], sort_keys=True).encode()).hexdigest()
    return f"slow-count:{current_workspace().pk}:{question}"
