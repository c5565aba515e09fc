"""Reading tallies. Deliveries can take on a tally's names, so that one condition gives a figure and its rows."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import reduce
from operator import or_
from typing import Any

from celery import signature
from django.contrib.postgres.expressions import ArraySubquery
from django.db import connection
from django.db.models import (
    BooleanField,
    Case,
    Expression,
    ExpressionWrapper,
    F,
    Func,
    IntegerField,
    Max,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    TextField,
    Value,
    When,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, TruncDate

from crm.wakeups import wake
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace
from deliveries.models import FIRST_RANK_IN_WAVES, UNDELIVERED, Delivery, Happening, Status, Tally

# Tallies, or deliveries that have been through `like_tallies`.
Counts = QuerySet[Any]

QUICK_TO_GATHER = 50_000
# Each is tried on every row that is read.
_MOST_STRETCHES = 10
_RESPONSES = ["read", "replied", "tapped", "clicked", "opted_out"]


def local_date(moment: datetime) -> date:
    return moment.astimezone(current_workspace().zone).date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, current_workspace().zone)


def tallies() -> QuerySet[Tally]:
    """Of every attempt. `meta_message` is an example, as Meta's words may name a person and so are not copied."""
    ends = Delivery.unscoped.filter(pk__in=[OuterRef("lowest_id"), OuterRef("highest_id")])
    # A delivery at either end may since have left the tally, and met another error.
    ends = ends.filter(Q(error_code=OuterRef("error_code")) | Q(error_code=None))
    example = Subquery(ends.order_by("-meta_message").values("meta_message")[:1])
    was_refused = Q(status=Status.FAILED) | Q(status=Status.QUEUED, error_code__isnull=False)
    words = Case(When(was_refused, then=example), default=Value(""), output_field=TextField())
    return Tally.objects.exclude(messages=0).alias(meta_message=Coalesce(words, Value(""), output_field=TextField()))


def latest_tallies() -> QuerySet[Tally]:
    return tallies().filter(superseded=False)


def like_tallies(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    zone = current_workspace().zone
    return deliveries.alias(
        day=TruncDate(Coalesce("attempted_at", "created_at"), tzinfo=zone),
        delivered_on=TruncDate("delivered_at", tzinfo=zone),
        was_sent=_is(Q(attempted_at__isnull=False)),
        in_waves=_is(Q(rank__gte=FIRST_RANK_IN_WAVES)),
        reason_code=KT("verdict__code"),
        first_attempted_at=F("attempted_at"),
        last_attempted_at=F("attempted_at"),
        messages=Value(1),
        **{name: Cast(_is(Q(**{f"{name}_at__isnull": False})), IntegerField()) for name in _RESPONSES},
        **{
            f"price_{part}": Coalesce(KT(f"pricing__{part}"), Value(""), output_field=TextField())
            for part in ("category", "type", "billable")
        },
    )


def total(of: str = "messages", where: Q | None = None) -> Sum:
    return Sum(of, filter=where or None, default=0)


def grouped(counts: Counts, keys: Iterable[str | Expression | F], *figures: Expression) -> list[tuple[Any, ...]]:
    """A row for each combination of the keys: their values, then the figures."""
    by = {f"key_{place}": F(key) if isinstance(key, str) else key for place, key in enumerate(keys)}
    added = {f"figure_{place}": figure for place, figure in enumerate(figures)}
    return list(counts.order_by().values(**by).annotate(**added).values_list(*by, *added))


def count_of(counts: QuerySet[Tally]) -> int:
    return counts.aggregate(found=total())["found"]


def sent_since(moment: datetime, which: Q) -> list[Counts]:
    """Tallies, and the deliveries of any batch that was then in the midst of sending, which they cannot split."""
    day, sent = local_date(moment), tallies().filter(which, was_sent=True)
    bounds = Min("first_attempted_at"), Max("last_attempted_at"), Min("lowest_id"), Max("highest_id")
    whole, split = Q(day__gt=day), Q(pk__in=[])
    for batch, first, last, lowest, highest in grouped(sent.filter(day=day), ["batch"], *bounds):
        if first and first >= moment:
            whole |= Q(day=day, batch=batch)
        elif last and last >= moment:
            split |= Q(batch=batch, pk__range=(lowest, highest))
    rest = Delivery.objects.filter(split, attempted_at__gte=moment, attempted_at__lt=start_of(day + timedelta(days=1)))
    return [sent.filter(whole, day__gte=day), like_tallies(rest).filter(which)]


def within(deliveries: QuerySet[Delivery], counted: QuerySet[Tally]) -> QuerySet[Delivery]:
    """The same rows, given tallies that hold them all. Saying where they lie spares a list from reading the others."""
    found = grouped(counted, ["batch", "template", "status"], Min("lowest_id"), Max("highest_id"))
    found = [row for row in found if row[-1] is not None]
    if not found:
        return deliveries.none()
    batches, _, statuses, lowest, highest = zip(*found, strict=True)
    if set(statuses) <= set(UNDELIVERED):
        deliveries = deliveries.filter(status__in=UNDELIVERED)
    if len(set(batches)) == 1:
        deliveries = deliveries.filter(batch=batches[0])
    deliveries = deliveries.filter(pk__range=(min(lowest), max(highest)))
    if max(highest) - min(lowest) <= QUICK_TO_GATHER:
        return deliveries
    stretches = _joined(zip(lowest, highest, strict=True))
    placed = deliveries.filter(reduce(or_, (Q(pk__range=each) for each in stretches)))
    # A small workspace's messages lie thinly among those of the others.
    if sum(last - first for first, last in stretches) <= QUICK_TO_GATHER or count_of(tallies()) <= QUICK_TO_GATHER:
        return gathered(deliveries, placed)
    return placed if len(stretches) <= _MOST_STRETCHES else deliveries


def gathered(deliveries: QuerySet[Delivery], few: QuerySet[Delivery]) -> QuerySet[Delivery]:
    """Finds the few first. For a page in order of id, PostgreSQL would rather walk the whole table to meet them."""
    ids = ArraySubquery(few.order_by().values("pk"))
    among = Func(F("pk"), ids, template="%(expressions)s)", arg_joiner=" = ANY(", output_field=BooleanField())
    return deliveries.filter(among)


def recount() -> int:
    """Put the workspace's tallies right, and say how many were not. It reads every delivery, but without the lock."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT deliveries_recount(%s)", [current_workspace().pk])
        return cursor.fetchone()[0]


def follow_the_zone() -> None:
    if tallies().exclude(zone=current_workspace().timezone).exists():
        wake(signature("deliveries.tasks.count_days"))


def sweep_tallies() -> None:
    """Count afresh where the zone has changed, and drop the tallies that have fallen to zero."""
    moved = Tally.unscoped.exclude(messages=0).exclude(zone=F("workspace__timezone"))
    for workspace in Workspace.objects.filter(pk__in=moved.values("workspace")):
        with in_workspace(workspace):
            recount()
    empty = Q(messages=0, **dict.fromkeys(_RESPONSES, 0))
    for workspace in Workspace.objects.filter(pk__in=Tally.unscoped.filter(empty).values("workspace")):
        with in_workspace(workspace), lock_workspace():
            Tally.objects.filter(empty).delete()
            Happening.objects.filter(messages=0).delete()


def _joined(ranges: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for first, last in sorted(ranges):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return joined


def _is(condition: Q) -> Expression:
    return ExpressionWrapper(condition, BooleanField())
