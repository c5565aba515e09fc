"""REST: `contacts/`."""

from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contacts import consent
from contacts.erasing import erase_contacts
from contacts.export_format import HISTORY
from contacts.exporting import export_contacts
from contacts.fields.definitions import fields_by_name
from contacts.filters import ContactFilter
from contacts.merging import merge_contacts, preview_merge, with_details
from contacts.models import MAX_NAME_LENGTH, MAX_TAG_LENGTH, Alias, Contact, Route
from contacts.renumbering import forget_number
from contacts.saving import OptIn, edit_contact, save_contact, set_retired, set_test_number
from crm.api.errors import described
from crm.api.fields import IdField, TimeField, WithoutNulls, page_of, validated
from crm.api.views import AnyAccept, WorkspaceViewSet
from crm.errors import Refusal
from crm.workspaces.tenancy import lock_workspace

MAX_BULK_ROWS = 1000
_ROWS_PER_COMMIT = 20
_BLANKABLE: dict[str, Any] = {"required": False, "allow_blank": True, "allow_null": True}


class OptInSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        # Built here, because DRF keeps the attribute `source` for itself.
        return {
            "source": serializers.CharField(max_length=500, help_text="Where they agreed."),
            "at": TimeField(required=False, allow_null=True, help_text="Without it, it is attested."),
            "evidence": serializers.CharField(max_length=5000, **_BLANKABLE),
        }


class ContactInputSerializer(WithoutNulls):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            "phone": serializers.CharField(max_length=200),
            "name": serializers.CharField(max_length=MAX_NAME_LENGTH, **_BLANKABLE),
            "tags": serializers.ListField(child=serializers.CharField(max_length=MAX_TAG_LENGTH), required=False),
            "fields": serializers.DictField(
                required=False, help_text="Each value is checked against its field's type."
            ),
            "source": serializers.CharField(max_length=MAX_NAME_LENGTH, help_text="A list's name.", **_BLANKABLE),
            "opt_in": OptInSerializer(required=False, allow_null=True),
        }


class ContactSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            "id": serializers.CharField(),
            "phone": serializers.CharField(allow_null=True),
            "user_id": serializers.CharField(allow_null=True, help_text="Where messages go while there is no phone."),
            "name": serializers.CharField(),
            "tags": serializers.ListField(child=serializers.CharField()),
            "fields": serializers.DictField(),
            "sources": serializers.ListField(child=serializers.CharField()),
            "marketing": serializers.ChoiceField(["opted_in", "opted_out", "none"]),
            "opt_in": OptInSerializer(allow_null=True),
            "opt_out_review": serializers.BooleanField(),
            "blocked": serializers.BooleanField(),
            "is_test_number": serializers.BooleanField(),
            **{time: serializers.DateTimeField(allow_null=True) for time in (*HISTORY, "retired_at")},
        }

    def to_representation(self, instance: Contact) -> dict[str, Any]:
        standing = instance.known_standing
        shown = {
            "phone": instance.phone or None,
            "user_id": instance.user_id or None,
            "sources": [member.source.name for member in instance.source_members.all()],
            "marketing": instance.marketing,
            "opt_in": {"source": instance.opt_in_source, "at": instance.opted_in_at}
            if instance.opt_in_source
            else None,
            "opt_out_review": standing.review_since is not None,
            "blocked": standing.blocked_at is not None,
        }
        return super().to_representation(vars(instance) | shown)


class ContactEditSerializer(WithoutNulls):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            "phone": serializers.CharField(max_length=200, required=False),
            "was_mistyped": serializers.BooleanField(
                default=True, help_text="With a new `phone`: the old one is a stranger's. False if they have moved."
            ),
            "name": serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True),
            "tags": serializers.ListField(child=serializers.CharField(max_length=MAX_TAG_LENGTH), required=False),
            "fields": serializers.DictField(required=False, help_text="Those given change, and null erases one."),
        }


class TestNumberSerializer(serializers.Serializer):
    is_test_number = serializers.BooleanField()


class OtherNumberSerializer(serializers.Serializer):
    phone = serializers.CharField(source="address", max_length=200)


