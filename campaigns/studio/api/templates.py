from django.db.models import QuerySet
from django.utils import timezone
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.studio import drafting, replacing, submitting
from campaigns.studio.api import shapes
from campaigns.studio.copying import copy_template, destination_of_key
from campaigns.studio.edit_limits import edit_allowance
from campaigns.studio.models import Draft
from campaigns.studio.review import channel_of, review_of_template, shown_channel
from campaigns.studio.uses import uses_of
from crm.api.fields import IdField, WithoutNulls, validated
from crm.api.views import WorkspaceViewSet
from crm.whatsapp.models import Channel, Template
from crm.whatsapp.shapes import as_integer
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import in_workspace

_A_DRAFT = {201: shapes.ReviewedTemplateDraftSerializer}


class TemplateFilter(filters.FilterSet):
    name = filters.CharFilter()
    language = filters.CharFilter(lookup_expr="iexact")
    category = filters.CharFilter(lookup_expr="iexact")
    status = filters.CharFilter(lookup_expr="iexact")
    channel = filters.CharFilter(method="of_channel", help_text="Only the templates that this channel can use.")

    def of_channel(self, templates: QuerySet[Template], name: str, value: str) -> QuerySet[Template]:
        channel_id = as_integer(value, largest=2**63 - 1)
        return templates.none() if channel_id is None else templates.filter(account__channels=channel_id)


class TemplateUsageSerializer(serializers.Serializer):
    uses = serializers.ListField(child=serializers.CharField())
    waiting_messages = serializers.IntegerField()
    edit_obstacle = serializers.CharField(help_text="Why Meta would refuse an edit now; empty if it would not.")
    edits_left = serializers.IntegerField(allow_null=True)


class TemplateLanguageSerializer(serializers.Serializer):
    language = serializers.CharField()


class TemplateCopySerializer(WithoutNulls):
    channel = IdField(Channel, required=False, help_text="A number of the account to copy it to. By default, its own.")


class TemplateCopyOutSerializer(WithoutNulls):
    api_key = serializers.CharField(max_length=200, help_text="A key of the workspace to copy it to.")
    channel = serializers.CharField(required=False, help_text="A number there. Needed if it has several accounts.")


class TemplateRepointSerializer(serializers.Serializer):
    to = IdField(Template)


class TemplateRepointingSerializer(serializers.Serializer):
    moved = serializers.ListField(child=serializers.CharField())
    left = serializers.ListField(child=serializers.CharField(), help_text="What could not move, each with the reason.")


class TemplateViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Template.unscoped.none()
    serializer_class = shapes.TemplateSerializer
    filterset_class = TemplateFilter

    def get_queryset(self) -> QuerySet[Template]:
        return Template.objects.select_related("account")

    @extend_schema(parameters=[OpenApiParameter("even_if_used", bool)])
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete this language at Meta. Refused while something uses it, unless `even_if_used` is true."""
        even_if_used = request.query_params.get("even_if_used") == "true"
        submitting.delete_template(self.get_object(), self.actor, even_if_used=even_if_used)
        return Response(status=204)

    @extend_schema(responses=TemplateUsageSerializer)
    @action(detail=True)
    def usage(self, request: Request, pk: str) -> Response:
        """What an edit or a deletion would affect, and whether Meta would take an edit."""
        template = self.get_object()
        allowance = edit_allowance(template, timezone.now())
        usage = {
            "uses": [use.label for use in uses_of(template)],
            "waiting_messages": submitting.waiting_messages(template),
            "edit_obstacle": allowance.obstacle,
            "edits_left": allowance.left,
        }
        return Response(TemplateUsageSerializer(usage).data)

    @extend_schema(responses=shapes.ContentCheckSerializer)
    @action(detail=True, url_path="content-check")
    def content_check(self, request: Request, pk: str) -> Response:
        """The promotion in a utility or recategorised template, and advice on its wording."""
        template = self.get_object()
        review = review_of_template(template, shown_channel(template.account_id))
        return Response(shapes.ContentCheckSerializer(review).data)

    @extend_schema(request=None, responses=_A_DRAFT)
    @action(detail=True, methods=["post"])
    def edit(self, request: Request, pk: str) -> Response:
        """The draft of an edit, begun unless there is one."""
        return _created(drafting.start_edit(self.get_object()))

    @extend_schema(request=TemplateLanguageSerializer, responses=_A_DRAFT)
    @action(detail=True, methods=["post"], url_path="add-language")
    def add_language(self, request: Request, pk: str) -> Response:
        """A draft with the same name in another language, its words left to translate."""
        template = self.get_object()
        return _created(drafting.start_translation(template, **validated(TemplateLanguageSerializer, request.data)))

    @extend_schema(request=TemplateCopySerializer, responses=_A_DRAFT)
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, pk: str) -> Response:
        """A draft of a new template like this one."""
        template = self.get_object()
        channel = validated(TemplateCopySerializer, request.data).get("channel")
        return _created(copy_template(template, channel or channel_of(template.account_id), self.actor))

    @extend_schema(request=TemplateCopyOutSerializer, responses=_A_DRAFT)
    @action(detail=True, methods=["post"], url_path="copy-to-workspace")
    def copy_to_workspace(self, request: Request, pk: str) -> Response:
        """A draft in another workspace, with its own copies of the files. Submit it with that workspace's key."""
        template, given = self.get_object(), validated(TemplateCopyOutSerializer, request.data)
        channel = destination_of_key(given["api_key"], given.get("channel", ""))
        # Neither workspace's log names the other's key.
        draft = copy_template(template, channel, Actor("An API caller with keys to both workspaces"))
        with in_workspace(channel.workspace):
            return _created(draft)

    @extend_schema(request=None, responses=_A_DRAFT)
    @action(detail=True, methods=["post"], url_path="copy-without-promotion")
    def copy_without_promotion(self, request: Request, pk: str) -> Response:
        """For a utility or recategorised template: a utility draft less the sentences and buttons that promote."""
        return _created(replacing.start_copy_without_promotion(self.get_object()))

    @extend_schema(request=TemplateRepointSerializer, responses=TemplateRepointingSerializer)
    @action(detail=True, methods=["post"])
    def repoint(self, request: Request, pk: str) -> Response:
        """Move what uses it to an approved template whose variables fit."""
        old = self.get_object()
        result = replacing.repoint(old, validated(TemplateRepointSerializer, request.data)["to"], self.actor)
        left = [f"{use.label}: {reason}" for use, reason in result.left]
        return Response({"moved": [use.label for use in result.moved], "left": left})

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def unpause(self, request: Request, pk: str) -> Response:
        """Ask Meta to lift its pause."""
        submitting.unpause(template := self.get_object(), self.actor)
        return Response(self.get_serializer(template).data)


def _created(draft: Draft) -> Response:
    return Response(shapes.ReviewedTemplateDraftSerializer(draft).data, status=201)
