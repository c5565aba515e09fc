"""REST: `rules/` and `events/`."""

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.automations.rules import api_shapes as shapes
from campaigns.automations.rules import confirming, log, saving
from campaigns.automations.rules.api_events import record_event
from campaigns.automations.rules.dry_run import dry_run
from campaigns.automations.rules.models import Rule
from campaigns.automations.rules.ready_made import RECIPES
from campaigns.automations.rules.triggers import TRIGGERS
from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from crm.text import storable


class RuleViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = Rule.unscoped.none()
    serializer_class = shapes.RuleSerializer

    def get_queryset(self) -> QuerySet[Rule]:
        return Rule.objects.all()

    @extend_schema(responses=shapes.CountedRuleSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return _counted(self.get_object())

    @extend_schema(responses={201: shapes.CountedRuleSerializer})
    def create(self, request: Request) -> Response:
        """It is live at once."""
        return _counted(saving.create_rule(self.actor, **validated(shapes.RuleSerializer, request.data)), 201)

    @extend_schema(responses=shapes.CountedRuleSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """`is_on` pauses it, or turns it on."""
        rule = self.get_object()
        saving.change_rule(rule, self.actor, **validated(shapes.RuleSerializer, request.data, partial=True))
        return _counted(rule)

    def destroy(self, request: Request, pk: str) -> Response:
        saving.delete_rule(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(
        parameters=[OpenApiParameter("phone"), OpenApiParameter("result", enum=list(log.FILTERS))],
        responses=shapes.RuleLogLineSerializer(many=True),
    )
    @action(detail=True)
    def log(self, request: Request, pk: str) -> Response:
        """Why it did or did not fire."""
        asked = {name: storable(request.query_params.get(name, "")) for name in ("phone", "result")}
        page = self.paginate_queryset(log.search(self.get_object(), **asked))
        lines = log.lines_of(page or [], timezone.now())
        shown = shapes.RuleLogLineSerializer(lines, many=True).data
        # The rule may have had another trigger when a line was written.
        if not self.may_read(*{trigger.area for trigger in TRIGGERS.values()}):
            for line in shown:
                line["event"] = ""
        return self.get_paginated_response(shown)

    @extend_schema(responses=shapes.RuleDryRunSerializer)
    @action(detail=True, url_path="dry-run")
    def dry_run(self, request: Request, pk: str) -> Response:
        """Whom it would touch. Nothing is done."""
        return self._dry_run(self.get_object())

    @extend_schema(operation_id="rules_dry_run_unsaved", responses=shapes.RuleDryRunSerializer)
    @action(detail=False, methods=["post"], url_path="dry-run", changes_nothing=True)
    def dry_run_unsaved(self, request: Request) -> Response:
        """Whom this rule would touch. It is not saved."""
        return self._dry_run(saving.draft_rule(**validated(shapes.RuleSerializer, request.data)))

    def _dry_run(self, rule: Rule) -> Response:
        found = shapes.RuleDryRunSerializer(dry_run(rule, timezone.now())).data
        may_see_people = self.may_read("contacts", TRIGGERS[rule.when["type"]].area)
        return Response(found if may_see_people else {**found, "sample": []})

    @extend_schema(request=shapes.WaitingCountSerializer, responses=shapes.CountedRuleSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Run it for the imported, backfilled and stale events. Refused unless `count` is how many they are."""
        rule = self.get_object()
        confirming.confirm(rule, validated(shapes.WaitingCountSerializer, request.data)["count"], self.actor)
        return _counted(rule)

    @extend_schema(request=shapes.WaitingCountSerializer, responses=shapes.CountedRuleSerializer)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: str) -> Response:
        """Do not run it for them."""
        rule = self.get_object()
        confirming.dismiss(rule, validated(shapes.WaitingCountSerializer, request.data)["count"], self.actor)
        return _counted(rule)

    @extend_schema(responses=shapes.ReadyMadeRuleSerializer(many=True))
    @action(detail=False, url_path="ready-made")
    def ready_made(self, request: Request) -> Response:
        """Each can be posted to `rules/`."""
        return Response({"results": shapes.ReadyMadeRuleSerializer(RECIPES.values(), many=True).data, "next": None})


class EventViewSet(WorkspaceViewSet):
    serializer_class = shapes.PostedEventSerializer

    @extend_schema(responses={200: shapes.PostedEventSerializer, 201: shapes.PostedEventSerializer})
    def create(self, request: Request) -> Response:
        """Start the rules that wait for this name. A repeat of its `external_id` answers 200, and starts nothing."""
        event, is_new = record_event(**validated(shapes.PostedEventSerializer, request.data))
        return Response(shapes.PostedEventSerializer(event).data, status=201 if is_new else 200)


def _counted(rule: Rule, status: int = 200) -> Response:
    return Response(shapes.CountedRuleSerializer(rule).data, status=status)
