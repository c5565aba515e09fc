"""The REST routes for channels."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from crm.whatsapp import connecting, disconnecting, holds, subscription, syncing, volume
from crm.whatsapp.models import Channel

_USUAL_VOLUME = "What an established number has sent on a usual day elsewhere. Warm-up starts from it."


class ConnectionSerializer(serializers.Serializer):
    phone_number_id = serializers.CharField()
    waba_id = serializers.CharField()
    access_token = serializers.CharField(write_only=True)
    app_secret = serializers.CharField(write_only=True)
    app_id = serializers.CharField(required=False, allow_blank=True, allow_null=True)
    usual_daily_volume = serializers.IntegerField(required=False, allow_null=True, help_text=_USUAL_VOLUME)


class VolumeSerializer(serializers.Serializer):
    usual_daily_volume = serializers.IntegerField(help_text=_USUAL_VOLUME)


class CredentialsSerializer(serializers.Serializer):
    access_token = serializers.CharField(write_only=True, required=False)
    app_secret = serializers.CharField(write_only=True, required=False)
    app_id = serializers.CharField(required=False)


class PinSerializer(serializers.Serializer):
    pin = serializers.CharField(write_only=True)


class ChannelSerializer(serializers.ModelSerializer):
    id = serializers.CharField()
    waba_id = serializers.CharField(source="account.waba_id")
    status = serializers.CharField(source="meta_status")
    messaging_limit = serializers.IntegerField(source="account.portfolio.messaging_limit", allow_null=True)
    health_status = serializers.DictField(source="health")
    hold_code = serializers.IntegerField(source="hold_code_from_meta", allow_null=True)
    webhook_url = serializers.SerializerMethodField()
    warnings = serializers.SerializerMethodField()

    class Meta:
        model = Channel
        fields = (
            *("id", "phone_number_id", "waba_id", "app_id", "is_sandbox", "display_name", "display_phone_number"),
            *("status", "quality_rating", "messaging_limit", "health_status", "checked_at", "sending", "hold_code"),
            *("webhook_url", "verify_token", "subscribed_at", "last_webhook_at", "warnings"),
            *("hold_notice", "usual_daily_volume", "disconnected_at"),
        )

    def get_webhook_url(self, channel: Channel) -> str:
        return subscription.webhook_url(channel)

    def get_warnings(self, channel: Channel) -> list[str]:
        return list(channel.warnings.values())


class ChannelViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Channel.unscoped.none()
    serializer_class = ChannelSerializer

    def get_queryset(self) -> QuerySet[Channel]:
        return Channel.objects.select_related("account__portfolio")

    @extend_schema(request=ConnectionSerializer, responses={201: ChannelSerializer})
    def create(self, request: Request) -> Response:
        """Connect a Cloud API number. What Meta refuses, apart from the number and its templates, is in `warnings`."""
        channel = connecting.connect_channel(self.actor, **_given(ConnectionSerializer, request))
        return self._answer(channel, status=201)

    @extend_schema(request=VolumeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """State the number's usual daily volume."""
        channel = self.get_object()
        volume.state_usual_volume(channel, _given(VolumeSerializer, request)["usual_daily_volume"], self.actor)
        return self._answer(channel)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def sync(self, request: Request, pk: str) -> Response:
        """Read the number and its templates from Meta again."""
        syncing.sync_channel(channel := self.get_object(), self.actor)
        return self._answer(channel)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Lift a hold. After 131048 the number is `recovering`."""
        holds.resume_channel(channel := self.get_object(), self.actor)
        return self._answer(channel)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="end-recovery")
    def end_recovery(self, request: Request, pk: str) -> Response:
        """Let a recovering number send as usual. Campaigns that its hold kept back become paused."""
        holds.end_recovery(channel := self.get_object(), self.actor)
        return self._answer(channel)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def subscribe(self, request: Request, pk: str) -> Response:
        """Ask Meta again to send this number's webhooks here. What it refuses is in `warnings`."""
        subscription.subscribe_channel(channel := self.get_object(), self.actor)
        return self._answer(channel)

    @extend_schema(request=PinSerializer)
    @action(detail=True, methods=["post"])
    def register(self, request: Request, pk: str) -> Response:
        """Register the number with its six-digit PIN. Meta allows ten tries in 72 hours."""
        channel = self.get_object()
        connecting.register_channel(channel, _given(PinSerializer, request)["pin"], self.actor)
        return self._answer(channel)

    @extend_schema(request=CredentialsSerializer)
    @action(detail=True, methods=["post"])
    def credentials(self, request: Request, pk: str) -> Response:
        """Replace the token or the app secret. A working token lifts a hold that the old one caused."""
        channel = self.get_object()
        connecting.replace_credentials(channel, self.actor, **_given(CredentialsSerializer, request))
        return self._answer(channel)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def disconnect(self, request: Request, pk: str) -> Response:
        """Forget its token and secret, and hold it. Its history stays, and connecting it again gives the same id."""
        disconnecting.disconnect_channel(channel := self.get_object(), self.actor)
        return self._answer(channel)

    def _answer(self, channel: Channel, status: int = 200) -> Response:
        return Response(ChannelSerializer(self.get_queryset().get(pk=channel.pk)).data, status=status)


def _given(shape: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    return {name: value for name, value in validated(shape, request.data).items() if value is not None}
