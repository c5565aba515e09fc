from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.studio import drafting, library, starters, submitting
from campaigns.studio.api import shapes
from campaigns.studio.definition import Definition
from campaigns.studio.models import Draft
from campaigns.studio.review import review_of
from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from crm.whatsapp.models import Channel


class DraftViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Draft.unscoped.none()

    def get_queryset(self) -> QuerySet[Draft]:
        return Draft.objects.select_related("account")

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return shapes.TemplateDraftSerializer if self.action == "list" else shapes.ReviewedTemplateDraftSerializer

    @extend_schema(request=shapes.NewTemplateDraftSerializer, responses={201: shapes.ReviewedTemplateDraftSerializer})
    def create(self, request: Request) -> Response:
        """Save a draft, however unfinished. `review` says what Meta would refuse."""
        channel, definition = _new_definition(request)
        with transaction.atomic():
            draft = drafting.start_draft(channel.account, definition)
            drafting.save_draft(draft, definition)
        return Response(self.get_serializer(draft).data, status=201)

    @extend_schema(request=shapes.NewTemplateDraftSerializer, responses=shapes.TemplateReviewSerializer)
    @action(detail=False, methods=["post"], changes_nothing=True)
    def check(self, request: Request) -> Response:
        """The `review` that such a draft would get. Nothing is saved."""
        channel, definition = _new_definition(request)
        unsaved = Draft(account=channel.account, content=definition.to_json())
        return Response(shapes.TemplateReviewSerializer(review_of(unsaved)).data)

    @extend_schema(request=shapes.TemplateDefinitionSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Each key given replaces the draft's own."""
        draft = self.get_object()
        values = validated(shapes.TemplateDefinitionSerializer, request.data)
        drafting.save_draft(draft, Definition.from_json(draft.content | values))
        return Response(self.get_serializer(draft).data)

    def destroy(self, request: Request, pk: str) -> Response:
        drafting.discard_draft(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(request=None, responses=shapes.TemplateSerializer)
    @action(detail=True, methods=["post"])
    def submit(self, request: Request, pk: str) -> Response:
        """Send it to Meta for review. If Meta takes it the draft is gone, and otherwise it is kept."""
        return Response(shapes.TemplateSerializer(submitting.submit(self.get_object(), self.actor)).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="as-new")
    def as_new(self, request: Request, pk: str) -> Response:
        """Turn an edit into a new template, so that the old one goes on sending during the review."""
        drafting.make_new_template(draft := self.get_object())
        return Response(self.get_serializer(draft).data)


def _new_definition(request: Request) -> tuple[Channel, Definition]:
    values = validated(shapes.NewTemplateDraftSerializer, request.data)
    channel, name = values.pop("channel"), values.pop("starter", "")
    base = library.starter_for(channel, name, values.get("language", "")) if name else Definition()
    return channel, Definition.from_json(base.to_json() | values)


class TemplateStarterSerializer(serializers.Serializer):
    name = serializers.CharField(source="definition.name")
    title = serializers.CharField()
    purpose = serializers.CharField()
    definition = shapes.TemplateDefinitionSerializer()


class StarterViewSet(WorkspaceViewSet):
    queryset = Draft.unscoped.none()
    serializer_class = TemplateStarterSerializer
    pagination_class = None

    @extend_schema(parameters=[OpenApiParameter("language", str)], responses=TemplateStarterSerializer(many=True))
    def list(self, request: Request) -> Response:
        """Templates to start a draft from. In English, unless they are written in the language asked for."""
        found = starters.starters(self.workspace.name, request.query_params.get("language", "en")[:20])
        return Response(self.get_serializer(found.values(), many=True).data)
