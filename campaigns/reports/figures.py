"""What a report counts. A figure and the rows behind it come from the same condition."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.expressions import Expression

from campaigns.reports import charges
from campaigns.reports.charges import Cost
from campaigns.reports.models import Credit
from campaigns.reports.money import Money
from deliveries.outcomes import Outcome, with_outcome
from deliveries.tallying import Counts, grouped, total


class Counted(NamedTuple):
    label: str
    condition: Q
    # The column that says when it happened.
    time: str = "created_at"
    # The tally's column that counts it, among those that meet the condition.
    column: str = "messages"


def _response(label: str, name: str) -> Counted:
    return Counted(label, Q(), f"{name}_at", name)


COUNTS = {
    "messages": Counted("Messages", Q()),
    "sent": Counted("Sent", Q(was_sent=True), "attempted_at"),
    "delivered": Counted("Delivered", charges.DELIVERED, "delivered_at"),
    "read": _response("Read", "read"),
    "replied": _response("Replied", "replied"),
    "tapped": _response("Tapped a button", "tapped"),
    "clicked": _response("Clicked a link", "clicked"),
    "opted_out": _response("Opted out", "opted_out"),
    "marketing_sent": Counted("Marketing sent", Q(was_sent=True, is_marketing=True)),
    **{each.value: Counted(each.label, with_outcome(each)) for each in Outcome if each is not Outcome.RECEIVED},
}
LABELS = {name: counted.label for name, counted in COUNTS.items()} | {
    "charged": "Charged by Meta",
    "spared": "Left out, and so not paid for",
    "orders": "Orders",
}


@dataclass
class Figures:
    # By the names in LABELS.
    counts: Counter[str] = field(default_factory=Counter)
    cost: Cost = field(default_factory=Cost)
    saved: Money = field(default_factory=Money)
    revenue: Money = field(default_factory=Money)

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(
            self.counts + other.counts, self.cost + other.cost, self.saved + other.saved, self.revenue + other.revenue
        )


def condition_of(figure: str, *, of_tallies: bool = False) -> Q:
    """The deliveries that a figure counts, or the tallies that hold them."""
    if figure not in COUNTS:
        return {"spared": charges.spared(), "charged": charges.CHARGED, "orders": charges.DELIVERED}[figure]
    counted = COUNTS[figure]
    if counted.column == "messages":
        return counted.condition
    return Q(**{f"{counted.column}__gt": 0}) if of_tallies else Q(**{f"{counted.time}__isnull": False})


def figures_by(counts: Counts, credits: QuerySet[Credit], key: Expression | F) -> dict[Any, Figures]:
    """For each value of `key`, in a fixed number of queries."""
    figures: dict[Any, Figures] = defaultdict(Figures)
    tariff = charges.Tariff()
    counters = [total(counted.column, counted.condition) for counted in COUNTS.values()]
    for row in grouped(counts, [key, *tariff.keys], *counters, total(where=charges.spared())):
        each, alike, spared = figures[row[0]], row[1 : 1 + len(tariff.keys)], row[-1]
        found = dict(zip(COUNTS, row[1 + len(tariff.keys) : -1], strict=True))
        each.counts.update(found, spared=spared)
        if found["delivered"]:
            each.cost += tariff.cost(alike, found["delivered"])
            each.counts["charged"] = each.cost.messages
        if spared:
            each.saved += tariff.saving(alike, spared).money
    for group, currency, orders, revenue in grouped(credits, [key, "currency"], Count("*"), Sum("total")):
        figures[group].counts["orders"] += orders
        figures[group].revenue += Money.of(revenue, currency)
    return dict(figures)
