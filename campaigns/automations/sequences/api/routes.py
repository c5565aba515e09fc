from collections.abc import Callable

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.automations.sequences import enrolling, exits, running, steps, watching
from campaigns.automations.sequences.api import shapes
from campaigns.automations.sequences.api.shapes import SequenceSerializer
from campaigns.automations.sequences.figures import EnrolmentFilter
from campaigns.automations.sequences.models import Enrolment, Sequence, Step
from campaigns.automations.sequences.ready_made import make_ready_made
from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from crm.workspaces.audit import Actor

_switches_it = extend_schema(request=None, responses=SequenceSerializer)


class SequenceViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Sequence.unscoped.none()
    serializer_class = SequenceSerializer

    def get_queryset(self) -> QuerySet[Sequence]:
        if self.action != "list":
            return Sequence.objects.all()
        with_templates = Prefetch("steps", Step.objects.select_related("template"))
        return Sequence.objects.select_related("segment").prefetch_related(with_templates)

    @extend_schema(request=shapes.NewSequenceSerializer, responses={201: SequenceSerializer})
    def create(self, request: Request) -> Response:
        """Make a sequence. It is live at once, unless `draft` is true."""
        values = validated(shapes.NewSequenceSerializer, request.data)
        create = running.create_sequence if values.pop("draft") else running.create_live_sequence
        return Response(SequenceSerializer(create(self.actor, **values)).data, status=201)

    @extend_schema(request=shapes.ReadyMadeSequenceSerializer, responses={201: SequenceSerializer})
    @action(detail=False, methods=["post"], url_path="ready-made")
    def ready_made(self, request: Request) -> Response:
        """Makes a draft."""
        values = validated(shapes.ReadyMadeSequenceSerializer, request.data)
        sequence = make_ready_made(values.pop("recipe"), actor=self.actor, **values)
        return Response(SequenceSerializer(sequence).data, status=201)

    @extend_schema(request=shapes.SequenceSettingsSerializer, responses=SequenceSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        sequence = self.get_object()
        running.change_sequence(
            sequence, self.actor, **validated(shapes.SequenceSettingsSerializer, request.data, partial=True)
        )
        return Response(SequenceSerializer(sequence).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Only a draft."""
        running.delete_draft(self.get_object(), self.actor)
        return Response(status=204)

    @_switches_it
    @action(detail=True, methods=["post"], url_path="turn-on")
    def turn_on(self, request: Request, pk: str) -> Response:
        """Start a draft, or carry on after a pause."""
        return self._switch(running.turn_on)

    @_switches_it
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        """Keep everybody at their step until it is turned on again."""
        return self._switch(running.pause)

    @_switches_it
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """End it, for everybody who is in it."""
        return self._switch(running.stop)

    @extend_schema(request=shapes.SequenceExemptionsSerializer, responses=SequenceSerializer)
    @action(detail=True, methods=["post"], url_path="lift-rules")
    def lift_rules(self, request: Request, pk: str) -> Response:
        """Replace its exemptions from the sending rules."""
        sequence = self.get_object()
        running.lift_rules(
            sequence, validated(shapes.SequenceExemptionsSerializer, request.data)["exemptions"], self.actor
        )
        return Response(SequenceSerializer(sequence).data)

    @extend_schema(request=shapes.PlacedStepSerializer, responses={201: shapes.SequenceStepSerializer})
    @action(detail=True, methods=["post"], url_path="steps")
    def add_step(self, request: Request, pk: str) -> Response:
        """Add a step."""
        step = steps.add_step(self.get_object(), self.actor, **validated(shapes.PlacedStepSerializer, request.data))
        return Response(shapes.SequenceStepSerializer(step).data, status=201)

    @extend_schema(request=shapes.EnrolSerializer, responses=shapes.EnrolledSerializer)
    @action(detail=True, methods=["post"])
    def enrol(self, request: Request, pk: str) -> Response:
        """Start these people, or a segment, on it."""
        sequence, asked = self.get_object(), validated(shapes.EnrolSerializer, request.data)
        if "phones" in asked:
            joined = enrolling.enrol_phones(sequence, asked["phones"], "api", self.actor)
        else:
            joined = enrolling.enrol_segment(sequence, asked["segment"], asked.get("count"), "api", self.actor)
        return Response({"id": str(sequence.pk), "enrolled": joined})

    @extend_schema(request=shapes.ConfirmNewcomersSerializer, responses=shapes.EnrolledSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Decide on those who were there already, or came in bulk."""
        sequence, asked = self.get_object(), validated(shapes.ConfirmNewcomersSerializer, request.data)
        joined = watching.confirm(sequence, asked["count"], self.actor, start=asked["start"])
        return Response({"id": str(sequence.pk), "enrolled": joined})

    @extend_schema(responses=shapes.SequenceReportSerializer)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """How each step has done."""
        return Response(shapes.SequenceReportSerializer(self.get_object()).data)

    def _switch(self, switch: Callable[[Sequence, Actor], None]) -> Response:
        switch(sequence := self.get_object(), self.actor)
        return Response(SequenceSerializer(sequence).data)


class StepViewSet(WorkspaceViewSet):
    queryset = Step.unscoped.none()
    serializer_class = shapes.SequenceStepSerializer

    def get_queryset(self) -> QuerySet[Step]:
        return Step.objects.filter(is_deleted=False)

    @extend_schema(request=shapes.PlacedStepSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        step, values = self.get_object(), validated(shapes.PlacedStepSerializer, request.data, partial=True)
        number = values.pop("number", None)
        if values:
            steps.change_step(step, self.actor, **values)
        if number:
            steps.move_step(step, number, self.actor)
        return Response(shapes.SequenceStepSerializer(step).data)

    def destroy(self, request: Request, pk: str) -> Response:
        steps.delete_step(self.get_object(), self.actor)
        return Response(status=204)


class EnrolmentViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = Enrolment.unscoped.none()
    serializer_class = shapes.EnrolmentSerializer
    filterset_class = EnrolmentFilter

    def get_queryset(self) -> QuerySet[Enrolment]:
        return Enrolment.objects.select_related("contact", "step")

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def remove(self, request: Request, pk: str) -> Response:
        """Take this person out of the sequence."""
        exits.remove(enrolment := self.get_object(), self.actor)
        return Response(shapes.EnrolmentSerializer(enrolment).data)
