"""REST: `cleaning/`."""

from django.db.models.expressions import RawSQL
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.api import ContactSerializer, contacts_page
from contacts.bulk.models import BulkAction
from contacts.cleaning import doubts, duplicates, referrals
from contacts.cleaning.counts import queue_sizes
from contacts.cleaning.forms import MOST_DECIDED_AT_ONCE
from contacts.cleaning.queues import DOUBTS, DUPLICATES, QUEUES
from contacts.importing import bulk
from contacts.ledger.api import ConsentRecordSerializer
from contacts.models import Contact, Source
from crm.api.fields import IdField, page_of, validated
from crm.api.paging import PageNumberSerializer, numbered_page
from crm.api.views import WorkspaceViewSet


class OneListSerializer(serializers.Serializer):
    source = IdField(Source, default=None, help_text="The id of a list, to look at its contacts alone.")  # type: ignore[assignment]


class QueueChoiceSerializer(OneListSerializer):
    queue = serializers.ChoiceField(list(QUEUES))


class QueueSerializer(serializers.Serializer):
    queue = serializers.ChoiceField(list(QUEUES), source="slug")
    title = serializers.CharField()
    who = serializers.CharField()
    advice = serializers.CharField()
    actions = serializers.ListField(child=serializers.ChoiceField(BulkAction.choices), help_text="Best first.")
    count = serializers.IntegerField()
    counted_at = serializers.DateTimeField(help_text="Up to ten minutes ago in a large workspace, else now.")


class PersonInBriefSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    phone = serializers.CharField()


class DoubtSerializer(serializers.Serializer):
    contact = PersonInBriefSerializer()
    replies = ConsentRecordSerializer(many=True, help_text="Oldest first. `evidence` has their words.")


class DoubtDecisionSerializer(serializers.Serializer):
    contacts = serializers.ListField(child=IdField(Contact), max_length=MOST_DECIDED_AT_ONCE)
    is_opt_out = serializers.BooleanField()
    seen_through = serializers.IntegerField(
        min_value=0, help_text="The highest `id` among the replies read. Whoever has written since stays paused."
    )


class DecidedSerializer(serializers.Serializer):
    decided = serializers.IntegerField()


class DuplicatePairSerializer(serializers.Serializer):
    keep = PersonInBriefSerializer(help_text="The one that we suggest keeping.")
    spare = PersonInBriefSerializer()
    clues = serializers.ListField(child=serializers.CharField())


class TwoContactsSerializer(serializers.Serializer):
    one = IdField(Contact)
    other = IdField(Contact)


class OneContactSerializer(serializers.Serializer):
    contact = IdField(Contact)


class CleaningViewSet(WorkspaceViewSet):
    queryset = Contact.unscoped.none()

    @extend_schema(parameters=[OneListSerializer], responses=page_of("Queues", QueueSerializer))
    @action(detail=False)
    def queues(self, request: Request) -> Response:
        """The groups of contacts that are worth a look, each with its count. `bulk-actions/` acts on one."""
        source = self._source()
        sizes, found = (
            queue_sizes.recent(source and source.pk),
            duplicates.on_list(duplicates.suspects.recent(), source),
        )
        counts = {slug: {"count": count, "counted_at": sizes.at} for slug, (count, _) in sizes.value.items()}
        counts[DUPLICATES.slug] = {"count": len(duplicates.spares_in(found.value)), "counted_at": found.at}
        rows = [vars(queue) | counts[slug] for slug, queue in QUEUES.items()]
        return Response({"results": QueueSerializer(rows, many=True).data, "next": None})

    @extend_schema(parameters=[QueueChoiceSerializer], responses=ContactSerializer(many=True))
    @action(detail=False)
    def contacts(self, request: Request) -> Response:
        """Those in one queue."""
        asked = validated(QueueChoiceSerializer, request.query_params)
        queue, source = QUEUES[asked["queue"]], asked["source"]
        if queue is not DUPLICATES:
            return contacts_page(self, queue.contacts(source))
        spares = duplicates.spares_in(duplicates.on_list(duplicates.suspects.recent(), source).value)
        ids = RawSQL("SELECT unnest(%s::bigint[])", [bulk.array(spares)])
        return contacts_page(self, Contact.objects.filter(pk__in=ids, retired_at=None))

    @extend_schema(parameters=[OneListSerializer], responses=DoubtSerializer(many=True))
    @action(detail=False)
    def doubts(self, request: Request) -> Response:
        """Replies that may be opt-outs. Marketing to these people is paused until somebody decides."""
        page = self.paginate_queryset(DOUBTS.contacts(self._source())) or []
        words = doubts.unsettled_words(page)
        rows = [{"contact": contact, "replies": words[contact.pk]} for contact in page]
        return self.get_paginated_response(DoubtSerializer(rows, many=True).data)

    @extend_schema(request=DoubtDecisionSerializer, responses=DecidedSerializer)
    @action(detail=False, methods=["post"], url_path="decide-doubts")
    def decide_doubts(self, request: Request) -> Response:
        """Opt these people out, or lift their pause."""
        given = validated(DoubtDecisionSerializer, request.data)
        ids = [contact.pk for contact in given.pop("contacts")]
        return Response({"decided": doubts.decide(ids, self.actor, **given)})

    @extend_schema(
        parameters=[OneListSerializer, PageNumberSerializer], responses=page_of("Pairs", DuplicatePairSerializer)
    )
    @action(detail=False)
    def duplicates(self, request: Request) -> Response:
        """Pairs that look like one person. Merge them with `contacts/{id}/merge/`, or mark them distinct."""
        source = self._source()
        found = duplicates.on_list(duplicates.suspects.recent(), source).value
        page, following = numbered_page(request, lambda start, most: found[start : start + most])
        pairs = duplicates.unsettled(page)
        return Response({"results": DuplicatePairSerializer(pairs, many=True).data, "next": following})

    @extend_schema(request=TwoContactsSerializer, responses={204: None})
    @action(detail=False, methods=["post"], url_path="mark-distinct")
    def mark_distinct(self, request: Request) -> Response:
        """These two are different people, and are not to be suggested again."""
        given = validated(TwoContactsSerializer, request.data)
        duplicates.mark_distinct(given["one"].pk, given["other"].pk, self.actor)
        return Response(status=204)

    @extend_schema(request=OneContactSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def keep(self, request: Request) -> Response:
        """Take somebody out of the queue `not-won-back`, and keep them on the list."""
        referrals.keep_on_the_list(validated(OneContactSerializer, request.data)["contact"], self.actor)
        return Response(status=204)

    def _source(self) -> Source | None:
        return validated(OneListSerializer, self.request.query_params)["source"]
