"""REST: `orders/`."""

from typing import Any

import django_filters as filters
from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from contacts import identity
from contacts.models import MAX_NAME_LENGTH
from contacts.orders.models import MAX_LINK_LENGTH, MAX_TEXT_LENGTH, MONEY_DIGITS, MONEY_PLACES, Order, OrderLine
from contacts.orders.recording import Line, record_order
from crm.api.fields import TimeField, validated
from crm.api.filters import TimeFilter
from crm.api.views import WorkspaceViewSet

MAX_LINES = 500

_OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
_TEXT: dict[str, Any] = {"max_length": MAX_TEXT_LENGTH, "allow_blank": True, **_OPTIONAL}
_MONEY: dict[str, Any] = {"max_digits": MONEY_DIGITS, "decimal_places": MONEY_PLACES, "min_value": 0, **_OPTIONAL}


class MoneyField(serializers.DecimalField):
    def to_internal_value(self, data: Any) -> Any:
        # A sum of floats arrives as 59.970000000000006.
        return super().to_internal_value(round(data, MONEY_PLACES) if isinstance(data, float) else data)


class OrderLineSerializer(serializers.Serializer):
    product = serializers.CharField(max_length=MAX_TEXT_LENGTH)
    category = serializers.CharField(**_TEXT)
    sku = serializers.CharField(**_TEXT)
    quantity = serializers.IntegerField(min_value=0, max_value=10**9, **_OPTIONAL)
    price = MoneyField(help_text="Of one.", **_MONEY)


class OrderSerializer(serializers.Serializer):
    id = serializers.CharField(read_only=True)
    external_id = serializers.CharField(max_length=MAX_TEXT_LENGTH, help_text="Your own id for the order.")
    contact = serializers.CharField(source="contact_id", read_only=True)
    phone = serializers.CharField(max_length=200, help_text="Needed for a new order.", **_OPTIONAL)
    name = serializers.CharField(
        max_length=MAX_NAME_LENGTH, allow_blank=True, write_only=True, help_text="The buyer's.", **_OPTIONAL
    )
    number = serializers.CharField(help_text="What the customer calls it.", **_TEXT)
    placed_at = TimeField(help_text="Now, if a new order leaves it out.", **_OPTIONAL)
    total = MoneyField(help_text="Needed for a new order.", **_MONEY)
    currency = serializers.RegexField(
        "^[A-Za-z]{3}$",
        error_messages={"invalid": "Give the three-letter code, such as INR."},
        help_text="Needed for a new order.",
        **_OPTIONAL,
    )
    cancelled = serializers.BooleanField(**_OPTIONAL)
    city = serializers.CharField(**_TEXT)
    cash_on_delivery = serializers.BooleanField(help_text="It is still to be paid for, at the door.", **_OPTIONAL)
    status_link = serializers.RegexField(
        r"^https?://\S+$",
        max_length=MAX_LINK_LENGTH,
        allow_blank=True,
        error_messages={"invalid": "Give a link that starts with https://."},
        help_text="Your page about the order.",
        **_OPTIONAL,
    )
    lines = serializers.ListSerializer(child=OrderLineSerializer(), max_length=MAX_LINES, **_OPTIONAL)
    changed_at = serializers.DateTimeField(read_only=True)
    is_backfill = serializers.BooleanField(
        write_only=True, help_text="True when you load past orders, so that they start no rule.", **_OPTIONAL
    )

    def to_representation(self, instance: Order) -> dict[str, Any]:
        return super().to_representation(instance) | {"phone": instance.contact.phone or None}


class OrderFilter(filters.FilterSet):
    external_id = filters.CharFilter()
    changed_since = TimeFilter(field_name="changed_at", lookup_expr="gte", label="Changed since")
    phone = filters.CharFilter(method="by_phone", strip=False)

    def by_phone(self, orders: QuerySet[Order], name: str, value: str) -> QuerySet[Order]:
        contact = identity.find_typed(value)
        return orders.filter(contact=contact) if contact else orders.none()


class OrderViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Order.unscoped.none()
    serializer_class = OrderSerializer
    filterset_class = OrderFilter

    def get_queryset(self) -> QuerySet[Order]:
        lines = Prefetch("lines", OrderLine.objects.order_by("pk"))
        return Order.objects.select_related("contact").prefetch_related(lines)

    @extend_schema(responses={200: OrderSerializer, 201: OrderSerializer})
    def create(self, request: Request) -> Response:
        """Add or update by `external_id`. What is left out stays; `lines` replaces the earlier ones."""
        values = _without_nulls(validated(OrderSerializer, request.data))
        if "lines" in values:
            values["lines"] = [Line(**_without_nulls(line)) for line in values["lines"]]
        order, created = record_order(**values)
        return Response(OrderSerializer(self.get_queryset().get(pk=order.pk)).data, status=201 if created else 200)


def _without_nulls(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
