"""One row for each attempt to send a message."""

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils import timezone

from contacts.models import Contact, Source
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import TenantModel
from deliveries.models.batches import Batch

# Bulk changes go in steps of this many rows, each of which holds the workspace's lock for a fraction of a second.
ROWS_PER_STEP = 5000
# Those who must wait for a trial wave rank after everyone else, from here up.
FIRST_RANK_IN_WAVES = 200_000_000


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
UNDELIVERED = [Status.FAILED, Status.UNKNOWN, Status.SUPPRESSED, Status.CANCELLED]


class Refuses(models.TextChoices):
    MARKETING = "marketing"
    EVERYTHING = "everything"


class Delivery(TenantModel):
    """One attempt to send one message."""

    # The unique key begins with it, and so serves as its index.
    workspace = models.ForeignKey(
        "workspaces.Workspace", models.CASCADE, related_name="+", editable=False, db_index=False
    )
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
    # The contact's. It sets the price, so it stays when they are erased.
    country = models.CharField(max_length=3, db_default="", default="", blank=True)

    template = models.ForeignKey(Template, models.RESTRICT, null=True, related_name="+", db_index=False)
    variables = models.JSONField(default=dict)
    # Of a campaign's test: the digest of the customer whose values it shows, so that they are erased with them.
    filled_for = models.UUIDField(null=True, blank=True)
    text = models.TextField(db_default="", blank=True)
    # Of a free-form message that is more than a text: Meta's message object, such as {"type": "image", "image": {…}}.
    content = models.JSONField(null=True, blank=True)
    # Of a single message: a member's name, an API key or the reply assistant.
    sent_by = models.TextField(db_default="", default="", blank=True)

    status = models.CharField(max_length=10, choices=Status.choices, default=Status.QUEUED)
    created_at = models.DateTimeField(default=timezone.now)
    # A trigger moves it, by the database's clock, when the status, the error or the first click changes.
    changed_at = models.DateTimeField(db_default=Now())
    not_before = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    # Within a batch, the lowest goes first: the most engaged, then the unproven in a random order.
    rank = models.IntegerField(db_default=0)
    # They had no order, reply, click or read when it was queued, so its result counts for or against their list.
    unproven = models.BooleanField(db_default=False)
    # It waits for its trial wave, or for a decision on its list.
    parked = models.BooleanField(db_default=False)
    # A restart took it in after 131048, so it goes within that restart's allowance.
    taken_in = models.BooleanField(db_default=False, default=False)
    # When a capped message gets its one more try.
    retry_at = models.DateTimeField(null=True, blank=True)
    # Calls that Meta surely did not take.
    refusals = models.PositiveSmallIntegerField(db_default=0)
    # The gate's answer when it was not "allow": {"code", "waits", and some of "since", "until", "detail"}.
    verdict = models.JSONField(null=True, blank=True)

    # Of one that we left out: what Meta would then have refused this person anyway. A trigger sets it.
    meta_refuses = models.CharField(max_length=10, choices=Refuses.choices, db_default="", default="", blank=True)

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
    # A tap on one of its buttons is a reply too. A click is on a tracked link.
    tapped_at = models.DateTimeField(null=True, blank=True)
    clicked_at = models.DateTimeField(null=True, blank=True)
    opted_out_at = models.DateTimeField(null=True, blank=True)

    wamid = models.TextField(db_default="", blank=True)
    held_by_meta = models.BooleanField(db_default=False)
    error_code = models.BigIntegerField(null=True, blank=True)
    meta_message = models.TextField(db_default="", blank=True)
    pricing = models.JSONField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["workspace", "key", "attempt"], name="one_delivery_per_cause")]
        # Each change of status writes to every index that holds the row, which is most of what sending costs.
        indexes = [
            models.Index(fields=["batch", "id"], name="deliveries_of_a_batch"),
            models.Index(
                fields=["batch", "parked", "not_before", "rank", "id"], condition=Q(status="queued"), name="batch_queue"
            ),
            models.Index(
                fields=["batch", "source", "not_before", "rank"],
                condition=Q(status="queued", parked=True),
                name="parked_by_source",
            ),
            models.Index(fields=["workspace", "changed_at"], name="deliveries_changed_since"),
            models.Index(fields=["filled_for"], condition=~Q(filled_for=None), name="tests_to_erase"),
            models.Index(fields=["retry_at"], condition=~Q(retry_at=None), name="capped_retries"),
            models.Index(
                fields=["source", "attempted_at"],
                condition=Q(unproven=True, attempted_at__isnull=False),
                name="evidence_on_a_source",
            ),
            models.Index(
                fields=["source"], condition=Q(unproven=True, replied_at__isnull=False), name="replies_on_trial"
            ),
            models.Index(
                fields=["workspace", "id"],
                condition=Q(replied_at__isnull=False)
                | Q(tapped_at__isnull=False)
                | Q(clicked_at__isnull=False)
                | Q(opted_out_at__isnull=False),
                name="deliveries_responded_to",
            ),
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
            models.Index(
                "workspace",
                "id",
                "batch",
                "status",
                "error_code",
                F("verdict__code"),
                condition=Q(status__in=[each.value for each in UNDELIVERED]),
                name="undelivered_by_reason",
            ),
            models.Index(fields=["wamid"], condition=~Q(wamid=""), name="deliveries_by_wamid"),
            models.Index(fields=["channel", "failed_at"], condition=Q(error_code=131048), name="spam_errors"),
            models.Index(fields=["channel"], condition=Q(taken_in=True, status="queued"), name="taken_in_queue"),
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def callback_data(self) -> str:
        """Names this row and this call, so that news of a refused call is not taken for news of a later one."""
        return f"{self.pk}.{self.nonce.hex}.{self.refusals}"

    @property
    def reference(self) -> str:
        """Names this message in the consent ledger, without naming its recipient."""
        return f"Message {self.pk}" + (f" of “{self.batch.label}” ({self.batch.cause})" if self.batch else "")

    @property
    def phone(self) -> str | None:
        return self.address if self.address.startswith("+") else None
