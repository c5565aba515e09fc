"""Conversations, and what people write in them."""

from django.db import models
from django.db.models import Q

from contacts.models import Contact
from crm.whatsapp.models import Channel
from crm.workspaces.models import Membership
from crm.workspaces.tenancy import TenantModel
from deliveries.models.messages import Delivery


class Conversation(TenantModel):
    """A person and a number. Their last message opens the 24-hour service window. `inbox.changes` writes the rest."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="conversations", db_index=False)
    # Null when they have never written.
    last_inbound_at = models.DateTimeField(null=True, blank=True)
    # The inbox's order. Null until something happens in it, which keeps it off the list.
    active_at = models.DateTimeField(null=True, blank=True)
    is_closed = models.BooleanField(default=False, db_default=False)
    # Their messages that nobody on the team has seen.
    unread = models.PositiveIntegerField(default=0, db_default=0)
    assignee = models.ForeignKey(Membership, models.SET_NULL, null=True, blank=True, related_name="+")
    # A rule or the assistant has handed it over, and nobody has replied yet.
    needs_person = models.BooleanField(default=False, db_default=False)
    agent_joined_at = models.DateTimeField(null=True, blank=True)
    # What the assistant suggests. Only a person sends it.
    draft = models.TextField(default="", db_default="", blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contact", "channel"], name="one_conversation_per_pair")]
        indexes = [
            models.Index(fields=["workspace", "is_closed", "-active_at", "-id"], name="inbox_order"),
            models.Index(fields=["workspace"], condition=Q(unread__gt=0), name="unread_conversations"),
            models.Index(fields=["workspace"], condition=Q(needs_person=True), name="handed_over_conversations"),
        ]

    def __str__(self) -> str:
        return f"Conversation {self.pk}"


class InboundMessage(TenantModel):
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+", db_index=False)
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="inbound_messages")
    # The message that it quotes, else the latest one that went to them shortly before.
    answers = models.ForeignKey(Delivery, models.SET_NULL, null=True, related_name="+")
    wamid = models.TextField()
    kind = models.CharField(max_length=40)
    text = models.TextField(blank=True)
    content = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "wamid"], name="each_inbound_message_once")]

    def __str__(self) -> str:
        return f"Inbound message {self.pk}"
