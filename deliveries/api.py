"""REST: `messages/` and `deliveries/`."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api import idempotency
from crm.api.fields import IdField, WithoutNulls
from crm.api.views import AnyAccept, WorkspaceViewSet
from crm.media.models import File
from crm.whatsapp.holds import check_connected
from crm.whatsapp.models import Channel
from deliveries import singles
from deliveries.exporting import export_deliveries
from deliveries.filling import Filling
from deliveries.filters import DeliveryFilter
from deliveries.models import Delivery, Status
from deliveries.outcomes import Outcome, latest_attempts, outcome_of
from deliveries.reasons import current_verdict, ready_to_explain, reason_for

_FIELD_FILLING = {
    "type": "object",
    "required": ["field"],
    "properties": {"field": {"type": "string"}, "fallback": {"type": "string"}},
}
_LINK_FILLING = {
    "type": "object",
    "required": ["link"],
    "properties": {"link": {"type": "string", "description": "An address whose clicks are counted."}},
}


@extend_schema_field({"oneOf": [{"type": "string"}, _FIELD_FILLING, _LINK_FILLING]})
class FillingField(serializers.Field):
    def to_representation(self, value: Filling) -> Filling:
        return value

    def to_internal_value(self, data: Any) -> Filling:
        if isinstance(data, str | int | float) and not isinstance(data, bool):
            return str(data)
        if isinstance(data, dict) and data.keys() == {"link"} and isinstance(data["link"], str):
            return {"link": data["link"].strip()}
        if isinstance(data, dict) and data.keys() <= {"field", "fallback"}:
            field, fallback = data.get("field"), data.get("fallback") or ""
            if isinstance(field, str) and field.strip() and isinstance(fallback, str):
                return {"field": field.strip(), **({"fallback": fallback} if fallback else {})}
        raise serializers.ValidationError(
            'Give a string, {"field": "first_name", "fallback": "there"} or {"link": "https://…"}.'
        )


class DeliverySerializer(serializers.Serializer):
    id = serializers.CharField()
    phone = serializers.CharField(allow_null=True)
    status = serializers.ChoiceField(Status.choices)
    outcome = serializers.ChoiceField(Outcome.choices)
    error_code = serializers.IntegerField(allow_null=True, help_text="Meta's code.")
    meta_message = serializers.CharField(help_text="Meta's own words.")
    reason_code = serializers.CharField(allow_null=True, help_text="Why the gate suppressed it, or makes it wait.")
    reason = serializers.CharField()
    advice = serializers.CharField()
    channel = serializers.CharField(source="channel_id")
    contact = serializers.CharField(source="contact_id", allow_null=True)
    template = serializers.CharField(source="template_id", allow_null=True)
    attempt = serializers.IntegerField()
    wamid = serializers.CharField()
    created_at = serializers.DateTimeField()
    changed_at = serializers.DateTimeField()
    sent_at = serializers.DateTimeField(source="attempted_at", allow_null=True)
    delivered_at = serializers.DateTimeField(allow_null=True)
    read_at = serializers.DateTimeField(allow_null=True)
    clicked_at = serializers.DateTimeField(allow_null=True, help_text="The first click on a tracked link.")

    def to_representation(self, instance: Delivery) -> dict[str, Any]:
        explained = vars(instance) | vars(reason_for(instance, timezone.now()))
        outcome = outcome_of(instance.status, instance.error_code)
        return super().to_representation(explained | {"phone": instance.phone, "outcome": outcome})


class MessageSerializer(WithoutNulls):
    channel = IdField(Channel)
    to = serializers.CharField(max_length=200, help_text="A phone number, or a business-scoped user id.")
    template = serializers.CharField(required=False, help_text="The template's name.")
    language = serializers.CharField(required=False, help_text="Needed when the template has several.")
    variables = serializers.DictField(child=FillingField(), required=False)
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="With a file, its caption.")
    file = IdField(File, required=False, help_text="The id of an image, video, recording or document from files/.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("template" in attrs) == ("text" in attrs or "file" in attrs):
            raise serializers.ValidationError(
                "Give either a template or a text. A file can go with the text, or in its place."
            )
        return attrs


class DryRunSerializer(serializers.Serializer):
    answer = serializers.ChoiceField(["yes", "later", "no"], help_text="`later` would be queued, and wait.")
    until = serializers.DateTimeField(allow_null=True, help_text="When the reason ends, if that is known.")
    reason_code = serializers.CharField(allow_null=True)
    reason = serializers.CharField()
    advice = serializers.CharField()


class MessageViewSet(WorkspaceViewSet):
    serializer_class = MessageSerializer
    keeps_its_own_keys = True

    @extend_schema(responses={202: DeliverySerializer})
    def create(self, request: Request) -> Response:
        """Queue one message. The answer does not wait for Meta."""
        key = request.headers.get(idempotency.HEADER, "")
        return Response(DeliverySerializer(self._queue(request, key)).data, status=202)

    @extend_schema(responses=DryRunSerializer)
    @action(detail=False, methods=["post"], url_path="dry-run", changes_nothing=True)
    def dry_run(self, request: Request) -> Response:
        """May I message this person? The gate's answer for this very message. Nothing is sent or stored."""
        with transaction.atomic():
            delivery = self._queue(request)
            reason = vars(reason_for(delivery, now := timezone.now()))
            verdict = current_verdict(delivery, now) or {}
            transaction.set_rollback(True)
        answer = "no" if delivery.status == Status.SUPPRESSED else "later" if verdict else "yes"
        return Response(DryRunSerializer(reason | {"answer": answer, "until": verdict.get("until")}).data)

    def _queue(self, request: Request, idempotency_key: str = "") -> Delivery:
        message = MessageSerializer(data=request.data)
        message.is_valid(raise_exception=True)
        asked = message.validated_data
        check_connected(asked["channel"], "channel")
        name = asked.get("template")
        return singles.send_message(
            asked["channel"],
            asked["to"],
            template=singles.find_template(asked["channel"], name, asked.get("language", "")) if name else None,
            variables=asked.get("variables"),
            text=asked.get("text", ""),
            file=asked.get("file"),
            idempotency_key=idempotency_key,
        )


class DeliveryViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    """Each message's latest attempt. The id of an earlier attempt leads to the latest too."""

    queryset = Delivery.unscoped.none()
    serializer_class = DeliverySerializer
    filterset_class = DeliveryFilter

    def get_queryset(self) -> QuerySet[Delivery]:
        return ready_to_explain(latest_attempts() if self.action == "list" else Delivery.objects.all())

    def get_object(self) -> Delivery:
        delivery = super().get_object()
        return latest_attempts().get(key=delivery.key) if delivery.superseded else delivery

    @extend_schema(responses={(200, "text/csv"): str}, filters=True)
    @action(detail=False, content_negotiation_class=AnyAccept, pagination_class=None)
    def export(self, request: Request) -> StreamingHttpResponse:
        """All that match the filters, as CSV."""
        return export_deliveries(self.filter_queryset(latest_attempts()), "messages", self.actor)
