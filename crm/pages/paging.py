"""Pages of rows, without counting them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

Row = TypeVar("Row", bound=Model)

_POSITIONS = ("after", "before", "page")


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    previous_url: str
    next_url: str

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def is_whole(self) -> bool:
        return not (self.previous_url or self.next_url)


def paginate(request: HttpRequest, rows: QuerySet[Row], size: int = 50) -> Page[Row]:
    """The page that the address asks for. Rows with no order come newest first.

    Rows in order of id are paged by id, which costs the same at any depth; any other order is paged by offset.
    """
    order = tuple(rows.query.order_by) if rows.ordered else ("-pk",)
    if order in [("pk",), ("id",), ("-pk",), ("-id",)]:
        return _by_id(request, rows.order_by(*order), size, falling=order in [("-pk",), ("-id",)])
    number = min(_position(request, "page") or 1, 1_000_000)
    found = list(rows[(number - 1) * size : number * size + 1])
    previous_url = _link(request, "page", number - 1) if number > 1 else ""
    return Page(found[:size], previous_url, _link(request, "page", number + 1) if len(found) > size else "")


def _by_id(request: HttpRequest, rows: QuerySet[Row], size: int, falling: bool) -> Page[Row]:
    later, earlier = ("pk__lt", "pk__gt") if falling else ("pk__gt", "pk__lt")
    after, before = _position(request, "after"), _position(request, "before")
    if before:
        found = list(rows.filter(**{earlier: before}).reverse()[: size + 1])
        if len(found) > size:
            shown = found[:size][::-1]
            return Page(shown, _link(request, "before", shown[0].pk), _link(request, "after", shown[-1].pk))
    found = list(rows.filter(**{later: after})[: size + 1]) if after else []
    previous_url = _link(request, "before", found[0].pk) if found else ""
    found = found or list(rows[: size + 1])
    return Page(found[:size], previous_url, _link(request, "after", found[size - 1].pk) if len(found) > size else "")


def _position(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else 0


def _link(request: HttpRequest, name: str, position: int) -> str:
    query = request.GET.copy()
    for old in _POSITIONS:
        query.pop(old, None)
    query[name] = str(position)
    return f"?{query.urlencode()}"
