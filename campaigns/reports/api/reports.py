"""REST: `report/`."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.reports.api.shapes import FiguresSerializer, ReportLineSerializer
from campaigns.reports.breakdowns import added_up, breakdown
from campaigns.reports.dimensions import BREAKDOWNS
from campaigns.reports.exporting import export_rows
from campaigns.reports.selection import SelectionSerializer, read_selection
from campaigns.reports.story import story_of
from campaigns.reports.timeline import timeline_of
from crm.api.views import AnyAccept, WorkspaceViewSet


class BreakdownChoiceSerializer(serializers.Serializer):
    by = serializers.ChoiceField(list(BREAKDOWNS), default="reason")


class ReportSerializer(serializers.Serializer):
    summary = serializers.ListField(child=serializers.CharField())
    next_steps = serializers.ListField(child=serializers.CharField())
    window = serializers.IntegerField(help_text="Days after delivery in which an order counts.")
    totals = FiguresSerializer()
    breakdown = ReportLineSerializer(many=True)


class TimelineStepSerializer(serializers.Serializer):
    since = serializers.DateTimeField()
    until = serializers.DateTimeField()
    counts = serializers.DictField(child=serializers.IntegerField())


class TimelineSerializer(serializers.Serializer):
    unit = serializers.CharField(help_text="`hour` or `day`.")
    steps = TimelineStepSerializer(many=True)
    left_off = serializers.IntegerField(help_text="Events outside the steps.")


class ReportViewSet(WorkspaceViewSet):
    @extend_schema(parameters=[SelectionSerializer, BreakdownChoiceSerializer], responses=ReportSerializer)
    def retrieve(self, request: Request) -> Response:
        """For a campaign, a batch or a range of days."""
        selection, asked = read_selection(request.query_params), BreakdownChoiceSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        by, reasons = asked.validated_data["by"], breakdown(selection, "reason")
        total = added_up(reasons, selection)
        story = story_of(total, reasons)
        report = {
            "summary": story.sentences,
            "next_steps": [step.advice for step in story.next_steps],
            "window": selection.window,
            "totals": total.figures,
            "breakdown": reasons if by == "reason" else breakdown(selection, by),
        }
        return Response(ReportSerializer(report).data)

    @extend_schema(parameters=[SelectionSerializer], responses=TimelineSerializer)
    def timeline(self, request: Request) -> Response:
        """The report's figures over time."""
        return Response(TimelineSerializer(timeline_of(read_selection(request.query_params))).data)


class ReportRowsViewSet(WorkspaceViewSet):
    content_negotiation_class = AnyAccept
    # The rows hold names and phone numbers.
    area = "contacts"

    @extend_schema(parameters=[SelectionSerializer], responses={(200, "text/csv"): OpenApiTypes.STR})
    def retrieve(self, request: Request) -> StreamingHttpResponse:
        """The messages behind a figure, each with its cost; or for `orders`, the orders."""
        return export_rows(read_selection(request.query_params), self.actor)
