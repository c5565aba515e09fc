from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from contacts import identity
from crm.api.fields import validated
from crm.api.paging import Paging
from crm.api.views import WorkspaceViewSet
from crm.errors import Refusal
from crm.workspaces.models import Membership
from crm.workspaces.tenancy import lock_workspace
from deliveries.api import DeliverySerializer
from deliveries.inbox import attachments, handling, listing, reading, replying, threads
from deliveries.inbox.api import shapes
from deliveries.models import Conversation, InboundMessage


@extend_schema_view(list=extend_schema(parameters=[shapes.ConversationQuerySerializer]))
class ConversationViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    queryset = Conversation.unscoped.none()
    serializer_class = shapes.ConversationSerializer

    def get_queryset(self) -> QuerySet[Conversation]:
        if self.action != "list":
            return listing.with_people(Conversation.objects.all())
        asked, found = validated(shapes.ConversationQuerySerializer, self.request.query_params), listing.listed()
        if "folder" in asked:
            found = found.filter(listing.in_folder(asked["folder"]))
        if "assignee" in asked:
            found = found.filter(assignee__user__email__iexact=asked["assignee"])
        if "phone" in asked:
            found = found.filter(contact=identity.find_typed(asked["phone"]))
        return listing.search(found, asked["search"]) if "search" in asked else found

    @extend_schema(request=shapes.NewConversationSerializer, responses={200: shapes.ConversationSerializer})
    def create(self, request: Request) -> Response:
        """Find or begin a contact's conversation with a number. That opens no window."""
        conversation = handling.conversation_with(**validated(shapes.NewConversationSerializer, request.data))
        return Response(self.get_serializer(conversation).data)

    @extend_schema(request=shapes.ConversationChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        conversation, asked = self.get_object(), validated(shapes.ConversationChangeSerializer, request.data)
        with lock_workspace():
            if "assignee" in asked:
                handling.assign(conversation, asked["assignee"] and _member(asked["assignee"]), self.actor)
            if "read" in asked:
                (reading.mark_read if asked["read"] else reading.mark_unread)(conversation)
            if "closed" in asked:
                (handling.close if asked["closed"] else handling.reopen)(conversation, self.actor)
            if asked.get("discard_draft"):
                handling.discard_draft(conversation)
        return Response(self.get_serializer(conversation).data)

    @extend_schema(parameters=[shapes.ThreadQuerySerializer], responses=shapes.ThreadSerializer)
    @action(detail=True)
    def thread(self, request: Request, pk: str) -> Response:
        """Messages both ways and notes, newest first."""
        conversation, asked = self.get_object(), validated(shapes.ThreadQuerySerializer, request.query_params)
        before, size = threads.Position.parse(asked.get("cursor", "")), min(asked["page_size"], Paging.max_page_size)
        if "cursor" in asked and before is None:
            raise NotFound(Paging.invalid_cursor_message)
        positions, following = threads.positions_in(conversation, size + 1, before), None
        if len(positions) > size:
            following = replace_query_param(request.build_absolute_uri(), "cursor", str(positions[size - 1]))
        page = {"results": threads.entries_at(conversation, positions[:size]), "next": following}
        return Response(shapes.ThreadSerializer(page).data)

    @extend_schema(request=shapes.ConversationReplySerializer, responses={202: DeliverySerializer})
    @action(detail=True, methods=["post"])
    def reply(self, request: Request, pk: str) -> Response:
        """Answer as an agent would. Outside the window, anything but a template is refused."""
        conversation, asked = self.get_object(), validated(shapes.ConversationReplySerializer, request.data)
        if "template" in asked:
            sent = replying.send_template(conversation, self.actor, asked["template"], asked.get("variables", {}))
        else:
            sent = replying.reply(conversation, self.actor, **asked)
        return Response(DeliverySerializer(sent).data, status=202)

    @extend_schema(request=shapes.PrivateNoteSerializer, responses={201: shapes.PrivateNoteSerializer})
    @action(detail=True, methods=["post"])
    def notes(self, request: Request, pk: str) -> Response:
        """Add a note for colleagues. The customer never sees it."""
        conversation, text = self.get_object(), validated(shapes.PrivateNoteSerializer, request.data)["text"]
        note = handling.add_note(conversation, text, self.actor)
        return Response(shapes.PrivateNoteSerializer(note).data, status=201)

    @extend_schema(request=None, responses={202: None})
    @action(detail=True, methods=["post"], url_path="fetch-files")
    def fetch_files(self, request: Request, pk: str) -> Response:
        """Try again now for their files that could not be fetched, and that Meta still keeps."""
        now = timezone.now()
        theirs = InboundMessage.objects.filter(**threads.pair(self.get_object()), at__gt=now - attachments.META_KEEPS)
        attachments.fetch_failed(theirs, now)
        return Response(status=202)


def _member(email: str) -> Membership:
    if member := Membership.objects.filter(user__email__iexact=email).first():
        return member
    raise Refusal("No member of this workspace has that email address.", field="assignee")
