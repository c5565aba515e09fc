"""REST: `campaigns/`."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import drafts, launching
from campaigns.forecast import forecast
from campaigns.models import Campaign
from campaigns.not_reached import not_reached
from campaigns.progress import CampaignStatus, Progress, deliveries_of, progress_of, progress_of_each
from contacts.exporting import export_contacts
from crm.api.fields import IdField, TimeField, WithoutNulls
from crm.api.views import AnyAccept, WorkspaceViewSet
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import Actor
from deliveries.api import FillingField
from deliveries.exporting import export_deliveries
from deliveries.models import Exemption, Trial
from deliveries.trials import deciding


class AudienceSerializer(WithoutNulls):
    """The union of the parts given. {} is everyone."""

    sources = serializers.ListField(child=serializers.CharField(), required=False, max_length=500)
    tags = serializers.ListField(child=serializers.CharField(), required=False, max_length=500)
    segment = serializers.CharField(required=False, help_text="A segment's id.")

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt part would otherwise be dropped, and leave an audience of everyone.
        parts = data if isinstance(data, dict) else {}
        if unknown := [part for part, value in parts.items() if part not in self.fields and value is not None]:
            raise serializers.ValidationError({unknown[0]: "An audience has only sources, tags and segment."})
        named = {part: value for part, value in parts.items() if value is not None}
        if parts and not named:
            raise serializers.ValidationError({"sources": "Name a list, a tag or a segment, or give {} for everyone."})
        return super().to_internal_value(named or data)


class DraftSerializer(WithoutNulls):
    name = serializers.CharField(max_length=200)
    channel = IdField(Channel)
    template = IdField(Template)
    audience = AudienceSerializer()
    variables = serializers.DictField(child=FillingField(), required=False)
    start_at = TimeField(required=False, allow_null=True)
    deadline = TimeField(required=False, allow_null=True)
    retries_capped = serializers.BooleanField(required=False, help_text="Try capped people once more after their hold.")


class CampaignSerializer(DraftSerializer):
    id = serializers.CharField()
    status = serializers.ChoiceField(CampaignStatus.choices)
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="`total`, and each delivery status.")
    outcomes = serializers.DictField(child=serializers.IntegerField(), help_text="The same total, as people read it.")
    held_sources = serializers.ListField(child=serializers.CharField(), help_text="Lists that wait for a decision.")
    exemptions = serializers.ListField(child=serializers.ChoiceField(Exemption.choices))
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)

    def to_representation(self, instance: Progress) -> dict[str, Any]:
        campaign, totals = instance.campaign, instance.totals
        related = {"channel": campaign.channel, "template": campaign.template}
        figures = {"status": instance.status, "counts": totals.counts, "outcomes": totals.outcomes}
        return super().to_representation(vars(campaign) | related | figures | {"held_sources": instance.held_sources})


class ForecastSerializer(serializers.Serializer):
    audience = serializers.IntegerField()
    sendable = serializers.IntegerField(help_text="Those who must wait included.")
    waiting = serializers.DictField(child=serializers.IntegerField())
    suppressed = serializers.DictField(child=serializers.IntegerField())


class ExemptionsSerializer(serializers.Serializer):
    exemptions = serializers.ListField(child=serializers.ChoiceField(Exemption.choices))


class HeldSourceSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {"source": serializers.CharField(help_text="One of the campaign's `held_sources`.")}


_decides_on_a_list = extend_schema(request=HeldSourceSerializer, responses=CampaignSerializer)
_changes_it = extend_schema(request=None, responses=CampaignSerializer)


class CampaignViewSet(WorkspaceViewSet):
    queryset = Campaign.unscoped.none()
    serializer_class = CampaignSerializer

    def get_queryset(self) -> QuerySet[Campaign]:
        return Campaign.objects.select_related("channel", "template", "batch")

    def list(self, request: Request) -> Response:
        page = progress_of_each(self.paginate_queryset(self.get_queryset()) or [])
        return self.get_paginated_response(CampaignSerializer(page, many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        return _campaign(self.get_object())

    @extend_schema(request=DraftSerializer, responses={201: CampaignSerializer})
    def create(self, request: Request) -> Response:
        draft = DraftSerializer(data=request.data)
        draft.is_valid(raise_exception=True)
        return _campaign(drafts.create_draft(self.actor, **draft.validated_data), status=201)

    @extend_schema(request=DraftSerializer, responses=CampaignSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        campaign, draft = self.get_object(), DraftSerializer(data=request.data, partial=True)
        draft.is_valid(raise_exception=True)
        drafts.change_draft(campaign, **draft.validated_data)
        return _campaign(campaign)

    @extend_schema(responses=ForecastSerializer)
    @action(detail=True)
    def forecast(self, request: Request, pk: str) -> Response:
        return Response(ForecastSerializer(forecast(self.get_object(), timezone.now())).data)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Request, pk: str) -> StreamingHttpResponse:
        campaign = self.get_object()
        return export_deliveries(deliveries_of(campaign), campaign.name, self.actor)

    @_changes_it
    @action(detail=True, methods=["post"])
    def launch(self, request: Request, pk: str) -> Response:
        return self._do(launching.launch)

    @_changes_it
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        return self._do(launching.pause)

    @_changes_it
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        return self._do(launching.resume)

    @_changes_it
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        return self._do(launching.cancel)

    @_changes_it
    @action(detail=True, methods=["post"], url_path="retry-failed")
    def retry_failed(self, request: Request, pk: str) -> Response:
        return self._do(launching.retry_failed)

    @extend_schema(request=ExemptionsSerializer, responses=CampaignSerializer)
    @action(detail=True, methods=["post"], url_path="lift-rules")
    def lift_rules(self, request: Request, pk: str) -> Response:
        """Replaces the campaign's exemptions."""
        campaign, asked = self.get_object(), ExemptionsSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        launching.lift_rules(campaign, asked.validated_data["exemptions"], self.actor)
        return _campaign(campaign)

    @_decides_on_a_list
    @action(detail=True, methods=["post"], url_path="release-source")
    def release_source(self, request: Request, pk: str) -> Response:
        return self._decide(deciding.release)

    @_decides_on_a_list
    @action(detail=True, methods=["post"], url_path="drop-source")
    def drop_source(self, request: Request, pk: str) -> Response:
        return self._decide(deciding.drop)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=True, content_negotiation_class=AnyAccept, url_path="not-reached")
    def not_reached(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The contacts that it did not reach, without anyone who opted out."""
        campaign = self.get_object()
        return export_contacts(not_reached(campaign), f"Not reached by {campaign.name}", self.actor)

    def _decide(self, decision: Callable[[Trial, Actor], None]) -> Response:
        campaign, asked = self.get_object(), HeldSourceSerializer(data=self.request.data)
        asked.is_valid(raise_exception=True)
        decision(deciding.trial_named(campaign.batch, asked.validated_data["source"]), self.actor)
        return _campaign(campaign)

    def _do(self, use_case: Callable[[Campaign, Actor], object]) -> Response:
        campaign = self.get_object()
        use_case(campaign, self.actor)
        return _campaign(campaign)


def _campaign(campaign: Campaign, status: int = 200) -> Response:
    return Response(CampaignSerializer(progress_of(campaign)).data, status=status)
