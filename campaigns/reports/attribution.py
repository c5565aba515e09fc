"""Which message an order is credited to. It has one at most, so revenue adds up across reports."""

from django.db.models import BigIntegerField, BooleanField, QuerySet, TextField, Value
from django.db.models.functions import Cast, TruncDate

from campaigns.reports.models import Credit
from contacts.orders.models import Order
from deliveries.models import Status

USUAL_WINDOW, LONGEST_WINDOW = 7, 90


def credits_within(days: int) -> QuerySet[Credit]:
    """With as many of a tally's names as the dimensions read."""
    credits = Credit.objects.filter(shortest_window__lte=days, longest_window__gte=days, superseded=False)
    return credits.alias(
        day=TruncDate("attempted_at"),
        was_sent=Value(True, BooleanField()),
        status=Value(Status.DELIVERED.value, TextField()),
        error_code=Cast(Value(None), BigIntegerField()),
        reason_code=Cast(Value(None), TextField()),
    )


def orders_of(credits: QuerySet[Credit]) -> QuerySet[Order]:
    return Order.objects.filter(pk__in=credits.values("order"))
