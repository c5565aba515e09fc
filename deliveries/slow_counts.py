"""Figures that no tally holds, such as how many different people. Over many messages, the last answer is kept."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpResponseBase
from django.utils import timezone

from contacts.awaiting import awaits_counts
from contacts.figures import OLDEST_FOR_THE_API, Figures, NotCountedYet
from crm.pages.formats import in_full
from crm.workspaces.access import WorkspaceRequest
from deliveries.tallying import count_of, tallies

Answer = TypeVar("Answer")

# So few rows are quick to read on every visit.
COUNTED_LIVE = 10_000
# Only a page can say how old an answer is, so nothing else is given an older one.
RECENT = OLDEST_FOR_THE_API
_OLDEST_ON_A_PAGE = timedelta(days=1)
_WORTH_SAYING = timedelta(minutes=1)


@dataclass
class _Visit:
    request: WorkspaceRequest
    can_wait: bool
    has_been_told: bool = False


_visit: ContextVar[_Visit | None] = ContextVar("visit", default=None)


class SlowCount(Figures[Answer]):
    """Figures that are slow for the messages that they read, however few contacts there are."""

    def of(self, *args: Any, rows: int, times: int = 1, good_for: timedelta = _OLDEST_ON_A_PAGE) -> Answer:
        """A count reads about `rows` rows, `times` over. In a small workspace, only the first matters."""
        if rows * times <= COUNTED_LIVE or (rows <= COUNTED_LIVE and count_of(tallies()) <= COUNTED_LIVE):
            return self._count(*args)
        visit = _visit.get()
        if kept := self._kept(args, good_for if visit else min(good_for, RECENT), minds_bulk=False):
            if visit:
                _tell(visit, kept.at)
            return kept.value
        if visit and visit.can_wait:
            self._ask_a_worker(args)
            raise NotCountedYet
        return self.recount(*args).value


def shows_slow_counts(*, can_wait: bool = True) -> Callable[[Callable[..., Any]], Callable[..., HttpResponseBase]]:
    """The page says how old its figures are. If it `can_wait`, a worker makes the first count while it says so."""

    def decorate(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def showing(request: WorkspaceRequest, **arguments: Any) -> HttpResponseBase:
            is_fragment = "HX-Request" in request.headers
            token = _visit.set(_Visit(request, can_wait and request.method == "GET", has_been_told=is_fragment))
            try:
                return view(request, **arguments)
            finally:
                _visit.reset(token)

        return awaits_counts(showing)

    return decorate


def _tell(visit: _Visit, counted_at: datetime) -> None:
    if not visit.has_been_told and timezone.now() - counted_at >= _WORTH_SAYING:
        visit.has_been_told = True
        words = f"Some figures here take a while to count, and are as of {in_full(counted_at)}."
        messages.info(visit.request, f"{words} Come back in a few minutes for newer ones.")
