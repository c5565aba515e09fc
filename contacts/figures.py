"""Figures that take a reading of every contact. A large workspace sees the last count, while a worker counts again."""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

from contacts.bulk.models import UNFINISHED, BulkJob
from contacts.importing.models import Import
from contacts.models import Contact
from crm.counting import room_to_count
from crm.wakeups import wake
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace

T = TypeVar("T")

# Up to this many contacts, every figure is counted afresh.
LARGE_FROM = 50_000
OLDEST_FOR_THE_API = timedelta(minutes=10)
_KEPT_FOR = timedelta(days=7)
# A count rests for this many times as long as it took, so that watching a page cannot keep the database busy.
_REST_PER_SECOND, _SHORTEST_REST = 20, 10
_LONGEST_RECOUNT_SECONDS = 120

_recounting = threading.Lock()


@dataclass(frozen=True)
class Counted(Generic[T]):
    value: T
    at: datetime
    # Else it has just been counted.
    was_kept: bool = False
    is_being_renewed: bool = False


class NotCountedYet(Exception):
    """A worker has been asked for the count."""


class Figures(Generic[T]):
    """Decorates a module's function that counts. Its arguments must be JSON, and its result plain data."""

    def __init__(self, count: Callable[..., T]) -> None:
        self._count, self._name = count, f"{count.__module__}:{count.__name__}"

    def latest(self, *args: Any) -> Counted[T]:
        """However old, for a page that says when it was counted."""
        return self._read(args, None)

    def awaited(self, *args: Any) -> Counted[T]:
        """The latest, of a count that takes many seconds. A worker makes even the first: see `awaits_counts`."""
        if not is_large():
            return self.latest(*args)
        if kept := self._kept(args, None):
            return kept
        self._ask_a_worker(args)
        raise NotCountedYet

    def recent(self, *args: Any, within: timedelta = OLDEST_FOR_THE_API) -> Counted[T]:
        """Waits for a new count if the last is older than this, or than an import or a bulk change."""
        return self._read(args, within)

    def recount(self, *args: Any) -> Counted[T]:
        at, began = timezone.now(), time.perf_counter()
        with room_to_count():
            value = self._count(*args)
        rest = max(_SHORTEST_REST, _REST_PER_SECOND * (time.perf_counter() - began))
        cache.set(self.key(args), (value, at, at + timedelta(seconds=rest)), _KEPT_FOR.total_seconds())
        return Counted(value, at)

    def key(self, args: Any) -> str:
        digest = hashlib.sha256(json.dumps([self._name, args], sort_keys=True).encode()).hexdigest()
        return f"figures:{current_workspace().pk}:{digest}"

    def _read(self, args: tuple[Any, ...], within: timedelta | None) -> Counted[T]:
        if not is_large():
            return Counted(self._count(*args), timezone.now())
        return self._kept(args, within) or self.recount(*args)

    def _kept(self, args: tuple[Any, ...], within: timedelta | None, *, minds_bulk: bool = True) -> Counted[T] | None:
        """The last count, if it will do. A worker is asked to renew one that has rested."""
        if (kept := cache.get(self.key(args))) is None:
            return None
        value, at, rests_until = kept
        now, counted = timezone.now(), Counted(value, at, was_kept=True)
        is_overtaken = minds_bulk and _changed_in_bulk_since(at)
        if within is not None and (is_overtaken or now - at > within):
            return None
        if now < rests_until and not is_overtaken:
            return counted
        self._ask_a_worker(args)
        return replace(counted, is_being_renewed=True)

    def _ask_a_worker(self, args: tuple[Any, ...]) -> None:
        if cache.add(f"{self.key(args)}:asked", True, _LONGEST_RECOUNT_SECONDS):
            wake(renew_figures, current_workspace().pk, self._name, args)


def is_large() -> bool:
    return Contact.objects.order_by()[LARGE_FROM:].exists()


@shared_task
def renew_figures(workspace_id: int, name: str, args: list[Any]) -> None:
    """One at a time, so as to leave the worker free. A page that is still open asks again."""
    figures = resolve_name(name)
    for workspace in Workspace.objects.filter(pk=workspace_id):
        with in_workspace(workspace):
            if _recounting.acquire(blocking=False):
                try:
                    figures.recount(*args)
                finally:
                    _recounting.release()
            cache.delete(f"{figures.key(args)}:asked")


def _changed_in_bulk_since(at: datetime) -> bool:
    jobs = BulkJob.objects.filter(stepped_at__gt=at).exclude(stage__in=UNFINISHED)
    return jobs.values("pk").union(Import.objects.filter(finished_at__gt=at).values("pk")).exists()
