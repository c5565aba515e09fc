from datetime import datetime
from urllib.parse import urlsplit

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from crm import keys
from crm.workspaces.tenancy import TenantModel

MAX_NAME_LENGTH, MAX_URL_LENGTH = 100, 2000


class EventType(models.TextChoices):
    DELIVERED = "delivery.delivered", "A message is delivered"
    READ = "delivery.read", "A message is read"
    FAILED = "delivery.failed", "A message fails"
    SUPPRESSED = "delivery.suppressed", "A message is left out"
    UNKNOWN = "delivery.unknown", "It is not known whether a message went"
    RECEIVED = "message.received", "Somebody writes or taps a button"
    CONSENT = "consent.changed", "Somebody's consent changes"
    CAMPAIGN_ENDED = "campaign.ended", "A campaign ends"
    QUALITY = "number.quality_changed", "A number's quality rating changes"
    LIMIT = "number.limit_changed", "A number's messaging limit changes"
    HELD = "number.held", "A number is put on hold"
    RESUMED = "number.resumed", "A number is resumed or restarted"
    RECOVERED = "number.recovered", "A number's recovery ends"
    RULE = "rule.fired", "A rule calls it"
    TEST = "webhook.test", "Somebody tests it"


# The other two go to one endpoint that is named.
SUBSCRIBABLE = [each for each in EventType if each not in (EventType.RULE, EventType.TEST)]


class Health(models.TextChoices):
    ON = "on", "On"
    FAILING = "failing", "Failing"
    STOPPED = "stopped", "Stopped"
    OFF = "off", "Off"


class Endpoint(TenantModel):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    url = models.CharField(max_length=MAX_URL_LENGTH)
    events = ArrayField(models.CharField(max_length=40), default=list, blank=True)
    # While it is off, no event is kept for it.
    is_on = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    encrypted_secret = models.TextField()
    # After a rotation, calls carry this one's signature too for a while.
    encrypted_old_secret = models.TextField(blank=True)
    old_secret_until = models.DateTimeField(null=True, blank=True)

    last_success_at = models.DateTimeField(null=True, blank=True)
    last_failure_at = models.DateTimeField(null=True, blank=True)
    # These three are about the failures since the last success.
    failing_since = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0)
    resting_until = models.DateTimeField(null=True, blank=True)
    # We gave up on it. Its events wait until a person resumes it.
    stopped_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "webhook endpoint"

    def __str__(self) -> str:
        return self.name

    @property
    def host(self) -> str:
        """The rest of an address may be a secret, so alerts and the audit log name only this."""
        return urlsplit(self.url).hostname or ""

    @property
    def link(self) -> str:
        return reverse("outgoing:detail", args=[self.workspace.slug, self.pk])

    @property
    def incident(self) -> str:
        return f"webhook-endpoint:{self.pk}"

    @property
    def status(self) -> Health:
        if not self.is_on:
            return Health.OFF
        return Health.STOPPED if self.stopped_at else Health.FAILING if self.failing_since else Health.ON

    @property
    def tone(self) -> str:
        return {Health.ON: "good", Health.FAILING: "warn", Health.STOPPED: "bad", Health.OFF: "neutral"}[self.status]

    @property
    def secret(self) -> str:
        return keys.decrypt(self.encrypted_secret)

    @property
    def old_secret_works(self) -> bool:
        return self.old_secret_until is not None and self.old_secret_until > timezone.now()

    @property
    def signing_secrets(self) -> list[str]:
        return [self.secret, keys.decrypt(self.encrypted_old_secret)] if self.old_secret_works else [self.secret]


class CallState(models.TextChoices):
    PENDING = "pending", "Waiting"
    DELIVERED = "delivered", "Delivered"
    FAILED = "failed", "Failed"


class Priority(models.IntegerChoices):
    # A test or one replay. It goes even while its endpoint rests, is stopped or is off.
    BY_HAND = 0
    USUAL = 1
    # A campaign's outcomes or an import's consent, which must not delay news of a STOP.
    BULK = 2


class Call(TenantModel):
    """One event for one endpoint: the work while it is pending, and then its line in the log."""

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="calls", db_index=False)
    event_id = models.CharField(max_length=40)
    type = models.CharField(max_length=40, choices=EventType.choices)
    # Text, so that every try signs and sends the same bytes.
    body = models.TextField()
    # Whom it is about, for erasing. Not a foreign key, which would make undoing an import keep the contact.
    contact_id = models.BigIntegerField(null=True)
    digest = models.UUIDField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=CallState.choices, default=CallState.PENDING)
    priority = models.PositiveSmallIntegerField(choices=Priority.choices, default=Priority.USUAL)
    due_at = models.DateTimeField(default=timezone.now)
    # Since it was made or last replayed.
    tries = models.PositiveSmallIntegerField(default=0)
    # The latest tries, newest first: the fields of posting.Answer.
    attempts = models.JSONField(default=list)

    class Meta:
        verbose_name = "webhook call"
        indexes = [
            models.Index(
                fields=["endpoint", "priority", "due_at", "id"], condition=Q(state="pending"), name="calls_to_make"
            ),
            models.Index(fields=["endpoint", "id"], name="log_of_an_endpoint"),
            models.Index(fields=["endpoint", "type", "id"], name="calls_by_type"),
            models.Index(fields=["endpoint", "state", "id"], condition=~Q(state="delivered"), name="undelivered_calls"),
            models.Index(fields=["created_at"], name="calls_to_prune"),
            models.Index(fields=["contact_id"], name="calls_by_contact"),
            models.Index(fields=["digest"], name="calls_by_address"),
        ]

    def __str__(self) -> str:
        return self.event_id

    @property
    def tone(self) -> str:
        if self.state == CallState.PENDING:
            return "warn" if self.tries else "faint"
        return "good" if self.state == CallState.DELIVERED else "bad"

    @property
    def is_awaited(self) -> bool:
        """A person has just asked for it, and has no answer yet."""
        return self.state == CallState.PENDING and self.priority == Priority.BY_HAND

    @property
    def next_try_at(self) -> datetime | None:
        endpoint = self.endpoint
        if self.is_awaited:
            return self.due_at
        if self.state != CallState.PENDING or endpoint.status in (Health.OFF, Health.STOPPED):
            return None
        return max(self.due_at, endpoint.resting_until or self.due_at)


class CampaignEnd(TenantModel):
    """The latest end of a campaign that was announced. A newer delivery than it names means that it reopened."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10)
    newest_delivery_id = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"End of campaign {self.campaign_id}"
