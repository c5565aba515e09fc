from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from contacts.models import Contact
from crm.api.fields import IdField, WithoutNulls
from crm.media.api import StoredFileSerializer
from crm.media.models import File
from crm.whatsapp.models import Channel, Template
from deliveries.api import DeliverySerializer, FillingField
from deliveries.inbox import listing, replying
from deliveries.models import Conversation


class ConversationSerializer(serializers.Serializer):
    id = serializers.CharField()
    channel = serializers.CharField(source="channel_id")
    contact = serializers.CharField(source="contact_id")
    name = serializers.CharField(source="contact.name")
    phone = serializers.CharField(source="contact.phone", allow_null=True)
    closed = serializers.BooleanField(source="is_closed")
    unread = serializers.IntegerField()
    assignee = serializers.EmailField(source="assignee.user.email", allow_null=True)
    needs_person = serializers.BooleanField()
    draft = serializers.CharField(help_text="What the reply assistant suggests. Empty for nothing.")
    active_at = serializers.DateTimeField(allow_null=True)
    window_closes_at = serializers.SerializerMethodField(help_text="Null if they have never written.")

    @extend_schema_field(serializers.DateTimeField(allow_null=True))
    def get_window_closes_at(self, conversation: Conversation) -> datetime | None:
        return replying.window_closes_at(conversation)


class ConversationQuerySerializer(serializers.Serializer):
    folder = serializers.CharField(required=False, help_text="open, unread, unassigned, needs_person or closed.")
    search = serializers.CharField(required=False, max_length=200)
    assignee = serializers.EmailField(required=False)
    phone = serializers.CharField(required=False, max_length=200, trim_whitespace=False)

    def validate_folder(self, folder: str) -> str:
        if folder not in (folders := [name for name in listing.FOLDERS if name != "mine"]):
            raise serializers.ValidationError(f"Give one of: {', '.join(folders)}.")
        return folder


class NewConversationSerializer(serializers.Serializer):
    channel = IdField(Channel)
    contact = IdField(Contact)


class ConversationChangeSerializer(WithoutNulls):
    closed = serializers.BooleanField(required=False)
    read = serializers.BooleanField(required=False, help_text="True also gives the customer blue ticks.")
    assignee = serializers.EmailField(required=False, allow_null=True, help_text="A member's email address.")
    discard_draft = serializers.BooleanField(required=False)


class ConversationReplySerializer(WithoutNulls):
    text = serializers.CharField(required=False, allow_blank=True, help_text="With a file, its caption.")
    file = IdField(File, required=False, help_text="An id from `files/`.")
    quote = serializers.CharField(required=False, help_text="The id of an entry of the thread.")
    template = IdField(Template, required=False)
    variables = serializers.DictField(child=FillingField(), required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.keys() & {"template", "variables"} and (
            "template" not in attrs or attrs.keys() & {"text", "file", "quote"}
        ):
            raise serializers.ValidationError("Give either a template with its variables, or a text or a file.")
        return attrs


class PrivateNoteSerializer(serializers.Serializer):
    text = serializers.CharField()
    author = serializers.CharField(read_only=True)
    at = serializers.DateTimeField(read_only=True)


class ThreadQuerySerializer(serializers.Serializer):
    cursor = serializers.CharField(required=False)
    page_size = serializers.IntegerField(min_value=1, default=100, help_text="Up to 500.")


class SharedPlaceSerializer(serializers.Serializer):
    latitude = serializers.FloatField()
    longitude = serializers.FloatField()
    name = serializers.CharField()
    address = serializers.CharField()


class ThreadEntrySerializer(serializers.Serializer):
    id = serializers.CharField()
    direction = serializers.CharField(source="kind", help_text="inbound, outbound, or note for what only staff see.")
    type = serializers.CharField(
        source="contents.kind",
        help_text="Meta's type, tap for a button or list reply, unknown, or removed once it is past its retention. "
        "Of a note: note, hand_over or event.",
    )
    at = serializers.DateTimeField(source="position.at")
    author = serializers.CharField(help_text="A member, an API key, or a campaign, sequence or rule.")
    text = serializers.CharField(source="contents.text")
    details = serializers.ListField(source="contents.details", child=serializers.CharField())
    place = SharedPlaceSerializer(source="contents.place", allow_null=True)
    file = StoredFileSerializer(allow_null=True)
    file_problem = serializers.CharField(source="attachment.problem", default="")
    quotes = serializers.CharField(source="quoted_id", help_text="The id of the entry that it quotes, or empty.")
    reaction = serializers.CharField()
    delivery = DeliverySerializer(source="sent.delivery", allow_null=True)


class ThreadSerializer(serializers.Serializer):
    results = ThreadEntrySerializer(many=True)
    next = serializers.URLField(allow_null=True)


class SavedReplySerializer(serializers.Serializer):
    id = serializers.CharField(read_only=True)
    title = serializers.CharField()
    text = serializers.CharField()
