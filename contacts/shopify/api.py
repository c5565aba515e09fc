"""REST: `shopify/`."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.importing.imports import refuse_oversized
from contacts.shopify import connecting, overview, privacy
from contacts.shopify.connecting import MAX_CASH_NAMES, MAX_SECRET_LENGTH, MAX_SETTING_LENGTH
from contacts.shopify.history.loading import ROWS_NAMED, upload_export
from contacts.shopify.models import DataRequest, Export, Store, Webhook
from crm.api.fields import WithoutNulls, validated
from crm.api.views import WorkspaceViewSet
from crm.workspaces import scopes
from crm.workspaces.models import ApiKey

_SECRET: dict[str, Any] = {"max_length": MAX_SECRET_LENGTH, "required": False, "write_only": True}


class ShopifyEventSerializer(serializers.Serializer):
    id = serializers.CharField()
    topic = serializers.CharField()
    received_at = serializers.DateTimeField()
    outcome = serializers.CharField(help_text="waiting, applied or skipped.")
    note = serializers.CharField(help_text="Why it was skipped.")


class ShopifyShopSerializer(WithoutNulls):
    id = serializers.CharField(read_only=True)
    domain = serializers.CharField(max_length=200, help_text="It ends in .myshopify.com.")
    signing_secret = serializers.CharField(help_text="For webhooks made in the shop's admin.", **_SECRET)
    app_secret = serializers.CharField(help_text="The client secret, for an app's webhooks.", **_SECRET)
    has_signing_secret = serializers.BooleanField(read_only=True)
    has_app_secret = serializers.BooleanField(read_only=True)
    opt_in_attribute = serializers.CharField(
        max_length=MAX_SETTING_LENGTH, required=False, allow_blank=True, help_text="Set by your WhatsApp tick box."
    )
    cash_on_delivery_names = serializers.ListField(
        child=serializers.CharField(max_length=MAX_SETTING_LENGTH), max_length=MAX_CASH_NAMES, required=False
    )
    webhook_url = serializers.SerializerMethodField(help_text="Where Shopify must send every topic, as JSON.")
    connected_at = serializers.DateTimeField(read_only=True)
    last_event = serializers.SerializerMethodField()
    refused_at = serializers.DateTimeField(read_only=True, allow_null=True, help_text="The last webhook turned away.")
    refusal = serializers.CharField(read_only=True, help_text="Why it was.")

    def get_webhook_url(self, store: Store) -> str:
        return connecting.webhook_url(store, self.context["request"])

    @extend_schema_field(ShopifyEventSerializer(allow_null=True))
    def get_last_event(self, store: Store) -> object:
        last = overview.newest_webhooks(store).first()
        return last and ShopifyEventSerializer(last).data


class StoreViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Store.unscoped.none()
    serializer_class = ShopifyShopSerializer

    def get_queryset(self) -> QuerySet[Store]:
        return Store.objects.all()

    @extend_schema(responses={201: ShopifyShopSerializer})
    def create(self, request: Request) -> Response:
        """Connect the workspace's one shop."""
        return Response(self._save(Store(), partial=False), status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """What is left out stays."""
        return Response(self._save(self.get_object(), partial=True))

    def destroy(self, request: Request, pk: str) -> Response:
        """Disconnect it. Contacts and orders stay."""
        connecting.disconnect(self.get_object(), self.actor)
        return Response(status=204)

    def _save(self, store: Store, *, partial: bool) -> Any:
        given = self.get_serializer(data=self.request.data, partial=partial)
        given.is_valid(raise_exception=True)
        if given.validated_data.keys() & {"signing_secret", "app_secret"}:
            _also_need(self.key, "contacts:write", "Whoever knows the secret can opt people in and erase them")
        return self.get_serializer(connecting.save_store(store, self.actor, **given.validated_data)).data


class WebhookViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    """The last 30 days' webhooks from Shopify."""

    queryset = Webhook.unscoped.none()
    serializer_class = ShopifyEventSerializer
    filterset_fields = ["topic"]

    def get_queryset(self) -> QuerySet[Webhook]:
        return Webhook.objects.defer("body")


class ShopifyUploadSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)


class ShopifySkipSerializer(serializers.Serializer):
    message = serializers.CharField()
    count = serializers.IntegerField()
    rows = serializers.ListField(child=serializers.IntegerField(), help_text=f"The first {ROWS_NAMED}.")


class ShopifyExportSerializer(serializers.Serializer):
    id = serializers.CharField()
    file_name = serializers.CharField()
    status = serializers.CharField(source="stage", help_text="reading, loading, done or failed.")
    error = serializers.CharField()
    holds = serializers.CharField(help_text="customers, orders or products; empty until it has been read.")
    total = serializers.IntegerField()
    loaded = serializers.IntegerField()
    skipped = serializers.IntegerField()
    reasons = ShopifySkipSerializer(many=True)
    created_at = serializers.DateTimeField()


class ExportViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Export.unscoped.none()
    serializer_class = ShopifyExportSerializer
    parser_classes = [MultiPartParser]

    def refuse_oversized(self, length: int) -> None:
        refuse_oversized(length)

    def get_queryset(self) -> QuerySet[Export]:
        return Export.objects.all()

    @extend_schema(request=ShopifyUploadSerializer, responses={201: ShopifyExportSerializer})
    def create(self, request: Request) -> Response:
        """Load Shopify's export of customers, orders or products, in the background."""
        file = validated(ShopifyUploadSerializer, request.data)["file"]
        return Response(ShopifyExportSerializer(upload_export(file, file.name, self.actor)).data, status=201)


class ShopifyDataRequestSerializer(serializers.Serializer):
    id = serializers.CharField()
    shopify_customer_id = serializers.CharField()
    received_at = serializers.DateTimeField()
    downloaded_at = serializers.DateTimeField(allow_null=True)


class ShopifyCustomerDataSerializer(serializers.Serializer):
    shopify_customer_id = serializers.CharField()
    contacts = serializers.ListField(
        child=serializers.DictField(), help_text="Each with its consent, notes, orders, checkouts and messages."
    )


class DataRequestViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = DataRequest.unscoped.none()
    serializer_class = ShopifyDataRequestSerializer

    def get_queryset(self) -> QuerySet[DataRequest]:
        return DataRequest.objects.all()

    @extend_schema(responses=ShopifyCustomerDataSerializer)
    @action(detail=True)
    def data(self, request: Request, pk: str) -> Response:
        """Everything held about the customer. The key must also read contacts and messages."""
        asked = self.get_object()
        for scope in ("contacts:read", "messages:read"):
            _also_need(self.key, scope, "This holds a person's details and messages")
        return Response(privacy.answer_data_request(asked, self.actor))


def _also_need(key: ApiKey, scope: str, why: str) -> None:
    if not scopes.allows(key.scopes, scope):
        raise PermissionDenied(f"{why}, so the key also needs the scope “{scope}”.", "missing_scope")
