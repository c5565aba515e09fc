from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from crm.api.fields import validated
from crm.api.views import WorkspaceViewSet
from deliveries.inbox.api.shapes import SavedReplySerializer
from deliveries.inbox.models import SavedReply
from deliveries.inbox.saved_replies import save_reply


class SavedReplyViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, WorkspaceViewSet):
    queryset = SavedReply.unscoped.none()
    serializer_class = SavedReplySerializer

    def get_queryset(self) -> QuerySet[SavedReply]:
        return SavedReply.objects.all()

    @extend_schema(responses={201: SavedReplySerializer})
    def create(self, request: Request) -> Response:
        reply = save_reply(**validated(SavedReplySerializer, request.data))
        return Response(SavedReplySerializer(reply).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        reply, given = self.get_object(), validated(SavedReplySerializer, request.data, partial=True)
        values = {"title": reply.title, "text": reply.text} | given
        return Response(SavedReplySerializer(save_reply(**values, reply=reply)).data)
