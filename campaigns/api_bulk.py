"""REST: `bulk-actions/`. It lives here because segments, campaigns and incidents can choose the contacts."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Campaign
from campaigns.not_reached import not_reached
from campaigns.recovery.cuts import cut_named
from campaigns.segments import saving
from campaigns.segments.models import Segment
from contacts.bulk import jobs
from contacts.bulk.models import BulkAction, BulkJob
from contacts.cleaning.api import PersonInBriefSerializer, QueueChoiceSerializer
from contacts.cleaning.queues import QUEUES
from contacts.filters import ContactFilter
from contacts.models import MAX_TAG_LENGTH, Contact
from crm.api.fields import IdField, KnownKeysOnly, validated
from crm.api.views import WorkspaceViewSet
from crm.errors import Refusal
from deliveries.incidents.models import Incident

MAX_IDS = 1000
_SAMPLE_SIZE = 10


class WholeQueueSerializer(KnownKeysOnly, QueueChoiceSerializer):
    pass


class WholeCutSerializer(KnownKeysOnly):
    incident = IdField(Incident)
    cut = serializers.CharField()


class WhoSerializer(KnownKeysOnly):
    """Exactly one of these."""

    ids = serializers.ListField(child=serializers.RegexField("^[0-9]{1,18}$"), max_length=MAX_IDS, required=False)
    filter = serializers.DictField(
        child=serializers.CharField(), allow_empty=False, required=False, help_text="The filters of `contacts/`."
    )
    segment = IdField(Segment, required=False)
    cleaning = WholeQueueSerializer(required=False)
    not_reached_by = IdField(Campaign, required=False)
    recovery = WholeCutSerializer(required=False)
    everyone = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1 or attrs.get("everyone") is False:
            raise serializers.ValidationError(f"Choose the contacts with exactly one of {', '.join(self.fields)}.")
        return attrs


class ChosenContactsSerializer(serializers.Serializer):
    who = WhoSerializer()


class BulkOrderSerializer(KnownKeysOnly, ChosenContactsSerializer):
    action = serializers.ChoiceField(BulkAction.choices)
    tag = serializers.CharField(max_length=MAX_TAG_LENGTH, required=False, help_text="To add or remove.")
    expected = serializers.IntegerField(
        min_value=0, max_value=10**12, required=False, help_text="Refuse if over 5% more than this many match."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["action"] in jobs.TAG_ACTIONS and "tag" not in attrs:
            raise serializers.ValidationError({"tag": "Name the tag."})
        return attrs


class BulkPreviewSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    sample = PersonInBriefSerializer(many=True)


class BulkJobSerializer(serializers.ModelSerializer):
    id = serializers.CharField()

    class Meta:
        model = BulkJob
        fields = read_only_fields = (
            *("id", "action", "tag", "description", "requested_by", "created_at"),
            *("stage", "total", "done", "changed", "restored"),
        )


class BulkActionViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = BulkJob.unscoped.none()
    serializer_class = BulkJobSerializer
    area = "contacts"

    def get_queryset(self) -> QuerySet[BulkJob]:
        return BulkJob.objects.all()

    @extend_schema(request=BulkOrderSerializer, responses={202: BulkJobSerializer})
    def create(self, request: Request) -> Response:
        """Tag, retire, opt out or delete those who match now: at once if they are few, else in the background."""
        given = validated(BulkOrderSerializer, request.data)
        contacts, description = _chosen(given["who"])
        details = {"description": description, "tag": given.get("tag", ""), "shown": given.get("expected")}
        return self._show(jobs.apply_in_bulk(contacts, BulkAction(given["action"]), self.actor, **details), 202)

    @extend_schema(request=ChosenContactsSerializer, responses=BulkPreviewSerializer)
    @action(detail=False, methods=["post"], changes_nothing=True)
    def preview(self, request: Request) -> Response:
        """How many contacts an action would touch, and some of them."""
        contacts = jobs.each_once(_chosen(validated(ChosenContactsSerializer, request.data)["who"])[0])
        found = {"count": contacts.count(), "sample": contacts.order_by("-pk")[:_SAMPLE_SIZE]}
        return Response(BulkPreviewSerializer(found).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Bring back those whom it retired. No other action can be undone."""
        return self._show(jobs.undo(self.get_object(), self.actor), 200)

    def _show(self, job: BulkJob, status: int) -> Response:
        job.refresh_from_db()
        return Response(BulkJobSerializer(job).data, status=status)


def _chosen(who: dict[str, Any]) -> tuple[QuerySet[Contact], str]:
    """With words for the audit log, which name nobody."""
    [(way, value)] = who.items()
    match way:
        case "ids":
            return Contact.objects.filter(pk__in=value), "Contacts chosen by id"
        case "filter":
            return _matching(value), "Contacts that match a search"
        case "segment":
            return saving.people_in(saving.tree_of(value), timezone.now()), f"Segment “{value}”"
        case "cleaning":
            return QUEUES[value["queue"]].contacts(value["source"]), QUEUES[value["queue"]].title
        case "not_reached_by":
            return not_reached(value), f"Not reached by “{value.name}”"
        case "recovery":
            cut = cut_named(value["incident"], value["cut"])
            return cut.contacts, cut.title
    return Contact.objects.all(), "All contacts"


def _matching(asked: dict[str, str]) -> QuerySet[Contact]:
    """A filter that is misspelt or cannot be read would otherwise be left out, and match everyone."""
    chosen = ContactFilter(asked, Contact.objects.all())
    if asked.keys() - chosen.filters.keys():
        raise Refusal(f"There is no such filter. Use {', '.join(chosen.filters)}.", field="who.filter")
    if not chosen.is_valid():
        raise serializers.ValidationError({"who": {"filter": dict(chosen.errors)}})
    return chosen.qs
