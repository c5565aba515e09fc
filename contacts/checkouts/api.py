"""REST: `checkouts/`."""

from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.checkouts.models import Checkout
from contacts.checkouts.recording import record_checkout
from contacts.models import MAX_NAME_LENGTH
from contacts.orders.api import MAX_LINES, MoneyField
from contacts.orders.models import MAX_LINK_LENGTH, MAX_TEXT_LENGTH, MONEY_DIGITS, MONEY_PLACES
from crm.api.fields import TimeField, WithoutNulls, validated
from crm.api.filters import TimeFilter
from crm.api.views import WorkspaceViewSet


class CheckoutSerializer(WithoutNulls):
    id = serializers.CharField(read_only=True)
    external_id = serializers.CharField(max_length=MAX_TEXT_LENGTH, help_text="Your own id for the checkout.")
    contact = serializers.CharField(source="contact_id", read_only=True)
    phone = serializers.CharField(max_length=200, required=False, allow_null=True, help_text="Needed for a new one.")
    name = serializers.CharField(
        max_length=MAX_NAME_LENGTH, required=False, allow_blank=True, write_only=True, help_text="The buyer's."
    )
    link = serializers.RegexField(
        r"^https?://\S+$",
        max_length=MAX_LINK_LENGTH,
        required=False,
        allow_blank=True,
        error_messages={"invalid": "Give a link that starts with https://."},
        help_text="Takes them back to their cart.",
    )
    total = MoneyField(MONEY_DIGITS, MONEY_PLACES, min_value=0, required=False, allow_null=True)
    currency = serializers.RegexField(
        "^[A-Za-z]{3}$",
        required=False,
        allow_blank=True,
        error_messages={"invalid": "Give the three-letter code, such as INR."},
    )
    products = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TEXT_LENGTH), max_length=MAX_LINES, required=False
    )
    active_at = TimeField(required=False, help_text="When they last did anything in it. Now, if left out.")
    completed = serializers.BooleanField(required=False)
    changed_at = serializers.DateTimeField(read_only=True)
    is_backfill = serializers.BooleanField(
        required=False, write_only=True, help_text="True when you load past checkouts, so that they start no rule."
    )

    def to_representation(self, instance: Checkout) -> dict[str, Any]:
        return super().to_representation(instance) | {"phone": instance.contact.phone or None}


class CheckoutFilter(filters.FilterSet):
    external_id = filters.CharFilter()
    changed_since = TimeFilter(field_name="changed_at", lookup_expr="gte", label="Changed since")


class CheckoutViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Checkout.unscoped.none()
    serializer_class = CheckoutSerializer
    filterset_class = CheckoutFilter

    def get_queryset(self) -> QuerySet[Checkout]:
        return Checkout.objects.select_related("contact")

    @extend_schema(responses={200: CheckoutSerializer, 201: CheckoutSerializer})
    def create(self, request: Request) -> Response:
        """Add or update by `external_id`. What is left out stays."""
        checkout, created = record_checkout(**validated(CheckoutSerializer, request.data))
        return Response(CheckoutSerializer(checkout).data, status=201 if created else 200)
