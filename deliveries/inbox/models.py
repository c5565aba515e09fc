from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from contacts.models import Contact
from crm.whatsapp.models import Channel
from crm.workspaces.models import Membership
from crm.workspaces.tenancy import TenantModel
from deliveries.models import Conversation

MAX_NOTE_LENGTH = 4096


class Pulse(TenantModel):
    """Rises with every change to a workspace's conversations, so that a poll learns of one from a single row."""

    count = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace"], name="one_pulse_per_workspace")]

    def __str__(self) -> str:
        return f"Pulse {self.count}"


class NoteKind(models.TextChoices):
    NOTE = "note", "Private note"
    HAND_OVER = "hand_over", "Needs a person"
    # Assigned, closed or reopened.
    EVENT = "event"


class PrivateNote(TenantModel):
    """A line of a thread that only staff see. Nothing that sends reads this table."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+", db_index=False)
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=NoteKind.choices, default=NoteKind.NOTE)
    author = models.TextField()
    text = models.TextField()
    at = models.DateTimeField()
    # Of the form that it came from, so that sending the form twice makes one note.
    key = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Private note {self.pk}"


class SavedReply(TenantModel):
    title = models.CharField(max_length=80)
    text = models.TextField()

    class Meta:
        verbose_name_plural = "saved replies"
        constraints = [models.UniqueConstraint("workspace", Lower("title"), name="one_saved_reply_per_title")]

    def __str__(self) -> str:
        return self.title


class Presence(TenantModel):
    """The last time that a member was seen with a conversation on their screen."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    seen_at = models.DateTimeField()
    is_typing = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["conversation", "member"], name="one_presence_per_member")]

    def __str__(self) -> str:
        return f"Presence {self.pk}"


class ReadReceipt(TenantModel):
    """Meta has yet to be told that a message was read. One receipt covers the messages before it."""

    inbound = models.OneToOneField("deliveries.InboundMessage", models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Read receipt {self.pk}"


class Attachment(TenantModel):
    """A file that exists for one message, and is erased with the person: theirs, fetched from Meta, or ours."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="+")
    inbound = models.OneToOneField("deliveries.InboundMessage", models.CASCADE, null=True, related_name="+")
    delivery = models.ForeignKey("deliveries.Delivery", models.CASCADE, null=True, related_name="+")
    file = models.ForeignKey("media.File", models.SET_NULL, null=True, related_name="+")
    # Null once it is fetched, or given up.
    due_at = models.DateTimeField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=~Q(due_at=None), name="attachments_to_fetch")]

    def __str__(self) -> str:
        return f"Attachment {self.pk}"
