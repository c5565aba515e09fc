"""REST: `contacts/{id}/reach/` and `contacts/{id}/timeline/`."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.ledger.api import ConsentRecordSerializer
from contacts.models import Contact
from contacts.notes.api import ContactNoteSerializer
from crm.api.fields import page_of
from crm.api.paging import PageNumberSerializer, numbered_page
from crm.api.views import WorkspaceViewSet
from deliveries.api import DeliverySerializer, DryRunSerializer
from deliveries.reach import KINDS, Answer, reach_of
from deliveries.timeline import Entry, entries_for, timeline_of

_AREAS = {
    "list": "contacts",
    "order": "orders",
    "delivery": "messages",
    "inbound": "messages",
    "consent": "contacts",
    "note": "contacts",
}


class ReachAnswerSerializer(DryRunSerializer):
    kind = serializers.ChoiceField(list(KINDS))
    lasts = serializers.CharField(help_text="What ends a refusal that has no `until`.")

    def to_representation(self, instance: Answer) -> dict[str, Any]:
        verdict, words = instance.verdict, instance.words
        return {
            "kind": instance.kind,
            "answer": "yes" if not verdict else "later" if verdict.get("waits") else "no",
            "until": verdict.get("until") if verdict else None,
            "reason_code": verdict["code"] if verdict else None,
            "reason": words.reason if words else "",
            "advice": words.advice if words else "",
            "lasts": instance.lasts,
        }


class ReachSerializer(serializers.Serializer):
    channel = serializers.CharField(source="channel.pk")
    window_closes_at = serializers.DateTimeField(allow_null=True, help_text="24 hours after their last message.")
    answers = ReachAnswerSerializer(many=True)


class TimelineListSerializer(serializers.Serializer):
    id = serializers.CharField(source="source_id")
    name = serializers.CharField(source="source.name")


class TimelineOrderSerializer(serializers.Serializer):
    id = serializers.CharField()
    number = serializers.CharField()
    amount = serializers.CharField(help_text="With its currency, as people write it.")
    cancelled = serializers.BooleanField()


class TimelineInboundSerializer(serializers.Serializer):
    channel = serializers.CharField(source="channel_id")
    kind = serializers.CharField()
    text = serializers.CharField()


class TimelineEntrySerializer(serializers.Serializer):
    """The key that `kind` names holds the details."""

    kind = serializers.ChoiceField(["list", "order", "delivery", "inbound", "consent", "note"])
    at = serializers.DateTimeField()
    list = TimelineListSerializer(required=False)
    order = TimelineOrderSerializer(required=False)
    delivery = DeliverySerializer(required=False)
    inbound = TimelineInboundSerializer(required=False)
    consent = ConsentRecordSerializer(required=False)
    note = ContactNoteSerializer(required=False)

    def to_representation(self, instance: Entry) -> dict[str, Any]:
        about = getattr(instance.about, "delivery", instance.about)
        return super().to_representation({"kind": instance.kind, "at": instance.at, instance.kind: about})


class ContactMessagesViewSet(WorkspaceViewSet):
    queryset = Contact.unscoped.none()

    def get_queryset(self) -> QuerySet[Contact]:
        return Contact.objects.all()

    @extend_schema(responses=page_of("ReachByNumber", ReachSerializer))
    @action(detail=True)
    def reach(self, request: Request, pk: str) -> Response:
        """May they get marketing, an order update or a reply now, from each number? If not, why, and until when."""
        found = reach_of(self.get_object(), timezone.now())
        return Response({"results": ReachSerializer(found, many=True).data, "next": None})

    @extend_schema(parameters=[PageNumberSerializer], responses=page_of("ContactTimeline", TimelineEntrySerializer))
    @action(detail=True)
    def timeline(self, request: Request, pk: str) -> Response:
        """Their messages, replies, orders, consent, lists and notes, newest first: the kinds that the key may read."""
        rows = timeline_of(self.get_object(), [kind for kind, area in _AREAS.items() if self.may_read(area)])
        found, following = numbered_page(request, lambda start, most: rows[start : start + most])
        return Response({"results": TimelineEntrySerializer(entries_for(found), many=True).data, "next": following})
