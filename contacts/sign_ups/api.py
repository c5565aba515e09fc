"""REST: `sign-up-forms/`."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.models import MAX_NAME_LENGTH
from contacts.sign_ups.editing import save_sign_up_form, standard_wording
from contacts.sign_ups.models import SignUpForm
from crm.api.fields import IdField, WithoutNulls, validated
from crm.api.views import WorkspaceViewSet
from crm.links import absolute_url
from crm.whatsapp.models import Channel


class SignUpFormSerializer(WithoutNulls):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=100)
    channel = IdField(Channel, help_text="The number that they write to.")
    wording = serializers.CharField(max_length=1000, required=False, help_text="What they agree to.")
    list_name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True)
    tags = serializers.ListField(child=serializers.CharField(), required=False)
    is_open = serializers.BooleanField(required=False)
    url = serializers.SerializerMethodField(help_text="The public page.")
    started = serializers.IntegerField(read_only=True)
    confirmed = serializers.IntegerField(read_only=True)

    def get_url(self, form: SignUpForm) -> str:
        return absolute_url(reverse("sign_up", args=[form.token]), self.context["request"])


class SignUpFormViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = SignUpForm.unscoped.none()
    serializer_class = SignUpFormSerializer

    def get_queryset(self) -> QuerySet[SignUpForm]:
        return SignUpForm.objects.select_related("channel")

    @extend_schema(responses={201: SignUpFormSerializer})
    def create(self, request: Request) -> Response:
        """Make a public page on which people opt in."""
        blank = SignUpForm(wording=standard_wording(self.workspace))
        return self._save(blank, validated(SignUpFormSerializer, request.data), 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        """Change the keys given. Close it with `is_open`."""
        return self._save(self.get_object(), validated(SignUpFormSerializer, request.data, partial=True), 200)

    def _save(self, form: SignUpForm, values: dict[str, Any], status: int) -> Response:
        for name, value in values.items():
            setattr(form, name, value)
        save_sign_up_form(form, self.actor)
        return Response(self.get_serializer(form).data, status=status)
