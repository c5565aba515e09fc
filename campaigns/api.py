"""REST: `campaigns/`."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import drafts, launching, scheduling
from campaigns.api_preparing import PreparingActions, as_response
from campaigns.forecast import forecast
from campaigns.models import Campaign
from campaigns.not_reached import not_reached
from campaigns.progress import deliveries_of
from campaigns.segments.api import SegmentSerializer
from campaigns.serializers import CampaignSerializer, DraftSerializer, ForecastSerializer, described
from campaigns.splits.results import results_of
from campaigns.switching import send_with_stand_in, set_the_rest_aside
from campaigns.versions import Plan
from contacts.exporting import export_contacts
from crm.api.fields import IdField, TimeField, validated
from crm.api.views import AnyAccept
from crm.errors import Refusal
from crm.whatsapp.models import Template
from crm.workspaces.audit import Actor
from deliveries.exporting import export_deliveries
from deliveries.models import Exemption, Trial
from deliveries.trials import deciding


class StartsSerializer(serializers.Serializer):
    starts_from = TimeField(required=False)
    starts_before = TimeField(required=False)


class CampaignFilter(filters.FilterSet):
    name = filters.CharFilter(lookup_expr="iexact", label="The whole name, in any case")
    search = filters.CharFilter(field_name="name", lookup_expr="icontains", label="A part of the name")
    started = filters.BooleanFilter(field_name="started_at", lookup_expr="isnull", exclude=True, label="Has started")


class ScheduleSerializer(serializers.Serializer):
    start_at = TimeField()
    deadline = TimeField(required=False, allow_null=True, help_text="Left out, it stays as it is.")


class VariantScoreSerializer(serializers.Serializer):
    variant = serializers.CharField(source="letter")
    sent = serializers.IntegerField(source="score.sent")
    responded = serializers.IntegerField(source="score.responded")


class SplitTestSerializer(serializers.Serializer):
    variants = VariantScoreSerializer(many=True)
    judged_at = serializers.DateTimeField(allow_null=True)
    winner = serializers.CharField(allow_null=True)


class StandInSerializer(serializers.Serializer):
    template = IdField(Template)
    stand_in = IdField(Template)


class ExemptionsSerializer(serializers.Serializer):
    exemptions = serializers.ListField(child=serializers.ChoiceField(Exemption.choices))


class HeldSourceSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {"source": serializers.CharField(help_text="One of the campaign's `held_sources`.")}


_decides_on_a_list = extend_schema(request=HeldSourceSerializer, responses=CampaignSerializer)
_changes_it = extend_schema(request=None, responses=CampaignSerializer)


class CampaignViewSet(PreparingActions):
    queryset = Campaign.unscoped.none()
    serializer_class = CampaignSerializer
    filterset_class = CampaignFilter

    def get_queryset(self) -> QuerySet[Campaign]:
        return Campaign.objects.select_related("channel__account", "template", "batch")

    @extend_schema(parameters=[StartsSerializer])
    def list(self, request: Request) -> Response:
        campaigns = scheduling.starting(
            self.filter_queryset(self.get_queryset()), **validated(StartsSerializer, request.query_params)
        )
        page = described(self.paginate_queryset(campaigns.prefetch_related("versions")) or [])
        return self.get_paginated_response(page)

    def retrieve(self, request: Request, pk: str) -> Response:
        return as_response(self.get_object())

    @extend_schema(request=DraftSerializer, responses={201: CampaignSerializer})
    def create(self, request: Request) -> Response:
        """Make a draft. Nothing is sent until `launch/`."""
        return self.make_draft(validated(DraftSerializer, request.data))

    @extend_schema(request=DraftSerializer, responses=CampaignSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change the keys given. Only a draft can change."""
        campaign, draft = self.get_object(), DraftSerializer(data=request.data, partial=True)
        draft.is_valid(raise_exception=True)
        drafts.change_draft(campaign, **draft.validated_data)
        return as_response(campaign)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only a draft."""
        drafts.delete_draft(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(responses=ForecastSerializer)
    @action(detail=True)
    def forecast(self, request: Request, pk: str) -> Response:
        """How many would be sent to now, and how many left out for each reason."""
        return Response(ForecastSerializer(forecast(self.get_object(), timezone.now())).data)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True, content_negotiation_class=AnyAccept, area="messages")
    def export(self, request: Request, pk: str) -> StreamingHttpResponse:
        """Each recipient's result, as CSV."""
        campaign = self.get_object()
        return export_deliveries(deliveries_of(campaign), campaign.name, self.actor)

    @_changes_it
    @action(detail=True, methods=["post"])
    def launch(self, request: Request, pk: str) -> Response:
        """Start it, or schedule it for its `start_at`. Safe to repeat."""
        # Passing over a time, as over any other body, would send at once what was meant for later.
        for name in ("start_at", "deadline"):
            if isinstance(request.data, dict) and request.data.get(name):
                raise Refusal(f"Launching takes no {name}. Set it on the draft with PATCH, then launch.", field=name)
        return self._do(launching.launch)

    @extend_schema(request=ScheduleSerializer, responses=CampaignSerializer)
    @action(detail=True, methods=["post"])
    def reschedule(self, request: Request, pk: str) -> Response:
        """Move a scheduled campaign to another time."""
        campaign, times = self.get_object(), validated(ScheduleSerializer, request.data)
        scheduling.reschedule(campaign, self.actor, **{"deadline": campaign.deadline} | times)
        return as_response(campaign)

    @_changes_it
    @action(detail=True, methods=["post"])
    def unschedule(self, request: Request, pk: str) -> Response:
        """Make a scheduled campaign a draft again."""
        return self._do(scheduling.unschedule)

    @extend_schema(responses=SplitTestSerializer)
    @action(detail=True, url_path="split-test")
    def split_test(self, request: Request, pk: str) -> Response:
        """Live until it is judged, and from then on as it was judged."""
        campaign = self.get_object()
        return Response(SplitTestSerializer(results_of(campaign, Plan.of(campaign))).data)

    @extend_schema(request=StandInSerializer, responses=CampaignSerializer)
    @action(detail=True, methods=["post"], url_path="stand-in")
    def stand_in(self, request: Request, pk: str) -> Response:
        """Those who wait for a paused template get another of the campaign's own."""
        campaign, asked = self.get_object(), validated(StandInSerializer, request.data)
        send_with_stand_in(campaign, asked["template"], asked["stand_in"], self.actor)
        return as_response(campaign)

    @_changes_it
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        """Keep its messages queued until `resume/`."""
        return self._do(launching.pause)

    @_changes_it
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Carry on after a pause."""
        return self._do(launching.resume)

    @_changes_it
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Cancel whatever has not been sent."""
        return self._do(launching.cancel)

    @_changes_it
    @action(detail=True, methods=["post"], url_path="retry-failed")
    def retry_failed(self, request: Request, pk: str) -> Response:
        """Queue again the failures that another try can mend."""
        return self._do(launching.retry_failed)

    @extend_schema(request=ExemptionsSerializer, responses=CampaignSerializer)
    @action(detail=True, methods=["post"], url_path="lift-rules")
    def lift_rules(self, request: Request, pk: str) -> Response:
        """Replaces the campaign's exemptions."""
        campaign, asked = self.get_object(), ExemptionsSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        launching.lift_rules(campaign, asked.validated_data["exemptions"], self.actor)
        return as_response(campaign)

    @_decides_on_a_list
    @action(detail=True, methods=["post"], url_path="release-source")
    def release_source(self, request: Request, pk: str) -> Response:
        """Carry on sending to a list that its trial waves held."""
        return self._decide(deciding.release)

    @_decides_on_a_list
    @action(detail=True, methods=["post"], url_path="drop-source")
    def drop_source(self, request: Request, pk: str) -> Response:
        """Send no more to a list that its trial waves held."""
        return self._decide(deciding.drop)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True, content_negotiation_class=AnyAccept, url_path="not-reached", area="contacts")
    def not_reached(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The contacts that it did not reach, without anyone who opted out."""
        campaign = self.get_object()
        return export_contacts(not_reached(campaign), f"Not reached by {campaign.name}", self.actor)

    @extend_schema(request=None, responses=SegmentSerializer)
    @action(detail=True, methods=["post"], url_path="set-aside")
    def set_aside(self, request: Request, pk: str) -> Response:
        """Cancel it, and get a segment of those whom it never tried, to send them another template."""
        return Response(SegmentSerializer(set_the_rest_aside(self.get_object(), self.actor)).data)

    def _decide(self, decision: Callable[[Trial, Actor], None]) -> Response:
        campaign, asked = self.get_object(), HeldSourceSerializer(data=self.request.data)
        asked.is_valid(raise_exception=True)
        decision(deciding.trial_named(campaign.batch, asked.validated_data["source"]), self.actor)
        return as_response(campaign)

    def _do(self, use_case: Callable[[Campaign, Actor], object]) -> Response:
        campaign = self.get_object()
        use_case(campaign, self.actor)
        return as_response(campaign)
