from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.api import ContactSerializer, contacts_page
from contacts.models import Source
from crm.api.fields import TimeField, validated
from crm.api.views import WorkspaceViewSet
from deliveries.sources.comparing import compare_sources, over_the_last, side_by_side
from deliveries.sources.people import contacts_behind
from deliveries.sources.verdicts import Verdict


class PeriodSerializer(serializers.Serializer):
    since = TimeField(required=False, help_text="Count messages sent from this time.")
    until = TimeField(required=False, help_text="Count messages sent before this time.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() >= {"since", "until"} and attrs["until"] <= attrs["since"]:
            raise serializers.ValidationError({"until": "Give a time after `since`."})
        return attrs


class PeopleSerializer(serializers.Serializer):
    contacts = serializers.IntegerField(help_text="On the list now.")
    opted_in = serializers.IntegerField(help_text="On the list now, with an opt-in on record.")
    sent = serializers.IntegerField()
    delivered = serializers.IntegerField()
    read = serializers.IntegerField()
    replied = serializers.IntegerField()
    unreachable = serializers.IntegerField()
    capped = serializers.IntegerField()
    opted_out = serializers.IntegerField()


class SourceFigureSerializer(serializers.Serializer):
    figure = serializers.ChoiceField(list(PeopleSerializer().fields), default="contacts")
    since = TimeField(default=None, help_text="Count messages sent from this time.")


class SourceSerializer(serializers.Serializer):
    id = serializers.CharField(source="source.pk")
    name = serializers.CharField(source="source.name")
    people = PeopleSerializer(source="figures")
    verdict = serializers.ChoiceField(Verdict.choices)
    evidence = serializers.ListField(child=serializers.CharField())
    counted_at = serializers.DateTimeField(help_text="Up to ten minutes ago in a large workspace, else now.")


class SourceViewSet(WorkspaceViewSet):
    queryset = Source.unscoped.none()
    serializer_class = SourceSerializer

    def get_queryset(self) -> QuerySet[Source]:
        return Source.objects.all()

    @extend_schema(parameters=[PeriodSerializer])
    def list(self, request: Request) -> Response:
        """Each list, with what became of the people sent to from it."""
        period = PeriodSerializer(data=request.query_params)
        period.is_valid(raise_exception=True)
        sources, counted_at = self.paginate_queryset(Source.objects.all()) or [], timezone.now()
        if period.validated_data:
            compared = compare_sources(**period.validated_data, sources=sources)
        else:
            counted = over_the_last.recent(None)
            compared, counted_at = side_by_side(sources, counted.value), counted.at
        rows = [vars(row) | {"counted_at": counted_at} for row in sorted(compared, key=lambda row: -row.source.pk)]
        return self.get_paginated_response(SourceSerializer(rows, many=True).data)

    @extend_schema(parameters=[SourceFigureSerializer], responses=ContactSerializer(many=True))
    @action(detail=True)
    def contacts(self, request: Request, pk: str) -> Response:
        """Those behind one of the list's figures."""
        source, asked = self.get_object(), validated(SourceFigureSerializer, request.query_params)
        return contacts_page(self, contacts_behind(source, **asked))
