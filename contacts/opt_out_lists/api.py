"""REST: `opt-out-lists/`."""

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.importing.api import MAX_PROBLEMS_SHOWN
from contacts.importing.imports import refuse_oversized
from contacts.opt_out_lists import lists
from contacts.opt_out_lists.models import OptOutList, RejectedOptOut
from crm.api.views import AnyAccept, WorkspaceViewSet


class OptOutUploadSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    country = serializers.CharField(default="", allow_blank=True, help_text="For numbers without a country code.")


class RejectedOptOutSerializer(serializers.ModelSerializer):
    class Meta:
        model = RejectedOptOut
        fields = ["row", "value", "cause", "message"]


class OptOutListSerializer(serializers.ModelSerializer):
    id = serializers.CharField()
    status = serializers.CharField(source="stage", help_text="reading, checking, preview, applying, done or failed.")
    rejected_count = serializers.IntegerField(source="rejected")
    rejected = serializers.SerializerMethodField(help_text="The first 1,000.")

    class Meta:
        model = OptOutList
        fields = [
            *("id", "status", "error", "file_name", "country", "created_at", "confirmed_at", "unread_sheets"),
            *("numbers", "already_opted_out", "contacts", "duplicates", "rejected_count", "rejected"),
        ]

    @extend_schema_field(RejectedOptOutSerializer(many=True))
    def get_rejected(self, job: OptOutList) -> object:
        return RejectedOptOutSerializer(job.rejections.defer("cells")[:MAX_PROBLEMS_SHOWN], many=True).data


class OptOutListViewSet(mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = OptOutList.unscoped.none()
    serializer_class = OptOutListSerializer
    parser_classes = [MultiPartParser]

    def refuse_oversized(self, length: int) -> None:
        refuse_oversized(length)

    def get_queryset(self) -> QuerySet[OptOutList]:
        return OptOutList.objects.all()

    @extend_schema(request=OptOutUploadSerializer, responses={201: OptOutListSerializer})
    def create(self, request: Request) -> Response:
        """Count a file of opt-outs in the background. Once its status is `preview`, confirm it."""
        upload = OptOutUploadSerializer(data=request.data)
        upload.is_valid(raise_exception=True)
        file = upload.validated_data["file"]
        job = lists.upload_list(file, file.name, upload.validated_data["country"], self.actor)
        return Response(OptOutListSerializer(job).data, status=201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Discard a list that has not been confirmed."""
        lists.discard_list(self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        """Opt them all out, in the background. This cannot be undone."""
        lists.confirm_list(job := self.get_object(), self.actor)
        return Response(OptOutListSerializer(job).data)

    @extend_schema(responses={(200, "text/csv"): str})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def rejected(self, request: Request, pk: str) -> StreamingHttpResponse:
        """Every rejected row, as a file to correct and upload."""
        return lists.rejected_rows_file(self.get_object())
