from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.importing import imports, reports
from contacts.importing.models import Import, ImportProblem, Stage
from crm.api.views import AnyAccept, WorkspaceViewSet

MAX_PROBLEMS_SHOWN = 1000
_STATUSES: dict[str, str] = {
    Stage.IMPORTING: "running",
    Stage.UNDOING: "running",
    Stage.DONE: "done",
    Stage.UNDONE: "done",
    Stage.FAILED: "failed",
}


class UploadSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    source = serializers.CharField(help_text="The list's name.")  # type: ignore[assignment]
    country = serializers.CharField(default="", allow_blank=True, help_text="For numbers without a country code.")
    opt_in_source = serializers.CharField(default="", allow_blank=True, help_text="Where everyone on it agreed.")
    preview = serializers.BooleanField(default=False, help_text="Write nothing until `accept/`.")


class ImportProblemSerializer(serializers.ModelSerializer):
    class Meta:
        model = ImportProblem
        fields = ["row", "column", "value", "cause", "message"]


class ImportSummarySerializer(serializers.ModelSerializer):
    id = serializers.CharField()
    status = serializers.SerializerMethodField(help_text="pending, running, done or failed.")
    error = serializers.SerializerMethodField()
    source = serializers.CharField(source="list_name")  # type: ignore[assignment]
    rejected_count = serializers.IntegerField(source="rejected")
    warning_count = serializers.IntegerField(source="warned")

    class Meta:
        model = Import
        fields = [
            *("id", "status", "stage", "error", "file_name", "source", "country", "opt_in_source"),
            *("created_at", "finished_at", "rows_total", "rows_done", "created", "updated", "duplicates"),
            *("rejected_count", "warning_count", "opted_out", "can_receive", "removed", "kept"),
        ]

    def get_status(self, job: Import) -> str:
        return _STATUSES.get(job.stage, "pending")

    def get_error(self, job: Import) -> str | None:
        return job.error or None


class ImportSerializer(ImportSummarySerializer):
    rejected = serializers.SerializerMethodField(help_text="The first 1,000.")
    warnings = serializers.SerializerMethodField(help_text="The first 1,000.")

    class Meta(ImportSummarySerializer.Meta):
        fields = [*ImportSummarySerializer.Meta.fields, "rejected", "warnings"]

    @extend_schema_field(ImportProblemSerializer(many=True))
    def get_rejected(self, job: Import) -> object:
        return ImportProblemSerializer(reports.rejections_of(job).defer("cells")[:MAX_PROBLEMS_SHOWN], many=True).data

    @extend_schema_field(ImportProblemSerializer(many=True))
    def get_warnings(self, job: Import) -> object:
        return ImportProblemSerializer(reports.warnings_of(job)[:MAX_PROBLEMS_SHOWN], many=True).data


class ImportViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Import.unscoped.none()
    parser_classes = [MultiPartParser]

    def refuse_oversized(self, length: int) -> None:
        imports.refuse_oversized(length)

    def get_queryset(self) -> QuerySet[Import]:
        return Import.objects.all()

    def get_serializer_class(self) -> type[serializers.BaseSerializer]:
        return ImportSummarySerializer if self.action == "list" else ImportSerializer

    @extend_schema(request=UploadSerializer, responses={201: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Import a file of contacts in the background. Its columns are detected."""
        upload = UploadSerializer(data=request.data)
        upload.is_valid(raise_exception=True)
        given = upload.validated_data
        details = imports.ListDetails(given["source"], given["country"], given["opt_in_source"])
        job = imports.create_import(given["file"], given["file"].name, details, self.actor, preview=given["preview"])
        return Response(ImportSerializer(job).data, status=201)

    @extend_schema(responses={(200, "text/csv"): str})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def rejected(self, request: Request, pk: str) -> StreamingHttpResponse:
        """Every rejected row, as a file to correct and import."""
        return reports.rejected_rows_file(self.get_object())

    @extend_schema(responses={(200, "text/csv"): str})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def warnings(self, request: Request, pk: str) -> StreamingHttpResponse:
        """Every warning, as CSV."""
        return reports.warnings_file(self.get_object())

    def destroy(self, request: Request, pk: str) -> Response:
        """Discard a preview. An import that has begun is undone instead."""
        imports.discard_preview(self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Take the import back, in the background. Its `stage` ends as `undone`."""
        job = self.get_object()
        imports.undo_import(job, self.actor)
        return Response(ImportSerializer(job).data)
