"""What a report counts. A figure and the rows behind it come from the same condition."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum
from django.db.models.expressions import Expression

from campaigns.reports import charges
from campaigns.reports.attribution import credited
from campaigns.reports.charges import Cost
from campaigns.reports.money import Money
from deliveries.models import Delivery
from deliveries.outcomes import Outcome, with_outcome


class Counted(NamedTuple):
    label: str
    condition: Q
    # The column that says when it happened.
    time: str = "created_at"


def _happened(label: str, time: str) -> Counted:
    return Counted(label, Q(**{f"{time}__isnull": False}), time)


COUNTS = {
    "messages": Counted("Messages", Q()),
    "sent": _happened("Sent", "attempted_at"),
    "delivered": _happened("Delivered", "delivered_at"),
    "read": _happened("Read", "read_at"),
    "replied": _happened("Replied", "replied_at"),
    "tapped": _happened("Tapped a button", "tapped_at"),
    "clicked": _happened("Clicked a link", "clicked_at"),
    "opted_out": _happened("Opted out", "opted_out_at"),
    "marketing_sent": Counted("Marketing sent", Q(attempted_at__isnull=False, is_marketing=True)),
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


def condition_of(figure: str) -> Q:
    if figure == "spared":
        return charges.spared()
    return {"charged": charges.CHARGED, "orders": charges.DELIVERED}.get(figure) or COUNTS[figure].condition


def figures_by(deliveries: QuerySet[Delivery], key: Expression | F, window: int) -> dict[Any, Figures]:
    """For each value of `key`, in a fixed number of queries. `window` is the days in which an order counts."""
    figures: dict[Any, Figures] = defaultdict(Figures)
    counters = {f"count_{name}": Count("pk", filter=counted.condition or None) for name, counted in COUNTS.items()}
    for group, *counts in deliveries.order_by().annotate(group=key).values_list("group").annotate(**counters):
        figures[group].counts.update(dict(zip(COUNTS, counts, strict=True)))
    for group, cost in charges.cost_by(deliveries, key).items():
        figures[group].cost, figures[group].counts["charged"] = cost, cost.messages
    for group, saved in charges.saved_by(deliveries, key).items():
        figures[group].saved, figures[group].counts["spared"] = saved.money, saved.messages
    sales = credited(deliveries, window).order_by().annotate(group=key).values_list("group", "currency")
    for group, currency, orders, total in sales.annotate(Count("order"), Sum("total")):
        figures[group].counts["orders"] += orders
        figures[group].revenue += Money.of(total, currency)
    return figures
