"""REST: `workspace-exports/`."""

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.lifecycle.exporting import exports
from campaigns.lifecycle.models import WorkspaceExport
from crm.api.views import AnyAccept, WorkspaceViewSet


class WorkspaceExportSerializer(serializers.ModelSerializer):
    id = serializers.CharField()
    size = serializers.IntegerField(allow_null=True, help_text="In bytes, once it has been made.")
    note = serializers.CharField(allow_blank=True, help_text="Why it failed, or was removed.")
    expires_at = serializers.DateTimeField(allow_null=True)

    class Meta:
        model = WorkspaceExport
        fields = ("id", "status", "requested_by", "created_at", "finished_at", "expires_at", "size", "note")


class WorkspaceExportViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = WorkspaceExport.unscoped.none()
    serializer_class = WorkspaceExportSerializer
    needs_full_access = True

    def get_queryset(self) -> QuerySet[WorkspaceExport]:
        return WorkspaceExport.objects.all()

    @extend_schema(request=None, responses={202: WorkspaceExportSerializer})
    def create(self, request: Request) -> Response:
        """Start an export of the whole workspace, unless one is being made. Ask for it until it is `ready`."""
        return Response(WorkspaceExportSerializer(exports.request_export(self.actor)).data, status=202)

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete its file, or give up making it."""
        exports.discard(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def download(self, request: Request, pk: str) -> HttpResponseBase:
        """The ZIP. Refused with `not_ready` unless the export is `ready`."""
        return exports.download(self.get_object(), self.actor)
