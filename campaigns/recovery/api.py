"""REST: `incidents/`."""

from typing import Any

import django_filters as filters
from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Campaign
from campaigns.recovery import queues, restarting, widening
from campaigns.recovery.causes import causes_of
from campaigns.recovery.cuts import cut_named, sized_cuts
from campaigns.recovery.evidence import Evidence
from contacts.api import ContactSerializer, contacts_page
from crm.api.fields import IdField, WithoutNulls, page_of, validated
from crm.api.filters import WholeNumberFilter
from crm.api.views import AnyAccept, WorkspaceViewSet
from crm.errors import Refusal
from deliveries.exporting import export_deliveries
from deliveries.incidents import taking_in
from deliveries.incidents.models import Incident


class IncidentSerializer(serializers.Serializer):
    id = serializers.CharField()
    channel = serializers.CharField(source="channel_id")
    began_at = serializers.DateTimeField()
    last_error_at = serializers.DateTimeField()
    meta_message = serializers.CharField()
    quality = serializers.CharField(help_text="The number's rating at the time.")
    held_at = serializers.DateTimeField(allow_null=True)
    ended_at = serializers.DateTimeField(allow_null=True)
    ending = serializers.CharField(help_text="`recovered`, `restricted_again` or `closed`. Empty while it is open.")


class IncidentCauseSerializer(serializers.Serializer):
    code = serializers.CharField()
    sentence = serializers.CharField()
    source = serializers.CharField(source="source.name", allow_null=True)  # type: ignore[assignment]


class CutChoiceSerializer(serializers.Serializer):
    cut = serializers.CharField()


class CutSerializer(serializers.Serializer):
    cut = serializers.CharField(source="slug")
    title = serializers.CharField()
    about = serializers.CharField()
    people = serializers.IntegerField()
    excluded = serializers.IntegerField(help_text="Retired already.")
    customers = serializers.IntegerField(help_text="Have ordered or written in, and not opted out.")


class RestartCandidateSerializer(serializers.Serializer):
    campaign = serializers.CharField(source="campaign.pk")
    name = serializers.CharField(source="campaign.name")
    sendable = serializers.IntegerField()
    engaged = serializers.IntegerField()


class RestartDaySerializer(serializers.Serializer):
    began_at = serializers.DateTimeField(source="day.began_at")
    allowance = serializers.IntegerField(source="day.allowance")
    sent = serializers.IntegerField(source="figures.sent")
    delivered = serializers.IntegerField(source="figures.delivered")
    unreachable = serializers.IntegerField(source="figures.unreachable")
    opted_out = serializers.IntegerField(source="figures.opted_out")
    verdict = serializers.ChoiceField(widening.Verdict.choices, help_text="Of today: how it would be judged now.")


class RecoverySerializer(serializers.Serializer):
    failed = serializers.IntegerField(help_text="Messages that failed with 131048.")
    order_updates = serializers.IntegerField(help_text="Of those, what a restart can take in.")
    offers = serializers.IntegerField()
    single_offers = serializers.IntegerField(help_text="Marketing that waits outside any campaign.")
    candidates = RestartCandidateSerializer(many=True, help_text="Campaigns to restart with, the most engaged first.")
    days = RestartDaySerializer(many=True)


class RestartSerializer(WithoutNulls):
    campaign = IdField(Campaign, required=False, help_text="One of the recovery's `candidates`.")
    first_day = serializers.IntegerField(
        min_value=restarting.SMALLEST_FIRST_DAY, max_value=restarting.LARGEST_FIRST_DAY, required=False
    )
    order_updates = serializers.BooleanField(default=False, help_text="Send again those that failed with 131048.")
    offers = serializers.BooleanField(default=False)


class IncidentEndSerializer(serializers.Serializer):
    cancel_single_offers = serializers.BooleanField(default=False)


class IncidentFilter(filters.FilterSet):
    channel = WholeNumberFilter(field_name="channel_id")
    open = filters.BooleanFilter(field_name="ended_at", lookup_expr="isnull")


class IncidentViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Incident.unscoped.none()
    serializer_class = IncidentSerializer
    filterset_class = IncidentFilter

    def get_queryset(self) -> QuerySet[Incident]:
        return Incident.objects.select_related("channel")

    @extend_schema(responses=page_of("IncidentCauses", IncidentCauseSerializer))
    @action(detail=True)
    def causes(self, request: Request, pk: str) -> Response:
        """What most likely made people block or report, the likeliest first. Meta does not say."""
        causes = causes_of(Evidence(self.get_object()))
        return Response({"results": IncidentCauseSerializer(causes, many=True).data, "next": None})

    @extend_schema(responses=page_of("Cuts", CutSerializer))
    @action(detail=True)
    def cuts(self, request: Request, pk: str) -> Response:
        """The groups that might be cut before a restart. `bulk-actions/` retires or deletes one."""
        rows = [vars(cut) | vars(size) for cut, size in sized_cuts(self.get_object())]
        return Response({"results": CutSerializer(rows, many=True).data, "next": None})

    @extend_schema(parameters=[CutChoiceSerializer], responses=ContactSerializer(many=True), filters=False)
    @action(detail=True, area="contacts")
    def contacts(self, request: Request, pk: str) -> Response:
        """Those in one of its cuts."""
        cut = cut_named(self.get_object(), validated(CutChoiceSerializer, request.query_params)["cut"])
        return contacts_page(self, cut.contacts)

    @extend_schema(responses={(200, "text/csv"): str})
    @action(detail=True, content_negotiation_class=AnyAccept, area="messages")
    def export(self, request: Request, pk: str) -> StreamingHttpResponse:
        """The messages that failed with 131048, as CSV."""
        failed = taking_in.failed_in(self.get_object())
        return export_deliveries(failed, "messages that failed with 131048", self.actor)

    @extend_schema(responses=RecoverySerializer)
    @action(detail=True)
    def recovery(self, request: Request, pk: str) -> Response:
        """What a restart could send, and how each of its days has gone."""
        incident, now = self.get_object(), timezone.now()
        is_held = incident.held_at and not incident.ended_at
        found: dict[str, Any] = {
            "failed": taking_in.failed_in(incident).count(),
            "order_updates": taking_in.takeable(incident, now, marketing=False).count(),
            "offers": taking_in.takeable(incident, now, marketing=True).count(),
            "single_offers": restarting.single_offers(incident.channel).count(),
            "candidates": queues.candidates_for(incident.channel) if is_held else [],
            "days": widening.reports_of(incident),
        }
        return Response(RecoverySerializer(found).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def hold(self, request: Request, pk: str) -> Response:
        """Hold the number, in a workspace that has turned the automatic hold off."""
        restarting.hold_now(self.get_object(), self.actor)
        return self.retrieve(request)

    @extend_schema(request=RestartSerializer)
    @action(detail=True, methods=["post"], also_needs="campaigns:write")
    def restart(self, request: Request, pk: str) -> Response:
        """Begin to send again within a small daily allowance, or add to a restart. Needs `campaigns:write` too."""
        incident, given = self.get_object(), validated(RestartSerializer, request.data)
        if "campaign" in given and given["campaign"] not in queues.possible_restarts(incident.channel):
            raise Refusal("Choose one of the recovery's candidates.", field="campaign")
        restarting.restart(incident, self.actor, **given)
        return self.retrieve(request)

    @extend_schema(request=IncidentEndSerializer)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, pk: str) -> Response:
        """Let the number send as usual. Campaigns that the hold kept back become paused."""
        restarting.end(self.get_object(), self.actor, **validated(IncidentEndSerializer, request.data))
        return self.retrieve(request)
