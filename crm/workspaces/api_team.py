"""REST: `members/`, `invitations/`, `api-keys/` and `audit-log/`."""

import django_filters as filters
from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import KnownKeysOnly, page_of, validated
from crm.api.filters import TimeFilter
from crm.api.views import WorkspaceViewSet
from crm.links import absolute_url
from crm.workspaces import invitations
from crm.workspaces.api_keys import create_api_key, revoke_api_key, workspace_keys
from crm.workspaces.members import change_role, remove_member
from crm.workspaces.models import ApiKey, AuditEntry, Invitation, Membership, Role
from crm.workspaces.scopes import SCOPES


class RoleSerializer(serializers.Serializer):
    role = serializers.ChoiceField(Role.choices)


class MemberSerializer(RoleSerializer):
    id = serializers.CharField()
    email = serializers.CharField(source="user.email")
    name = serializers.CharField(source="user.name")
    two_factor = serializers.SerializerMethodField(help_text="Whether they sign in with a second factor.")
    created_at = serializers.DateTimeField()

    def get_two_factor(self, member: Membership) -> bool:
        return hasattr(member.user, "authenticator")


class MemberViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = Membership.unscoped.none()
    serializer_class = MemberSerializer
    needs_full_access = True

    def get_queryset(self) -> QuerySet[Membership]:
        return Membership.objects.select_related("user__authenticator")

    @extend_schema(request=RoleSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change their role. A key has an admin's rights, so it can neither appoint nor change an owner."""
        change_role(self.key, self.get_object(), Role(validated(RoleSerializer, request.data)["role"]))
        return Response(MemberSerializer(self.get_object()).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Remove a member who is not an owner."""
        remove_member(self.key, self.get_object())
        return Response(status=204)


class InvitationSerializer(RoleSerializer):
    id = serializers.CharField(read_only=True)
    email = serializers.CharField()
    expires_at = serializers.DateTimeField(read_only=True)


class NewInvitationSerializer(InvitationSerializer):
    link = serializers.CharField(help_text="Shown this once. It works once, within seven days.")
    emailed = serializers.BooleanField(help_text="If not, pass the link on yourself.")


class InvitationViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = Invitation.unscoped.none()
    serializer_class = InvitationSerializer
    needs_full_access = True

    def get_queryset(self) -> QuerySet[Invitation]:
        return Invitation.objects.all()

    @extend_schema(responses={201: NewInvitationSerializer})
    def create(self, request: Request) -> Response:
        """Invite somebody, with any role but owner. Revoking this key withdraws the invitation."""
        given = validated(InvitationSerializer, request.data)
        invitation, token = invitations.invite(self.key, given["email"], Role(given["role"]))
        link = absolute_url(reverse("join", args=[token]), request)
        emailed = bool(settings.EMAIL_URL) and invitations.email_link(invitation, link)
        return Response(NewInvitationSerializer(vars(invitation) | {"link": link, "emailed": emailed}).data, status=201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Its link stops working."""
        invitations.revoke_invitation(self.key, self.get_object())
        return Response(status=204)


class KeyOrderSerializer(KnownKeysOnly):
    name = serializers.CharField(max_length=50)
    scopes = serializers.ListField(
        child=serializers.ChoiceField(SCOPES), allow_null=True, help_text="Null for full access."
    )


class ApiKeySerializer(KeyOrderSerializer):
    prefix = serializers.CharField(help_text="The key's part before the dot.")
    created_at = serializers.DateTimeField(source="created")
    last_used_at = serializers.DateTimeField(allow_null=True, help_text="To within five minutes.")
    revoked = serializers.BooleanField()


class NewApiKeySerializer(ApiKeySerializer):
    key = serializers.CharField(help_text="Shown this once.")


class ApiKeyViewSet(WorkspaceViewSet):
    queryset = ApiKey.objects.none()
    serializer_class = ApiKeySerializer
    lookup_field = "prefix"
    pagination_class = None
    needs_full_access = True

    def get_queryset(self) -> QuerySet[ApiKey]:
        return workspace_keys()

    @extend_schema(responses=page_of("ApiKeys", ApiKeySerializer))
    def list(self, request: Request) -> Response:
        """The workspace's keys, revoked ones last."""
        return Response({"results": ApiKeySerializer(workspace_keys(), many=True).data, "next": None})

    @extend_schema(request=KeyOrderSerializer, responses={201: NewApiKeySerializer})
    def create(self, request: Request) -> Response:
        """Make a key."""
        secret = create_api_key(self.actor, **validated(KeyOrderSerializer, request.data))
        made = workspace_keys().get(prefix=secret.partition(".")[0])
        return Response(NewApiKeySerializer(vars(made) | {"key": secret}).data, status=201)

    def destroy(self, request: Request, prefix: str) -> Response:
        """Revoke it."""
        revoke_api_key(self.actor, self.get_object())
        return Response(status=204)


class AuditEntrySerializer(serializers.Serializer):
    id = serializers.CharField()
    at = serializers.DateTimeField()
    actor = serializers.CharField()
    action = serializers.CharField()
    summary = serializers.CharField()


class AuditFilter(filters.FilterSet):
    action = filters.CharFilter()
    since = TimeFilter(field_name="at", lookup_expr="gte")


class AuditViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    queryset = AuditEntry.unscoped.none()
    serializer_class = AuditEntrySerializer
    filterset_class = AuditFilter

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.all()
