"""REST: `segments/`."""

from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.segments import saving
from campaigns.segments.models import MAX_NAME_LENGTH, Segment
from contacts.api import ContactSerializer, contacts_page
from contacts.exporting import export_contacts
from crm.api.views import AnyAccept, WorkspaceViewSet
from crm.errors import Refusal


class SegmentSerializer(serializers.Serializer):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    definition = serializers.JSONField(
        help_text='A group: {"match": "all", "conditions": [{"type": "tag", "op": "has", "value": "VIP"}]}.'
    )
    ready_made = serializers.BooleanField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)

    def to_representation(self, instance: Segment) -> dict[str, Any]:
        return super().to_representation(vars(instance) | self.worked_out(instance))

    def worked_out(self, segment: Segment) -> dict[str, Any]:
        return {"definition": saving.definition_of(segment), "ready_made": bool(segment.ready_made)}


class CountedSegmentSerializer(SegmentSerializer):
    count = serializers.IntegerField(help_text="How many contacts are in it now.")
    opted_in = serializers.IntegerField()
    problem = serializers.CharField(allow_null=True, help_text="Why it holds nobody until it is changed.")

    def worked_out(self, segment: Segment) -> dict[str, Any]:
        try:
            size, problem = saving.size_of(saving.people_in(saving.tree_of(segment), timezone.now())), None
        except Refusal as refusal:
            size, problem = saving.Size(0, 0), refusal.message
        return super().worked_out(segment) | {"count": size.people, "opted_in": size.opted_in, "problem": problem}


class SegmentViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = Segment.unscoped.none()
    serializer_class = SegmentSerializer

    def get_queryset(self) -> QuerySet[Segment]:
        return saving.all_segments()

    @extend_schema(responses=CountedSegmentSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(CountedSegmentSerializer(self.get_object()).data)

    @extend_schema(responses={201: CountedSegmentSerializer})
    def create(self, request: Request) -> Response:
        given = SegmentSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        segment = saving.create_segment(self.actor, **given.validated_data)
        return Response(CountedSegmentSerializer(segment).data, status=201)

    @extend_schema(responses=CountedSegmentSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        segment, given = self.get_object(), SegmentSerializer(data=request.data, partial=True)
        given.is_valid(raise_exception=True)
        saving.change_segment(segment, self.actor, **given.validated_data)
        return Response(CountedSegmentSerializer(segment).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Refused while a draft or an unfinished campaign uses it."""
        saving.delete_segment(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(responses=ContactSerializer(many=True))
    @action(detail=True)
    def contacts(self, request: Request, pk: str) -> Response:
        """Those in it now."""
        return contacts_page(self, saving.people_in(saving.tree_of(self.get_object()), timezone.now()))

    @extend_schema(responses={(200, "text/csv"): str})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Request, pk: str) -> StreamingHttpResponse:
        """Those in it now, as CSV."""
        segment = self.get_object()
        return export_contacts(saving.people_in(saving.tree_of(segment), timezone.now()), segment.name, self.actor)
