"""Lists side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import BooleanField, Count, ExpressionWrapper
from django.utils import timezone

from contacts import figures
from contacts.models import Source, SourceMember
from deliveries.sources.people import FIGURES, HAS_AN_OPT_IN, people_sent_to
from deliveries.sources.verdicts import Figures, Verdict, judge

# A list's id -> the fields of its `Figures`.
Counts = dict[int, dict[str, int]]


@dataclass(frozen=True)
class SourceRow:
    source: Source
    figures: Figures
    verdict: Verdict
    # Whole sentences, the deciding one first.
    evidence: list[str]


def compare_sources(
    since: datetime | None = None, until: datetime | None = None, sources: Iterable[Source] | None = None
) -> list[SourceRow]:
    """Every list, or those given, by the messages sent in the period. The worst come first, then the most sent to."""
    chosen = list(Source.objects.order_by("name") if sources is None else sources)
    return side_by_side(chosen, _count(chosen, since, until))


@figures.Figures
def over_the_last(days: int | None) -> Counts:
    """Of every list. None is all time."""
    return _count(list(Source.objects.all()), timezone.now() - timedelta(days) if days else None, None)


def side_by_side(sources: Iterable[Source], counts: Counts) -> list[SourceRow]:
    rows = []
    for source in sources:
        theirs = Figures(**counts.get(source.pk, {}))
        rows.append(SourceRow(source, theirs, *judge(theirs)))
    return sorted(rows, key=lambda row: (Verdict.values.index(row.verdict), -row.figures.sent))


def _count(sources: list[Source], since: datetime | None, until: datetime | None) -> Counts:
    if not sources:
        return {}
    counts = _results(sources, since, until)
    members = SourceMember.objects.filter(source__in=sources).order_by().values_list("source")
    for pk, contacts, opted_in in members.annotate(Count("pk"), opted_in=Count("pk", filter=HAS_AN_OPT_IN)):
        counts[pk] = counts.get(pk, {}) | {"contacts": contacts, "opted_in": opted_in}
    return counts


def _results(sources: list[Source], since: datetime | None, until: datetime | None) -> Counts:
    flags = {f"is_{name}": ExpressionWrapper(test, BooleanField()) for name, test in FIGURES.items()}
    people, parameters = people_sent_to(sources, since, until).annotate(**flags).query.sql_with_params()
    # The ORM cannot group a grouped query again.
    counts = ", ".join(f"count(*) FILTER (WHERE {flag})" for flag in flags)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT source, {counts} FROM ({people}) AS people GROUP BY source", parameters)
        return {pk: dict(zip(FIGURES, counted, strict=True)) for pk, *counted in cursor.fetchall()}
