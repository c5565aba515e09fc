"""REST: an import that was uploaded with `preview`, and waits to be checked."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.importing import chunks, imports
from contacts.importing.api import ImportSerializer
from contacts.importing.forms import USE_LABELS
from contacts.importing.layout import Layout, Use
from contacts.importing.models import Import, Stage
from crm.api.fields import WithoutNulls, validated
from crm.api.views import WorkspaceViewSet
from crm.errors import Refusal

_PEOPLE_SHOWN = 5


class ImportColumnSerializer(serializers.Serializer):
    index = serializers.IntegerField()
    heading = serializers.CharField()
    use = serializers.ChoiceField([use.value for use in Use])
    examples = serializers.ListField(child=serializers.CharField())
    kind = serializers.CharField()
    day_first = serializers.BooleanField(help_text="How its dates are read.")
    doubt = serializers.CharField(help_text="A value that reads two ways.")


class ImportedPersonSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    phone = serializers.CharField()
    name = serializers.CharField()
    tags = serializers.ListField(child=serializers.CharField())
    fields = serializers.DictField()  # type: ignore[assignment]


class ImportPreviewSerializer(serializers.Serializer):
    columns = ImportColumnSerializer(many=True)
    people = ImportedPersonSerializer(many=True, help_text="The first few, as they would be saved.")


class ColumnChangeSerializer(WithoutNulls):
    index = serializers.IntegerField(min_value=0)
    use = serializers.ChoiceField([use.value for use in USE_LABELS], required=False)
    day_first = serializers.BooleanField(required=False)


class RevisionSerializer(WithoutNulls):
    source = serializers.CharField(required=False, help_text="The list's name.")  # type: ignore[assignment]
    country = serializers.CharField(required=False)
    opt_in_source = serializers.CharField(required=False, allow_blank=True)
    columns = ColumnChangeSerializer(many=True, required=False)


class ImportPreviewViewSet(WorkspaceViewSet):
    queryset = Import.unscoped.none()
    serializer_class = ImportSerializer

    def get_queryset(self) -> QuerySet[Import]:
        return Import.objects.all()

    @extend_schema(responses=ImportPreviewSerializer)
    @action(detail=True)
    def preview(self, request: Request, pk: str) -> Response:
        """What each column was taken to hold. The import's own counts forecast the result."""
        layout = Layout.from_json((job := self._waiting()).layout)
        columns = [vars(column) | {"index": index} for index, column in enumerate(layout.columns)]
        people = chunks.first_records(job, _PEOPLE_SHOWN) if layout.has_phone else []
        return Response(ImportPreviewSerializer({"columns": columns, "people": people}).data)

    @extend_schema(request=RevisionSerializer)
    @action(detail=True, methods=["post"])
    def revise(self, request: Request, pk: str) -> Response:
        """Change the list's details, or what some columns hold. The rows are then checked again."""
        job, given = self._waiting(), validated(RevisionSerializer, request.data)
        details = imports.ListDetails(
            given.get("source", job.list_name),
            given.get("country", job.country),
            given.get("opt_in_source", job.opt_in_source),
        )
        imports.revise_preview(job, _changed(Layout.from_json(job.layout), given.get("columns", [])), details)
        return Response(ImportSerializer(job).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, pk: str) -> Response:
        """Import it as previewed."""
        job = self._waiting()
        imports.accept_preview(job, job.list_name, self.actor)
        return Response(ImportSerializer(job).data)

    def _waiting(self) -> Import:
        job = self.get_object()
        if job.stage != Stage.PREVIEW:
            advice = "Upload a file with `preview`, and wait until its stage is `preview`."
            raise Refusal(f"This import's stage is `{job.stage}`. {advice}", code="no_preview")
        return job


def _changed(layout: Layout, changes: list[dict[str, Any]]) -> Layout:
    columns = list(layout.columns)
    for change in changes:
        if (index := change.pop("index")) >= len(columns):
            raise Refusal(f"The file's columns are numbered 0 to {len(columns) - 1}.", field="columns.index")
        if columns[index].use == Use.AS_EXPORTED:
            raise Refusal(f"Column {index} is read as it was exported. Leave it out.", field="columns.index")
        columns[index] = replace(columns[index], **change)
    return replace(layout, columns=columns)
