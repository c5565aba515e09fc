from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import validated
from crm.api.views import AnyAccept, WorkspaceViewSet
from crm.media import serving, storing
from crm.media.models import File

# What the form around a file may add to a request's length.
_ENVELOPE = 2**16


class NewFileSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)


class StoredFileSerializer(serializers.ModelSerializer):
    id = serializers.CharField()
    kind = serializers.CharField(help_text="image, video, audio, document or sticker.")
    reference = serializers.CharField(help_text="The value that puts this file in a template's media variable.")

    class Meta:
        model = File
        fields = ["id", "reference", "name", "kind", "mime_type", "size", "created_at"]


class FileViewSet(mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = File.unscoped.none()
    serializer_class = StoredFileSerializer
    parser_classes = [MultiPartParser]

    def refuse_oversized(self, length: int) -> None:
        storing.refuse_oversized(length - _ENVELOPE)

    def get_queryset(self) -> QuerySet[File]:
        return File.objects.all()

    @extend_schema(request=NewFileSerializer, responses={201: StoredFileSerializer})
    def create(self, request: Request) -> Response:
        """Store a file to send. One that nothing uses is deleted after 30 days."""
        given = validated(NewFileSerializer, request.data)["file"]
        return Response(StoredFileSerializer(storing.store(given, given.name)).data, status=201)

    @extend_schema(responses={(200, "application/octet-stream", "*/*"): OpenApiTypes.BINARY})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def content(self, request: Request, pk: str) -> HttpResponseBase:
        """The file's bytes."""
        return serving.respond(self.get_object(), request)
