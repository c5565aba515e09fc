"""Meta's webhooks, stored before they are applied."""

from django.db import models
from django.db.models import Q

from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import TenantModel


class ItemState(models.TextChoices):
    PENDING = "pending"
    APPLIED = "applied"
    IGNORED = "ignored"
    SET_ASIDE = "set_aside"


class WebhookItem(TenantModel):
    """One status, message or notice out of a verified webhook body."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=60)
    # Everything but a receipt. These are applied first, and before anything more is sent.
    urgent = models.BooleanField()
    # JSON, kept as text because jsonb refuses some strings that Meta passes on.
    payload = models.TextField()
    # Of the person whom it is about, so that erasing them finds it.
    digest = models.UUIDField(null=True, blank=True)
    received_at = models.DateTimeField()
    state = models.CharField(max_length=10, choices=ItemState.choices, db_default=ItemState.PENDING)
    due_at = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(db_default=0)
    problem = models.TextField(db_default="", blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["workspace", "urgent", "due_at"], condition=Q(state="pending"), name="webhook_items_to_apply"
            ),
            models.Index(fields=["received_at"], name="webhook_items_to_prune"),
            models.Index(fields=["digest"], condition=~Q(digest=None), name="webhook_items_by_person"),
        ]

    def __str__(self) -> str:
        return f"Webhook item {self.pk} ({self.kind})"
