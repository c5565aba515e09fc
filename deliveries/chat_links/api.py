"""REST: `chat-links/`."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contacts.models import MAX_TAG_LENGTH
from contacts.orders.models import MONEY_PLACES
from crm.api.fields import IdField, WithoutNulls
from crm.api.views import AnyAccept, WorkspaceViewSet
from crm.whatsapp.models import Channel
from deliveries.chat_links import editing, figures, models
from deliveries.chat_links.models import Chat, ChatLink
from deliveries.chat_links.qr_files import KINDS, qr_download


class ChatLinkChangeSerializer(WithoutNulls):
    name = serializers.CharField(max_length=models.MAX_NAME_LENGTH)
    text = serializers.CharField(max_length=models.MAX_TEXT_LENGTH, help_text="What is typed for them.")
    tag = serializers.CharField(max_length=MAX_TAG_LENGTH, required=False, allow_blank=True)
    asks_opt_in = serializers.BooleanField(required=False, help_text="True for a new link unless given.")
    question = serializers.CharField(max_length=models.MAX_QUESTION_LENGTH, required=False)
    yes_label = serializers.CharField(max_length=models.MAX_LABEL_LENGTH, required=False)
    no_label = serializers.CharField(max_length=models.MAX_LABEL_LENGTH, required=False)
    after_yes = serializers.CharField(max_length=models.MAX_QUESTION_LENGTH, required=False, allow_blank=True)
    after_no = serializers.CharField(max_length=models.MAX_QUESTION_LENGTH, required=False, allow_blank=True)


class NewChatLinkSerializer(ChatLinkChangeSerializer):
    channel = IdField(Channel)
    with_code = serializers.BooleanField(default=True, help_text="Without one, only the exact text is counted.")


class ChatLinkSerializer(ChatLinkChangeSerializer):
    id = serializers.CharField()
    origin = serializers.ChoiceField(models.Origin.choices)
    channel = serializers.CharField(source="channel_id")
    url = serializers.URLField(allow_null=True, help_text="Null for an ad.")
    prefilled = serializers.CharField(help_text="The text with its code.")
    ad_id = serializers.CharField(help_text="Meta's `source_id`.")
    created_at = serializers.DateTimeField()
    chats = serializers.IntegerField(source="figures.chats")
    opt_ins = serializers.IntegerField(source="figures.opt_ins")
    declined = serializers.IntegerField(source="figures.declined")
    orders = serializers.IntegerField(source="figures.orders")
    revenue = serializers.DictField(
        source="figures.revenue", child=serializers.DecimalField(None, MONEY_PLACES), help_text="By currency."
    )


class FreeWindowSerializer(serializers.Serializer):
    phase = serializers.ChoiceField(["awaits_reply", "missed", "open", "ended"], source="state")
    until = serializers.DateTimeField(help_text="The last moment for our reply, or the window's end after one.")


class LinkChatSerializer(serializers.Serializer):
    id = serializers.CharField()
    contact = serializers.CharField(source="contact_id", allow_null=True)
    phone = serializers.CharField(source="contact.phone", allow_null=True)
    at = serializers.DateTimeField()
    answer = serializers.ChoiceField(models.Answer.choices, allow_blank=True)
    click_id = serializers.CharField(help_text="Meta's `ctwa_clid`.")
    free_window = serializers.SerializerMethodField()

    @extend_schema_field(FreeWindowSerializer(allow_null=True))
    def get_free_window(self, chat: Chat) -> dict[str, Any] | None:
        window = figures.free_window(chat, timezone.now())
        return FreeWindowSerializer(window).data if window else None


def _shown(links: list[ChatLink]) -> list[dict[str, Any]]:
    counted = figures.figures_of(links)
    worked_out = [{"url": link.url, "prefilled": link.prefilled, "figures": counted[link.pk]} for link in links]
    return [ChatLinkSerializer(vars(link) | more).data for link, more in zip(links, worked_out, strict=True)]


class ChatLinkViewSet(WorkspaceViewSet):
    queryset = ChatLink.unscoped.none()
    serializer_class = ChatLinkSerializer

    def get_queryset(self) -> QuerySet[ChatLink]:
        return editing.all_links()

    @extend_schema(request=NewChatLinkSerializer, responses={201: ChatLinkSerializer})
    def create(self, request: Request) -> Response:
        given = NewChatLinkSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        return Response(_shown([editing.create_link(self.actor, **given.validated_data)])[0], status=201)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(_shown([self.get_object()])[0])

    @extend_schema(request=ChatLinkChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        link, given = self.get_object(), ChatLinkChangeSerializer(data=request.data, partial=True)
        given.is_valid(raise_exception=True)
        editing.change_link(link, self.actor, **given.validated_data)
        return Response(_shown([link])[0])

    def destroy(self, request: Request, pk: str) -> Response:
        editing.delete_link(self.get_object(), self.actor)
        return Response(status=204)

    @extend_schema(responses=LinkChatSerializer(many=True))
    @action(detail=True)
    def chats(self, request: Request, pk: str) -> Response:
        """The chats that began with this link."""
        page = self.paginate_queryset(figures.chats_of(self.get_object()))
        return self.get_paginated_response(LinkChatSerializer(page, many=True).data)

    @extend_schema(
        parameters=[OpenApiParameter("type", enum=list(KINDS), default="svg")],
        responses={(200, content_type): OpenApiTypes.BINARY for _, content_type in KINDS.values()},
    )
    @action(detail=True, content_negotiation_class=AnyAccept)
    def qr(self, request: Request, pk: str) -> HttpResponse:
        """Its QR code, to print."""
        return qr_download(self.get_object(), request.query_params.get("type", "svg"))

    def list(self, request: Request) -> Response:
        return self.get_paginated_response(_shown([*(self.paginate_queryset(self.get_queryset()) or ())]))
