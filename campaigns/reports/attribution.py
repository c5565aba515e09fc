"""Which message an order is credited to. It has one at most, so revenue adds up across reports."""

from datetime import timedelta
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery

from contacts.orders.models import Order
from deliveries.models import Delivery

USUAL_WINDOW, LONGEST_WINDOW = 7, 90


def credited(deliveries: QuerySet[Delivery], days: int) -> QuerySet[Any]:
    """A row for each order: the last marketing that reached its buyer in the window, else the last of any batch."""
    window = timedelta(days=days)
    rivals = Delivery.objects.filter(
        contact=OuterRef("contact"),
        batch__isnull=False,
        delivered_at__lte=OuterRef("placed_at"),
        delivered_at__gte=OuterRef("placed_at") - window,
    )
    with_orders = deliveries.annotate(
        order=F("contact__orders__pk"),
        placed_at=F("contact__orders__placed_at"),
        total=F("contact__orders__total"),
        currency=F("contact__orders__currency"),
        is_cancelled=F("contact__orders__cancelled"),
    )
    return with_orders.filter(
        is_cancelled=False,
        placed_at__gte=F("delivered_at"),
        placed_at__lte=F("delivered_at") + window,
        pk=Subquery(rivals.order_by("-is_marketing", "-delivered_at", "-pk").values("pk")[:1]),
    )


def orders_after(deliveries: QuerySet[Delivery], days: int) -> QuerySet[Order]:
    return Order.objects.filter(pk__in=credited(deliveries, days).values("order"))
