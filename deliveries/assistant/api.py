"""REST: `assistant/`."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from deliveries.assistant import activity, editing
from deliveries.assistant.acting import outcome_of
from deliveries.assistant.models import LANGUAGES, Answer, Assistant, Mode, Outcome, Reason, Turn


class AssistantCountsSerializer(serializers.Serializer):
    answered = serializers.IntegerField()
    drafted = serializers.IntegerField()
    handed_over = serializers.IntegerField()
    quiet = serializers.IntegerField()


class AssistantSerializer(serializers.Serializer):
    mode = serializers.ChoiceField(Mode.choices)
    language = serializers.ChoiceField(list(LANGUAGES))
    hand_over_message = serializers.CharField(allow_blank=True, help_text="Sent in automatic mode. Empty says nothing.")
    has_model = serializers.BooleanField(read_only=True, help_text="Whether the operator has set a language model.")
    last_30_days = AssistantCountsSerializer(read_only=True)


class AssistantAnswerSerializer(serializers.Serializer):
    id = serializers.CharField(read_only=True)
    questions = serializers.ListField(
        child=serializers.CharField(), max_length=editing.MAX_WORDINGS, help_text="The ways in which customers ask."
    )
    text = serializers.CharField(help_text="Sent exactly as it is.")


class AssistantQuestionSerializer(serializers.Serializer):
    text = serializers.CharField()


class AssistantFindingSerializer(serializers.Serializer):
    outcome = serializers.ChoiceField(Outcome.choices)
    reason = serializers.ChoiceField(Reason.choices)
    explanation = serializers.CharField(source="get_reason_display")
    answer = AssistantAnswerSerializer(allow_null=True, help_text="After a hand-over, this is its closest guess.")


class AssistantTurnSerializer(AssistantFindingSerializer):
    id = serializers.CharField()
    contact = serializers.CharField(source="inbound.contact_id")
    channel = serializers.CharField(source="inbound.channel_id")
    question = serializers.CharField(allow_blank=True)
    needs_answer = serializers.BooleanField(help_text="It is on the list of what the assistant could not answer.")
    decided_at = serializers.DateTimeField()


class AssistantTurnFilterSerializer(serializers.Serializer):
    outcome = serializers.ChoiceField(Outcome.choices, required=False)
    needs_answer = serializers.BooleanField(required=False)


class AssistantViewSet(WorkspaceViewSet):
    serializer_class = AssistantSerializer

    def retrieve(self, request: Request) -> Response:
        """The reply assistant's settings."""
        return Response(_described(editing.current_assistant()))

    def partial_update(self, request: Request) -> Response:
        """Change the keys given."""
        given = validated(AssistantSerializer, request.data, partial=True)
        return Response(_described(editing.change_assistant(self.actor, **given)))

    @extend_schema(request=AssistantQuestionSerializer, responses=AssistantFindingSerializer)
    def try_question(self, request: Request) -> Response:
        """What it would do with a customer's first message. Nothing is sent or stored."""
        found = editing.try_question(**validated(AssistantQuestionSerializer, request.data))
        outcome = outcome_of(found, editing.current_assistant().mode)
        return Response(
            AssistantFindingSerializer(Turn(outcome=outcome, reason=found.reason, answer=found.answer)).data
        )


class AnswerViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Answer.unscoped.none()
    serializer_class = AssistantAnswerSerializer

    def get_queryset(self) -> QuerySet[Answer]:
        return Answer.objects.all()

    @extend_schema(responses={201: AssistantAnswerSerializer})
    def create(self, request: Request) -> Response:
        answer = editing.save_answer(Answer(), self.actor, **validated(AssistantAnswerSerializer, request.data))
        return Response(AssistantAnswerSerializer(answer).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        answer, given = self.get_object(), validated(AssistantAnswerSerializer, request.data, partial=True)
        return Response(AssistantAnswerSerializer(editing.save_answer(answer, self.actor, **given)).data)

    def destroy(self, request: Request, pk: str) -> Response:
        editing.delete_answer(self.get_object(), self.actor)
        return Response(status=204)


class TurnViewSet(WorkspaceViewSet):
    queryset = Turn.unscoped.none()
    serializer_class = AssistantTurnSerializer

    def get_queryset(self) -> QuerySet[Turn]:
        return Turn.objects.filter(outcome__in=activity.OUTCOMES).select_related("answer", "inbound")

    @extend_schema(parameters=[AssistantTurnFilterSerializer])
    def list(self, request: Request) -> Response:
        """What it did about each message, and why."""
        wanted = validated(AssistantTurnFilterSerializer, request.query_params.dict())
        page = self.paginate_queryset(self.get_queryset().filter(**wanted))
        return self.get_paginated_response(AssistantTurnSerializer(page, many=True).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: str) -> Response:
        """Take it off the list of what the assistant could not answer."""
        turn = self.get_object()
        editing.dismiss(turn)
        return Response(AssistantTurnSerializer(turn).data)


def _described(assistant: Assistant) -> dict[str, Any]:
    more = {"has_model": bool(settings.ASSISTANT_API_URL), "last_30_days": activity.count_outcomes(timezone.now())}
    return AssistantSerializer(vars(assistant) | more).data
