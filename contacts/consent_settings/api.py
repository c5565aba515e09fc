"""REST: `consent-settings/`."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.consent_settings.changing import change_consent_settings
from contacts.consent_settings.models import ConsentSettings, standard_confirmation
from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from crm.workspaces.tenancy import lock_workspace


class ConsentSettingsSerializer(serializers.Serializer):
    opt_out_keywords = serializers.ListField(child=serializers.CharField(), help_text="Besides STOP and its like.")
    opt_in_keywords = serializers.ListField(child=serializers.CharField(), help_text="Besides START.")
    confirmation = serializers.CharField(
        max_length=1000, allow_blank=True, help_text="The answer to an opt-out. Blank restores the standard text."
    )
    lapse_days = serializers.IntegerField(
        min_value=1, max_value=3650, allow_null=True, help_text="Until an opt-out that rests on a 131050 alone ends."
    )


class ConsentSettingsViewSet(WorkspaceViewSet):
    serializer_class = ConsentSettingsSerializer
    area = "settings"

    def retrieve(self, request: Request) -> Response:
        """The workspace's own words for opting out and in, and its answer to an opt-out."""
        return Response(self._current())

    def partial_update(self, request: Request) -> Response:
        """Change the keys given."""
        given = validated(ConsentSettingsSerializer, request.data, partial=True)
        with lock_workspace():
            change_consent_settings(self.actor, **self._current() | given)
        return Response(self._current())

    def _current(self) -> dict[str, Any]:
        chosen = ConsentSettings.objects.first() or ConsentSettings()
        chosen.confirmation = chosen.confirmation or standard_confirmation(self.workspace)
        return dict(ConsentSettingsSerializer(chosen).data)
