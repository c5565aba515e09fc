"""REST: `notes/`."""

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.models import Contact
from contacts.notes.models import MAX_NOTE_LENGTH, Note
from contacts.notes.writing import add_note, delete_note
from crm.api.fields import IdField, validated
from crm.api.filters import TimeFilter, WholeNumberFilter
from crm.api.views import WorkspaceViewSet


class ContactNoteSerializer(serializers.Serializer):
    id = serializers.CharField()
    contact = serializers.CharField(source="contact_id")
    text = serializers.CharField()
    author = serializers.CharField()
    written_at = serializers.DateTimeField()


class NewContactNoteSerializer(serializers.Serializer):
    contact = IdField(Contact)
    text = serializers.CharField(max_length=MAX_NOTE_LENGTH)


class NoteFilter(filters.FilterSet):
    contact = WholeNumberFilter(field_name="contact_id")
    since = TimeFilter(field_name="written_at", lookup_expr="gte", label="Written since")


class NoteViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = Note.unscoped.none()
    serializer_class = ContactNoteSerializer
    filterset_class = NoteFilter

    def get_queryset(self) -> QuerySet[Note]:
        return Note.objects.all()

    @extend_schema(request=NewContactNoteSerializer, responses={201: ContactNoteSerializer})
    def create(self, request: Request) -> Response:
        """Write a note about a contact, who never sees it."""
        note = add_note(actor=self.actor, **validated(NewContactNoteSerializer, request.data))
        return Response(ContactNoteSerializer(note).data, status=201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a note, whoever wrote it."""
        delete_note(self.get_object(), self.actor, is_admin=True)
        return Response(status=204)
