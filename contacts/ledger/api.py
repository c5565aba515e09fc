"""REST: `consent/` and `opt-outs/`. Both go by number, so they also serve people who are not contacts."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from contacts import consent, identity
from contacts.models import ConsentRecord, Route
from crm.api.views import WorkspaceViewSet


class ConsentRecordSerializer(serializers.ModelSerializer):
    id = serializers.CharField()

    class Meta:
        model = ConsentRecord
        fields = ["id", "action", "route", "at", "source", "evidence", "about", "recorded_by", "recorded_at"]


class PersonSerializer(serializers.Serializer):
    phone = serializers.CharField(max_length=200, trim_whitespace=False, help_text="A number, or a user id.")

    def validate_phone(self, text: str) -> str:
        # A plus that was not escaped in an address arrives as a space.
        lost_plus = self.context.get("from_address") and text.startswith(" ")
        return identity.read_address("+" * bool(lost_plus) + text.strip(), "phone")


class OptOutSerializer(PersonSerializer):
    evidence = serializers.CharField(max_length=5000, allow_blank=True, default="", write_only=True)
    marketing = serializers.CharField(read_only=True, default="opted_out")


@extend_schema_view(list=extend_schema(parameters=[OpenApiParameter("phone", required=True)]))
class ConsentViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    """One person's lines of the consent ledger, newest first."""

    queryset = ConsentRecord.unscoped.none()
    serializer_class = ConsentRecordSerializer

    def get_queryset(self) -> QuerySet[ConsentRecord]:
        person = PersonSerializer(data=self.request.query_params, context={"from_address": True})
        person.is_valid(raise_exception=True)
        return consent.ledger_at(person.validated_data["phone"])


class OptOutViewSet(WorkspaceViewSet):
    serializer_class = OptOutSerializer

    @extend_schema(responses={201: OptOutSerializer})
    def create(self, request: Request) -> Response:
        """Opt a number out of marketing. It need not be a contact, and does not become one."""
        given = OptOutSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        address, evidence = given.validated_data["phone"], given.validated_data["evidence"]
        consent.opt_out_address(address, self.actor, route=Route.API, evidence=evidence)
        return Response({"phone": address, "marketing": "opted_out"}, status=201)
