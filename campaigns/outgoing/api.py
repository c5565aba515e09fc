"""REST: `webhook-endpoints/` and `webhook-calls/`."""

import json
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.outgoing import endpoints, log, models
from campaigns.outgoing.models import SUBSCRIBABLE, Call, CallState, Endpoint, EventType, Health
from campaigns.outgoing.scopes import areas_of
from crm.api.fields import WithoutNulls, validated
from crm.api.permissions import check_scope
from crm.api.views import WorkspaceViewSet


class WebhookSettingsSerializer(WithoutNulls):
    url = serializers.CharField(max_length=models.MAX_URL_LENGTH, help_text="Such as https://example.com/webhooks.")
    name = serializers.CharField(
        max_length=models.MAX_NAME_LENGTH, required=False, allow_blank=True, help_text="Its host, unless given."
    )
    events = serializers.ListField(
        child=serializers.ChoiceField([each.value for each in SUBSCRIBABLE]),
        required=False,
        max_length=100,
        help_text="All of them, unless given. With none, only rules call it.",
    )
    is_on = serializers.BooleanField(required=False, help_text="While it is off, no event is kept for it.")

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt "events" would otherwise be dropped, and send everything.
        if isinstance(data, dict) and (unknown := data.keys() - WebhookEndpointWithSecretSerializer().fields.keys()):
            raise serializers.ValidationError({min(unknown)[:50]: f"An endpoint takes only {', '.join(self.fields)}."})
        return super().to_internal_value(data)


class WebhookEndpointSerializer(serializers.Serializer):
    id = serializers.CharField()
    url = serializers.CharField()
    name = serializers.CharField()
    events = serializers.ListField(child=serializers.CharField())
    is_on = serializers.BooleanField()
    status = serializers.ChoiceField(Health.choices, help_text="A `stopped` one keeps its events until it is resumed.")
    last_success_at = serializers.DateTimeField(allow_null=True)
    failing_since = serializers.DateTimeField(allow_null=True)
    old_secret_until = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()


class WebhookEndpointWithSecretSerializer(WebhookEndpointSerializer):
    secret = serializers.CharField(help_text="Verifies the signatures. Only this answer holds it.")


class WebhookRotationSerializer(WithoutNulls):
    keep_old = serializers.BooleanField(default=True, help_text="Sign with the old secret too, for 24 hours.")


class WebhookReplayedSerializer(serializers.Serializer):
    replayed = serializers.IntegerField()


class WebhookLogFilterSerializer(serializers.Serializer):
    state = serializers.ChoiceField(CallState.choices, required=False, allow_blank=True)
    type = serializers.ChoiceField(EventType.choices, required=False, allow_blank=True)


class WebhookAttemptSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    milliseconds = serializers.IntegerField()
    status_code = serializers.IntegerField(allow_null=True)
    problem = serializers.CharField(help_text="Empty for a success.")
    text = serializers.CharField(help_text="The start of the answer.")


class WebhookCallSerializer(serializers.Serializer):
    id = serializers.CharField()
    endpoint = serializers.CharField(source="endpoint_id")
    event_id = serializers.CharField(help_text="The `webhook-id` header.")
    type = serializers.ChoiceField(EventType.choices)
    state = serializers.ChoiceField(CallState.choices)
    created_at = serializers.DateTimeField()
    next_try_at = serializers.DateTimeField(allow_null=True)
    attempts = WebhookAttemptSerializer(many=True, help_text="Newest first.")
    body = serializers.SerializerMethodField(help_text="Its `data` is null for a key that may not read such events.")

    def get_body(self, call: Call) -> dict[str, Any]:
        return json.loads(call.body)

    def to_representation(self, instance: Call) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not self.context["view"].may_read(*areas_of([instance.type])):
            shown["body"]["data"] = None
            # An endpoint may quote the event in its answer.
            shown["attempts"] = [attempt | {"text": ""} for attempt in shown["attempts"]]
        return shown


class EndpointViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    """Addresses that are told what happens here, in calls signed to the Standard Webhooks specification."""

    queryset = Endpoint.unscoped.none()
    serializer_class = WebhookEndpointSerializer

    def get_queryset(self) -> QuerySet[Endpoint]:
        return Endpoint.objects.all()

    @extend_schema(request=WebhookSettingsSerializer, responses={201: WebhookEndpointWithSecretSerializer})
    def create(self, request: Request) -> Response:
        """The key must be able to read the events that it asks for."""
        given = validated(WebhookSettingsSerializer, request.data)
        self._check_may_read(given.get("events", SUBSCRIBABLE))
        endpoint = endpoints.create_endpoint(self.actor, **given)
        return Response(WebhookEndpointWithSecretSerializer(endpoint).data, status=201)

    @extend_schema(request=WebhookSettingsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """The key must be able to read the events that it adds. To change `url`, it must be able to read all kinds."""
        endpoint, given = self.get_object(), validated(WebhookSettingsSerializer, request.data, partial=True)
        # Rules call it too, and its log can be sent again to the new address.
        moves = given.get("url", endpoint.url) != endpoint.url
        self._check_may_read(EventType if moves else set(given.get("events", [])) - set(endpoint.events))
        endpoints.change_endpoint(endpoint, self.actor, **given)
        return Response(WebhookEndpointSerializer(endpoint).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """With its log, and whatever waits for it."""
        endpoints.delete_endpoint(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=None, responses={202: WebhookCallSerializer})
    @action(detail=True, methods=["post"])
    def test(self, request: Request, pk: str) -> Response:
        """Send it a `webhook.test`. `webhook-calls/{id}/` has the answer a moment later."""
        call = log.send_test(self.get_object())
        return Response(WebhookCallSerializer(call, context={"view": self}).data, status=202)

    @extend_schema(request=WebhookRotationSerializer, responses=WebhookEndpointWithSecretSerializer)
    @action(detail=True, methods=["post"], url_path="rotate-secret")
    def rotate_secret(self, request: Request, pk: str) -> Response:
        """Give it a new secret."""
        endpoint = self.get_object()
        endpoints.rotate_secret(endpoint, self.actor, **validated(WebhookRotationSerializer, request.data))
        return Response(WebhookEndpointWithSecretSerializer(endpoint).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Send now whatever waits for a failing or stopped endpoint."""
        endpoints.resume(endpoint := self.get_object(), self.actor)
        return Response(WebhookEndpointSerializer(endpoint).data)

    @extend_schema(request=None, responses={202: WebhookReplayedSerializer})
    @action(detail=True, methods=["post"], url_path="replay-failed")
    def replay_failed(self, request: Request, pk: str) -> Response:
        """Send again every call that was given up."""
        return Response({"replayed": log.replay_failed(self.get_object(), self.actor)}, status=202)

    @extend_schema(parameters=[WebhookLogFilterSerializer], responses=WebhookCallSerializer(many=True))
    @action(detail=True)
    def calls(self, request: Request, pk: str) -> Response:
        """Its log, newest first."""
        endpoint, wanted = self.get_object(), validated(WebhookLogFilterSerializer, request.query_params)
        page = self.paginate_queryset(endpoint.calls.filter(**{name: each for name, each in wanted.items() if each}))
        return self.get_paginated_response(WebhookCallSerializer(page, many=True, context={"view": self}).data)

    def _check_may_read(self, types: Iterable[str]) -> None:
        for area in areas_of(types):
            check_scope(self.key, f"{area}:read")


class CallViewSet(mixins.RetrieveModelMixin, WorkspaceViewSet):
    """One event for one webhook endpoint, and each try at sending it."""

    queryset = Call.unscoped.none()
    serializer_class = WebhookCallSerializer

    def get_queryset(self) -> QuerySet[Call]:
        return Call.objects.select_related("endpoint")

    @extend_schema(request=None, responses={202: WebhookCallSerializer})
    @action(detail=True, methods=["post"])
    def replay(self, request: Request, pk: str) -> Response:
        """Send it again now, with the same id and body."""
        log.replay(call := self.get_object(), self.actor)
        return Response(self.get_serializer(call).data, status=202)
