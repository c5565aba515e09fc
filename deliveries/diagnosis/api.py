"""REST: `diagnosis/` and `error-codes/`."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import page_of, validated
from crm.api.views import WorkspaceViewSet
from crm.links import absolute_url
from deliveries.diagnosis.codes import search_codes
from deliveries.diagnosis.diagnosing import MOST_DAYS, USUAL_DAYS, diagnose
from deliveries.diagnosis.findings import Link, Scope, Severity


class PeriodSerializer(serializers.Serializer):
    days = serializers.IntegerField(min_value=1, max_value=MOST_DAYS, default=USUAL_DAYS)


@extend_schema_field({"type": "object", "properties": {"label": {"type": "string"}, "url": {"type": "string"}}})
class LinkField(serializers.Field):
    def to_representation(self, value: Link) -> dict[str, str]:
        return {"label": value.label, "url": absolute_url(value.path, self.context["request"])}


class FindingSerializer(serializers.Serializer):
    severity = serializers.ChoiceField([each.value for each in Severity], help_text="`normal` needs no action.")
    scope = serializers.ChoiceField([each.value for each in Scope], help_text="What is at fault.")
    error_code = serializers.IntegerField(allow_null=True, help_text="Meta's code.")
    meta_message = serializers.CharField(help_text="Meta's own words.")
    count = serializers.IntegerField(help_text="The messages concerned: failed, or kept waiting.")
    title = serializers.CharField()
    summary = serializers.CharField()
    advice = serializers.CharField()
    source = serializers.CharField(allow_null=True, help_text="The name of the list responsible.")  # type: ignore[assignment]
    template = serializers.CharField(allow_null=True, help_text="The name of the template responsible.")
    channel = serializers.CharField(source="channel_id", allow_null=True)
    rows = serializers.ListField(child=LinkField(), help_text="Pages that list the messages.")
    fix = LinkField(allow_null=True, help_text="The page on which to put it right.")


@extend_schema_serializer(many=False)
class DiagnosisSerializer(serializers.Serializer):
    days = serializers.IntegerField()
    sent = serializers.IntegerField(help_text="Messages sent in those days, failures included.")
    all_well = serializers.BooleanField(help_text="No finding is worse than `normal`.")
    findings = FindingSerializer(many=True, help_text="Worst first.")


class DiagnosisViewSet(WorkspaceViewSet):
    serializer_class = DiagnosisSerializer
    filter_backends = []
    pagination_class = None

    @extend_schema(parameters=[PeriodSerializer])
    def list(self, request: Request) -> Response:
        """Why messages are failing."""
        period = PeriodSerializer(data=request.query_params)
        period.is_valid(raise_exception=True)
        return Response(self.get_serializer(diagnose(timezone.now(), period.validated_data["days"])).data)


class CodeQuerySerializer(serializers.Serializer):
    q = serializers.CharField(
        max_length=500,
        default="",
        allow_blank=True,
        help_text="A code, its start, words, or Meta's whole message.",
    )


class ErrorCodeSerializer(serializers.Serializer):
    code = serializers.IntegerField(source="error.code")
    known = serializers.BooleanField(source="error.known")
    title = serializers.CharField(source="error.title")
    about = serializers.CharField(help_text="What is at fault.")
    reason = serializers.CharField(source="error.reason")
    advice = serializers.CharField(source="error.advice")
    retry = serializers.ChoiceField(["never", "after_fix", "later", "after_hold"], source="error.retry")
    what_we_do = serializers.CharField()


class ErrorCodeViewSet(WorkspaceViewSet):
    filter_backends = []
    pagination_class = None

    @extend_schema(parameters=[CodeQuerySerializer], responses=page_of("ErrorCodes", ErrorCodeSerializer))
    def list(self, request: Request) -> Response:
        """Meta's error codes in plain words, with what Wellsent does about each."""
        found = search_codes(validated(CodeQuerySerializer, request.query_params)["q"])
        return Response({"results": ErrorCodeSerializer(found, many=True).data, "next": None})