@extend_schema_field(ContactInputSerializer)
class _RowField(serializers.JSONField):
    """Checked later, so that one bad row is not a bad request."""


class BulkUpsertSerializer(serializers.Serializer):
    contacts = serializers.ListField(child=_RowField(allow_null=True), max_length=MAX_BULK_ROWS)


class BulkResultSerializer(serializers.Serializer):
    status = serializers.ChoiceField(["created", "updated", "rejected"])
    id = serializers.CharField(allow_null=True)
    phone = serializers.CharField(allow_null=True)
    error = serializers.DictField(allow_null=True, help_text="With the `code`, `message` and `fields` of any error.")


class BulkResultsSerializer(serializers.Serializer):
    results = BulkResultSerializer(many=True, help_text="One for each row, in order.")


class MergeSerializer(serializers.Serializer):
    other = IdField(Contact, help_text="The contact that goes.")
    preview = serializers.BooleanField(default=False, help_text="Show the result, and change nothing.")


class MergedSerializer(ContactSerializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        lost = serializers.DictField(required=False, help_text="The other's details that the result does not have.")
        return super().get_fields() | {"lost": lost}


_changes_them = extend_schema(request=None, responses=ContactSerializer)


class ContactViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Contact.unscoped.none()
    serializer_class = ContactSerializer
    filterset_class = ContactFilter

    def get_queryset(self) -> QuerySet[Contact]:
        return with_details()

    @extend_schema(request=ContactInputSerializer, responses={200: ContactSerializer, 201: ContactSerializer})
    def create(self, request: Request) -> Response:
        """Add or update by phone. Tags are added and fields merged. It never undoes an opt-out."""
        contact, created = self._save(request.data)
        return self._show(contact, 201 if created else 200)

    @extend_schema(request=BulkUpsertSerializer, responses=BulkResultsSerializer)
    @action(detail=False, methods=["post"])
    def bulk(self, request: Request) -> Response:
        """Add or update up to 1,000, in order. A row that is refused does not stop the others."""
        given = BulkUpsertSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        rows = given.validated_data["contacts"]
        results: list[dict[str, Any]] = []
        for start in range(0, len(rows), _ROWS_PER_COMMIT):
            with lock_workspace():
                results += map(self._result_for, rows[start : start + _ROWS_PER_COMMIT])
        return Response({"results": results})

    @extend_schema(request=ContactEditSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change the keys given. Here `tags` replaces their tags, and a blank erases."""
        with lock_workspace():
            contact, given = self.get_object(), validated(ContactEditSerializer, request.data)
            known = fields_by_name()
            given["fields"] = {
                known[folded].key if (folded := name.strip().casefold()) in known else name: value
                for name, value in given.get("fields", {}).items()
            }
            as_it_is = {"phone": contact.address, "name": contact.name, "tags": contact.tags}
            edit_contact(contact, actor=self.actor, **as_it_is | given)
        return self._show(contact)

    def destroy(self, request: Request, pk: str) -> Response:
        """Erase them, with their messages. Their opt-out and holds are kept."""
        erase_contacts(Contact.objects.filter(pk=self.get_object().pk), self.actor)
        return Response(status=204)

    @_changes_them
    @action(detail=True, methods=["post"], url_path="opt-out")
    def opt_out(self, request: Request, pk: str) -> Response:
        """Opt them out of marketing. Only they can undo it."""
        consent.staff_opt_out(contact := self.get_object(), self.actor, route=Route.API)
        return self._show(contact)

    @_changes_them
    @action(detail=True, methods=["post"])
    def block(self, request: Request, pk: str) -> Response:
        """Stop messages of every kind."""
        consent.set_blocked(contact := self.get_object(), self.actor, blocked=True, route=Route.API)
        return self._show(contact)

    @_changes_them
    @action(detail=True, methods=["post"])
    def unblock(self, request: Request, pk: str) -> Response:
        """Allow messages again. An opt-out still holds."""
        consent.set_blocked(contact := self.get_object(), self.actor, blocked=False, route=Route.API)
        return self._show(contact)

    @_changes_them
    @action(detail=True, methods=["post"])
    def retire(self, request: Request, pk: str) -> Response:
        """Take them off marketing, until they write or are brought back."""
        set_retired(contact := self.get_object(), self.actor, retired=True)
        return self._show(contact)

    @_changes_them
    @action(detail=True, methods=["post"], url_path="bring-back")
    def bring_back(self, request: Request, pk: str) -> Response:
        """Undo their retiring."""
        set_retired(contact := self.get_object(), self.actor, retired=False)
        return self._show(contact)

    @extend_schema(request=TestNumberSerializer)
    @action(detail=True, methods=["post"], url_path="test-number", area="settings", also_needs="contacts:write")
    def test_number(self, request: Request, pk: str) -> Response:
        """Make them a staff test number, or an ordinary contact again. Needs `contacts:write` too."""
        set_test_number(contact := self.get_object(), self.actor, **validated(TestNumberSerializer, request.data))
        return self._show(contact)

    @extend_schema(responses=page_of("OtherNumbers", OtherNumberSerializer))
    @action(detail=True, url_path="other-numbers")
    def other_numbers(self, request: Request, pk: str) -> Response:
        """The numbers that they had before a move or a merge."""
        return Response({"results": OtherNumberSerializer(self._other_numbers(), many=True).data, "next": None})

    @extend_schema(request=OtherNumberSerializer, responses={204: None})
    @action(detail=True, methods=["post"], url_path="forget-number")
    def forget_number(self, request: Request, pk: str) -> Response:
        """One of their other numbers is not theirs any more."""
        alias = self._other_numbers().filter(**validated(OtherNumberSerializer, request.data)).first()
        if alias is None:
            raise Refusal("Give one of their other numbers, as `other-numbers/` lists it.", field="phone")
        forget_number(alias, self.actor)
        return Response(status=204)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR}, filters=True)
    @action(detail=False, content_negotiation_class=AnyAccept, pagination_class=None)
    def export(self, request: Request) -> StreamingHttpResponse:
        """Everyone who matches the filters, as a file that imports again unchanged."""
        return export_contacts(self.filter_queryset(Contact.objects.all()), "contacts", self.actor)

    @extend_schema(request=MergeSerializer, responses=MergedSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, pk: str) -> Response:
        """This contact's details win, except that the stricter consent does. The other's history joins it."""
        keep, given = self.get_object(), MergeSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        ids = keep.pk, given.validated_data["other"].pk
        merged = preview_merge(*ids) if given.validated_data["preview"] else merge_contacts(*ids, self.actor)
        return Response({**MergedSerializer(merged.contact).data, "lost": merged.lost})

    def _other_numbers(self) -> QuerySet[Alias]:
        return self.get_object().aliases.filter(address__startswith="+").order_by("pk")

    def _save(self, data: Any) -> tuple[Contact, bool]:
        given = ContactInputSerializer(data=data)
        given.is_valid(raise_exception=True)
        values = {name: value for name, value in given.validated_data.items() if value is not None}
        if opt_in := values.get("opt_in"):
            values["opt_in"] = OptIn(opt_in["source"], opt_in.get("at"), opt_in.get("evidence") or "")
        return save_contact(route=Route.API, actor=self.actor, **values)

    def _result_for(self, row: Any) -> dict[str, Any]:
        try:
            contact, created = self._save(row)
        except (Refusal, serializers.ValidationError) as problem:
            return {"status": "rejected", "id": None, "phone": None, **described(problem)}
        status = "created" if created else "updated"
        return {"status": status, "id": str(contact.pk), "phone": contact.phone or None, "error": None}

    def _show(self, contact: Contact, status: int = 200) -> Response:
        return Response(ContactSerializer(self.get_queryset().get(pk=contact.pk)).data, status=status)


def contacts_page(view: WorkspaceViewSet, contacts: QuerySet[Contact]) -> Response:
    page = view.paginate_queryset(with_details(contacts))
    return view.get_paginated_response(ContactSerializer(page, many=True).data)
