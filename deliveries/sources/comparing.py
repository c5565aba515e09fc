"""Lists side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db import connection
from django.db.models import BooleanField, Count, ExpressionWrapper

from contacts.models import Source, SourceMember
from deliveries.sources.people import FIGURES, HAS_AN_OPT_IN, people_sent_to
from deliveries.sources.verdicts import Figures, Verdict, judge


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
    if not chosen:
        return []
    members = SourceMember.objects.filter(source__in=chosen).order_by().values_list("source")
    sizes = {pk: size for pk, *size in members.annotate(Count("pk"), opted_in=Count("pk", filter=HAS_AN_OPT_IN))}
    results = _results(chosen, since, until)
    rows = []
    for source in chosen:
        contacts, opted_in = sizes.get(source.pk, (0, 0))
        figures = Figures(contacts=contacts, opted_in=opted_in, **results.get(source.pk, {}))
        rows.append(SourceRow(source, figures, *judge(figures)))
    return sorted(rows, key=lambda row: (Verdict.values.index(row.verdict), -row.figures.sent))


def _results(sources: list[Source], since: datetime | None, until: datetime | None) -> dict[int, dict[str, int]]:
    flags = {f"is_{name}": ExpressionWrapper(test, BooleanField()) for name, test in FIGURES.items()}
    people, parameters = people_sent_to(sources, since, until).annotate(**flags).query.sql_with_params()
    # The ORM cannot group a grouped query again.
    counts = ", ".join(f"count(*) FILTER (WHERE {flag})" for flag in flags)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT source, {counts} FROM ({people}) AS people GROUP BY source", parameters)
        return {pk: dict(zip(FIGURES, figures, strict=True)) for pk, *figures in cursor.fetchall()}
