from functools import cached_property

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

import deliveries.incidents.models  # noqa: F401  Django looks for an app's models only here.
from contacts.models import Contact, Source
from crm.whatsapp.models import Channel, Template
from crm.workspaces.models import Membership
from crm.workspaces.tenancy import TenantModel

# Bulk changes go in steps of this many rows, each of which holds the workspace's lock for a fraction of a second.
ROWS_PER_STEP = 5000
# Those who must wait for a trial wave rank after everyone else, from here up.
FIRST_RANK_IN_WAVES = 200_000_000


class Exemption(models.TextChoices):
    """The rules that an admin may lift for one campaign. Nobody can lift the others."""

    FREQUENCY_CAP = "frequency_cap", "The frequency cap, down to one message a day"
    QUIET_HOURS = "quiet_hours", "Quiet hours"
    WARM_UP = "warm_up", "Warm-up"
    TRIAL_WAVES = "trial_waves", "Trial waves"


class Batch(TenantModel):
    """Messages with one cause: a campaign, a sequence's step or a rule. Pausing it rewrites none of them."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    # The main one. Null when its messages are free-form.
    template = models.ForeignKey(Template, models.RESTRICT, null=True, related_name="+")
    # Every template that has been queued in it, such as other languages. A null stands for free-form.
    queued_template_ids = ArrayField(models.BigIntegerField(null=True), default=list, blank=True)
    # Else an automation's, whose messages each follow something that their recipient did.
    is_campaign = models.BooleanField(default=True)
    # What made it, such as "campaign:12". Lists of messages filter on this.
    cause = models.TextField(db_index=True)
    label = models.TextField()
    link = models.TextField(blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    paused = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    # An admin chose it to go first after a spam restriction, so it passes while the number is recovering.
    is_restart = models.BooleanField(default=False)
    exemptions = ArrayField(models.CharField(max_length=20, choices=Exemption.choices), default=list, blank=True)
    # Try a capped person once more when their hold ends.
    retries_capped = models.BooleanField(default=False)
    # Its whole audience is queued.
    is_filled = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.label

    def admit(self, template: Template | None) -> None:
        """Senders look only for the templates that are admitted. Call under lock_workspace(), on queueing one."""
        self.refresh_from_db(fields=["queued_template_ids"])
        if (template_id := template.pk if template else None) not in self.queued_template_ids:
            self.queued_template_ids.append(template_id)
            self.save(update_fields=["queued_template_ids"])

    @cached_property
    def held_source_ids(self) -> list[int | None]:
        return [trial.source_id for trial in self.trials.all() if trial.state in (TrialState.HELD, TrialState.DROPPED)]


class TrialState(models.TextChoices):
    WAVES = "waves", "In waves"
    # Going in full, and still judged.
    OPEN = "open", "Going in full"
    HELD = "held"
    RELEASED = "released"
    DROPPED = "dropped"


class Trial(TenantModel):
    """How one list's unproven people are faring in one batch."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="trials")
    # Null for the people who are on no list.
    source = models.ForeignKey(Source, models.CASCADE, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=TrialState.choices, default=TrialState.WAVES)
    # How many had to wait for a wave. Small lists are pooled, and share their waves.
    recipients = models.PositiveIntegerField(default=0)
    pooled = models.BooleanField(default=False)
    # The waves let go so far.
    wave = models.PositiveSmallIntegerField(default=0)
    wave_began_at = models.DateTimeField(null=True, blank=True)
    next_wave_at = models.DateTimeField(null=True, blank=True)
    # The fields of trials.evidence.Evidence as last judged, and its fault once it is held.
    evidence = models.JSONField(default=dict)
    fault = models.CharField(max_length=20, blank=True)
    held_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["batch", "source"], nulls_distinct=False, name="one_trial_per_source")
        ]

    def __str__(self) -> str:
        return f"Trial {self.pk}"

    @property
    def name(self) -> str:
        return self.source.name if self.source else "People on no list"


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
        indexes = [
            models.Index(fields=["batch", "id"], name="deliveries_of_a_batch"),
            models.Index(
                fields=["batch", "parked", "not_before", "rank", "id"], condition=Q(status="queued"), name="batch_queue"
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
            models.Index(fields=["workspace", "created_at"], condition=Q(status="suppressed"), name="left_out_by_day"),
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


class Line(TenantModel):
    """A number's sending state: which task holds it, and how far Meta has slowed it."""

    channel = models.OneToOneField(Channel, models.CASCADE, related_name="+")
    lease = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)
    slowed_at = models.DateTimeField(null=True)
    slowed_to = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Line of channel {self.channel_id}"


class Meter(models.Model):
    """How much of a budget is used, kept so that each claim need not count a day's messages. Safe to delete."""

    name = models.CharField(max_length=60, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    oldest = models.DateTimeField(null=True)
    counted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class ChannelDay(TenantModel):
    """What a number sent on one day, and how it fared."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+", db_index=False)
    date = models.DateField()
    # Those that went out and did not fail, and how many of them were marketing, delivered and read.
    sent = models.PositiveIntegerField(default=0)
    marketing = models.PositiveIntegerField(default=0)
    delivered = models.PositiveIntegerField(default=0)
    read = models.PositiveIntegerField(default=0)
    # Meta's code, as text -> failures.
    errors = models.JSONField(default=dict)
    # The worst rating seen that day; empty if none was.
    quality = models.CharField(max_length=10, blank=True)
    messaging_limit = models.PositiveIntegerField(null=True)
    is_healthy = models.BooleanField(default=True)
    counted_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "date"], name="one_row_a_day")]

    def __str__(self) -> str:
        return f"{self.date} of channel {self.channel_id}"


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
