"""REST: `fields/`."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.fields import changing
from contacts.models import MAX_NAME_LENGTH, FieldDefinition, FieldType
from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet


class FieldNameSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class FieldTypeSerializer(serializers.Serializer):
    type = serializers.ChoiceField(FieldType.choices)


class NewFieldSerializer(FieldNameSerializer, FieldTypeSerializer):
    pass


class RetypeSerializer(FieldTypeSerializer):
    may_lose = serializers.IntegerField(min_value=0, default=0, help_text="How many values may be deleted.")


class RetypingSerializer(serializers.Serializer):
    converted = serializers.IntegerField()
    lost = serializers.IntegerField()
    examples = serializers.ListField(child=serializers.CharField(), help_text="Some that would be lost.")


class ContactFieldSerializer(FieldTypeSerializer):
    id = serializers.CharField()
    key = serializers.CharField(help_text="Its key in a contact's `fields`. Renaming does not change it.")
    name = serializers.CharField(source="__str__")


class FieldViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = FieldDefinition.unscoped.none()
    serializer_class = ContactFieldSerializer

    def get_queryset(self) -> QuerySet[FieldDefinition]:
        return FieldDefinition.objects.filter(is_deleted=False)

    @extend_schema(request=NewFieldSerializer, responses={201: ContactFieldSerializer})
    def create(self, request: Request) -> Response:
        """Add a field for contacts."""
        given = validated(NewFieldSerializer, request.data)
        field = changing.add_field(given["name"], FieldType(given["type"]), self.actor)
        return Response(ContactFieldSerializer(field).data, status=201)

    @extend_schema(request=FieldNameSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename it."""
        field = self.get_object()
        changing.rename_field(field, validated(FieldNameSerializer, request.data)["name"], self.actor)
        return Response(ContactFieldSerializer(field).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete it, with every contact's value."""
        changing.delete_field(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(parameters=[FieldTypeSerializer], responses=RetypingSerializer)
    @action(detail=True)
    def retyping(self, request: Request, pk: str) -> Response:
        """What a change of type would do to the values."""
        field, wanted = self.get_object(), validated(FieldTypeSerializer, request.query_params)["type"]
        return Response(RetypingSerializer(changing.preview_retyping(field, FieldType(wanted))).data)

    @extend_schema(request=RetypeSerializer)
    @action(detail=True, methods=["post"])
    def retype(self, request: Request, pk: str) -> Response:
        """Change its type. Refused if more values than `may_lose` would not convert."""
        field, given = self.get_object(), validated(RetypeSerializer, request.data)
        changing.retype_field(field, FieldType(given["type"]), self.actor, may_lose=given["may_lose"])
        return Response(ContactFieldSerializer(self.get_object()).data)
