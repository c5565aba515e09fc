"""REST: `overview/`, `statement/` and `copies/`."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.overviews import agency, attention
from campaigns.overviews.copying import MOST_COPIES, SETTINGS, Access, copy_across
from campaigns.overviews.statement import Statement, read_period
from campaigns.overviews.trends import PERIODS, USUAL_PERIOD, trends
from campaigns.reports.api.shapes import FiguresSerializer, ReportLineSerializer
from campaigns.segments.models import Segment
from crm.api.fields import IdField, WithoutNulls
from crm.api.views import WorkspaceViewSet
from crm.errors import Refusal
from crm.whatsapp.models import Template
from crm.workspaces.audit import Actor
from crm.workspaces.models import ApiKey, Role


class TrendLengthSerializer(serializers.Serializer):
    days = serializers.IntegerField(min_value=1, max_value=max(PERIODS), default=USUAL_PERIOD)


class NeedSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="`alerts`, `handed_over`, `unread`, `doubts` or `templates`.")
    count = serializers.IntegerField()
    words = serializers.CharField()


class OverviewSerializer(serializers.Serializer):
    troubles = serializers.ListField(child=serializers.CharField(), help_text="The worst first. Empty when healthy.")
    needs = NeedSerializer(many=True)
    running_campaigns = serializers.ListField(child=serializers.CharField(), help_text="Their ids.")
    totals = FiguresSerializer()
    days = ReportLineSerializer(many=True, help_text="Each `value` is a date.")


class PeriodSerializer(serializers.Serializer):
    first_day = serializers.DateField(required=False, help_text="The first of this month, if left out.")
    last_day = serializers.DateField(required=False, help_text="Included. Today, if left out.")
    window = serializers.IntegerField(required=False, help_text="Days after delivery in which an order counts.")


class StatementSerializer(serializers.Serializer):
    first_day = serializers.DateField(source="selection.first_day")
    last_day = serializers.DateField(source="selection.last_day")
    window = serializers.IntegerField(source="selection.window")
    totals = FiguresSerializer(source="total.figures")
    kinds = ReportLineSerializer(many=True)
    campaigns = ReportLineSerializer(many=True, help_text="Each `value` is a batch's id.")
    automations = ReportLineSerializer(many=True, help_text="Each `value` is a batch's id.")


class CopyOrderSerializer(WithoutNulls):
    to_key = serializers.CharField(max_length=200, help_text="A full-access API key of the workspace to copy to.")
    templates = serializers.ListField(child=IdField(Template), required=False, max_length=MOST_COPIES)
    segments = serializers.ListField(child=IdField(Segment), required=False, max_length=MOST_COPIES)
    settings = serializers.ListField(
        child=serializers.ChoiceField(list(SETTINGS)), required=False, max_length=len(SETTINGS)
    )


class CopiedSerializer(serializers.Serializer):
    what = serializers.CharField()
    problem = serializers.CharField(help_text="Why it was not copied. Empty if it was.")


class CopiesSerializer(serializers.Serializer):
    copies = CopiedSerializer(many=True)


class OverviewViewSet(WorkspaceViewSet):
    @extend_schema(parameters=[TrendLengthSerializer], responses=OverviewSerializer)
    def retrieve(self, request: Request) -> Response:
        """What the home page shows."""
        asked, now = TrendLengthSerializer(data=request.query_params), timezone.now()
        asked.is_valid(raise_exception=True)
        recent = trends(timezone.localdate(), asked.validated_data["days"])
        overview = {
            "troubles": [trouble.words for trouble in agency.health_of([self.workspace], now)[0].troubles],
            "needs": attention.needs(now),
            "running_campaigns": [campaign.pk for campaign in attention.running_campaigns()],
            "totals": recent.total.figures,
            "days": recent.days,
        }
        return Response(OverviewSerializer(overview).data)


class StatementViewSet(WorkspaceViewSet):
    @extend_schema(parameters=[PeriodSerializer], responses=StatementSerializer)
    def retrieve(self, request: Request) -> Response:
        """What was sent in a period, and what it cost."""
        return Response(StatementSerializer(Statement(read_period(request.query_params))).data)


class CopyViewSet(WorkspaceViewSet):
    area = "settings"

    @extend_schema(request=CopyOrderSerializer, responses={200: CopiesSerializer})
    def create(self, request: Request) -> Response:
        """Copy from this key's workspace to another. Both keys need full access."""
        asked = CopyOrderSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        things = dict(asked.validated_data)
        key = _key(things.pop("to_key"))
        assert isinstance(request.auth, ApiKey)
        if key.scopes is not None or request.auth.scopes is not None:
            raise Refusal("Copying needs keys with full access at both ends. Make them under Settings.", field="to_key")
        destination = Access(key.workspace, Role.ADMIN, Actor(f"API key “{key.name}”"))
        return Response(CopiesSerializer({"copies": copy_across(Role.ADMIN, [destination], **things)}).data)


def _key(secret: str) -> ApiKey:
    try:
        key = ApiKey.objects.get_from_key(secret)
    except ApiKey.DoesNotExist:
        raise Refusal("This API key is unknown or revoked. Make one in the other workspace.", field="to_key") from None
    assert isinstance(key, ApiKey)
    return key
