"""REST: `held-work/`."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.restoring import deciding, held
from crm.api.views import WorkspaceViewSet


class HeldWorkSerializer(serializers.Serializer):
    messages = serializers.IntegerField(help_text="Queued messages outside campaigns and sequences.")
    events = serializers.IntegerField(help_text="Events and timers that rules and other automations had yet to act on.")
    assistant_turns = serializers.IntegerField()
    webhook_calls = serializers.IntegerField()


class HeldWorkViewSet(WorkspaceViewSet):
    area = "settings"

    @extend_schema(responses=HeldWorkSerializer)
    def retrieve(self, request: Request) -> Response:
        """What a restore from a backup holds, besides the campaigns and sequences that it paused."""
        return Response(HeldWorkSerializer(held.count()).data)

    @extend_schema(request=None, responses={200: HeldWorkSerializer})
    def release(self, request: Request) -> Response:
        """Let it go, though some may have gone since the backup. Answers with what was released."""
        return Response(HeldWorkSerializer(deciding.release(self.actor)).data)

    @extend_schema(request=None, responses={200: HeldWorkSerializer})
    def cancel(self, request: Request) -> Response:
        """Answers with what was cancelled."""
        return Response(HeldWorkSerializer(deciding.cancel(self.actor)).data)
