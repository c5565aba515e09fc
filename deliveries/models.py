from django.db import models
from django.db.models import Q
from django.utils import timezone

from contacts.models import Contact, Source
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import TenantModel


class Batch(TenantModel):
    """Messages with one template and one cause, such as a campaign. Pausing it rewrites none of them."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    template = models.ForeignKey(Template, models.RESTRICT, related_name="+")
    # What made it, such as "campaign:12". Lists of messages filter on this.
    cause = models.TextField(db_index=True)
    label = models.TextField()
    link = models.TextField(blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    paused = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    # An admin chose it to go first after a spam restriction, so it passes while the number is recovering.
    is_restart = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.label


class Status(models.TextChoices):
    QUEUED = "queued"
    SENDING = "sending"
    ACCEPTED = "accepted"
    SENT = "sent"
    DELIVERED = "delivered"
    READ = "read"
    FAILED = "failed"
    UNKNOWN = "unknown"
    SUPPRESSED = "suppressed"
    CANCELLED = "cancelled"


# Meta may have taken these, so they count toward caps and limits.
GONE_OUT = [Status.SENDING, Status.ACCEPTED, Status.SENT, Status.DELIVERED, Status.READ, Status.UNKNOWN]


class Delivery(TenantModel):
    """One attempt to send one message."""

    # Made from the message's cause, so that whatever produces it can run twice.
    key = models.TextField()
    # Of a single message: what was asked for, to tell a repeat from a reused idempotency key.
    request_digest = models.UUIDField(null=True, blank=True)
    attempt = models.PositiveSmallIntegerField(db_default=1)
    superseded = models.BooleanField(db_default=False)
    # With the id, this makes the callback data, which no other installation can share.
    nonce = models.UUIDField(db_default=models.Func(function="gen_random_uuid", output_field=models.UUIDField()))

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="deliveries", db_index=False)
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="deliveries")
    source = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="+", db_index=False)
    # The contact's digest. It stays when they are erased, so that a late 131050 and the frequency cap still find them.
    digest = models.UUIDField()
    address = models.CharField(max_length=140, blank=True)

    template = models.ForeignKey(Template, models.RESTRICT, null=True, related_name="+", db_index=False)
    variables = models.JSONField(default=dict)
    text = models.TextField(db_default="", blank=True)

    status = models.CharField(max_length=10, choices=Status.choices, default=Status.QUEUED)
    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    # Calls that Meta surely did not take.
    refusals = models.PositiveSmallIntegerField(db_default=0)
    # The gate's answer when it was not "allow": {"code", "waits", and some of "since", "until", "detail"}.
    verdict = models.JSONField(null=True, blank=True)

    # As they stood when it went out.
    is_marketing = models.BooleanField(db_default=False)
    in_window = models.BooleanField(db_default=False)

    # A time for each fact. The strongest decides the status, so the order of webhooks cannot matter.
    attempted_at = models.DateTimeField(null=True, blank=True)
    accepted_at = models.DateTimeField(null=True, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)
    delivered_at = models.DateTimeField(null=True, blank=True)
    read_at = models.DateTimeField(null=True, blank=True)
    replied_at = models.DateTimeField(null=True, blank=True)
    opted_out_at = models.DateTimeField(null=True, blank=True)

    wamid = models.TextField(db_default="", blank=True)
    held_by_meta = models.BooleanField(db_default=False)
    error_code = models.BigIntegerField(null=True, blank=True)
    meta_message = models.TextField(db_default="", blank=True)
    pricing = models.JSONField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["workspace", "key", "attempt"], name="one_delivery_per_cause")]
        indexes = [
            models.Index(fields=["batch", "id"], name="deliveries_of_a_batch"),
            models.Index(fields=["batch", "not_before", "id"], condition=Q(status="queued"), name="batch_queue"),
            models.Index(
                fields=["channel", "not_before"], condition=Q(status="queued", batch=None), name="single_message_queue"
            ),
            models.Index(fields=["expires_at"], condition=Q(status="queued"), name="deliveries_to_expire"),
            models.Index(fields=["batch"], condition=Q(status="sending"), name="deliveries_in_flight"),
            models.Index(
                fields=["digest", "attempted_at"],
                condition=Q(is_marketing=True, in_window=False),
                name="frequency_cap_history",
            ),
            models.Index(fields=["channel", "attempted_at"], condition=~Q(attempted_at=None), name="use_of_a_number"),
            models.Index(fields=["wamid"], condition=~Q(wamid=""), name="deliveries_by_wamid"),
            models.Index(fields=["channel", "failed_at"], condition=Q(error_code=131048), name="spam_errors"),
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def callback_data(self) -> str:
        """Names this row and this call, so that news of a refused call is not taken for news of a later one."""
        return f"{self.pk}.{self.nonce.hex}.{self.refusals}"

    @property
    def phone(self) -> str | None:
        return self.address if self.address.startswith("+") else None


class Line(TenantModel):
    """A number's sending state: which task holds it, and how far Meta has slowed it."""

    channel = models.OneToOneField(Channel, models.CASCADE, related_name="+")
    lease = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)
    slowed_at = models.DateTimeField(null=True)
    slowed_to = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Line of channel {self.channel_id}"


class Conversation(TenantModel):
    """A person who has written to a number. Their last message opens the 24-hour service window."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="conversations", db_index=False)
    last_inbound_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contact", "channel"], name="one_conversation_per_pair")]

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
