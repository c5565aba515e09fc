from datetime import timedelta

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from contacts.models import Contact
from crm.workspaces.tenancy import TenantModel
from deliveries.models import Batch

MAX_NAME_LENGTH = 200
CAUSE = "rule:"


class Repeat(models.TextChoices):
    ALWAYS = "always", "Every time that it happens"
    HOURLY = "hourly", "At most once an hour for each person"
    TWICE_DAILY = "twice_daily", "At most once in 12 hours for each person"
    DAILY = "daily", "At most once a day for each person"
    WEEKLY = "weekly", "At most once a week for each person"
    ONCE = "once", "Only once for each person"


RESTS: dict[str, timedelta] = {
    Repeat.HOURLY: timedelta(hours=1),
    Repeat.TWICE_DAILY: timedelta(hours=12),
    Repeat.DAILY: timedelta(days=1),
    Repeat.WEEKLY: timedelta(weeks=1),
    Repeat.ONCE: timedelta(days=36500),
}


class Rule(TenantModel):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # {"type": a key of TRIGGERS, and its settings}.
    when = models.JSONField()
    # A segment's definition.
    condition = models.JSONField(null=True, blank=True)
    # A list of {"type": a key of ACTIONS, and its settings}.
    then = models.JSONField()
    repeat = models.CharField(max_length=20, choices=Repeat.choices, default=Repeat.ALWAYS)
    skips_frequency_cap = models.BooleanField(default=False)
    is_on = models.BooleanField(default=True)
    # When it was last turned on, or given another trigger. It hears of nothing earlier.
    listening_since = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def link(self) -> str:
        return reverse("rules:detail", args=[self.workspace.slug, self.pk])

    @property
    def cause(self) -> str:
        return f"{CAUSE}{self.pk}"

    def batches(self) -> models.QuerySet[Batch]:
        """One for each number that it has sent from."""
        return Batch.objects.filter(cause=self.cause)


class Result(models.TextChoices):
    WAITING = "waiting", "Waiting"
    UNCONFIRMED = "unconfirmed", "Needs confirming"
    FIRED = "fired", "Fired"
    CONDITION = "condition", "Conditions not met"
    TOO_SOON = "too_soon", "Fired for them already"
    LAPSED = "lapsed", "No longer applied"
    LOOP = "loop", "Loop stopped"
    DISMISSED = "dismissed", "Dismissed"
    BROKEN = "broken", "Could not run"


class Firing(TenantModel):
    """One rule's meeting with one event: its work while it waits, and then its line in the log."""

    rule = models.ForeignKey(Rule, models.CASCADE, related_name="firings", db_index=False)
    # Not a foreign key, which would make undoing an import keep the contact as being in use.
    contact_id = models.BigIntegerField()
    contact = models.ForeignObject(
        Contact, models.DO_NOTHING, from_fields=["contact_id"], to_fields=["id"], related_name="+"
    )
    # Names the event, such as "order:12", so that a replay finds this row.
    occasion = models.TextField()
    happened_at = models.DateTimeField()
    summary = models.TextField()
    # What a message may take from the event.
    values = models.JSONField(default=dict)
    # What the trigger and the actions need besides: see Happening.
    facts = models.JSONField(default=dict)

    result = models.CharField(max_length=15, choices=Result.choices)
    reason = models.TextField(blank=True)
    due_at = models.DateTimeField()
    is_confirmed = models.BooleanField(default=False)
    decided_at = models.DateTimeField(null=True)
    # For each action: {"type", "done", "words"}.
    steps = models.JSONField(default=list)
    # What its actions made, which may start other rules: a delivery's key, or "tag:VIP".
    effects = ArrayField(models.TextField(), default=list)
    # The rules that led to it, ending with its own.
    chain = ArrayField(models.BigIntegerField(), default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rule", "occasion"], name="once_per_event")]
        indexes = [
            models.Index(fields=["rule", "id"], name="log_of_a_rule"),
            models.Index(fields=["rule", "result", "id"], name="log_by_result"),
            models.Index(fields=["contact_id", "rule"], name="firings_of_a_contact"),
            models.Index(fields=["rule", "due_at", "id"], condition=Q(result="waiting"), name="firings_to_run"),
        ]

    def __str__(self) -> str:
        return f"Firing {self.pk}"


class ApiEvent(TenantModel):
    """Something that another system says has happened to a person."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="+")
    # Case-folded.
    name = models.TextField()
    external_id = models.TextField()
    data = models.JSONField(default=dict)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "name", "external_id"], name="each_api_event_once")]

    def __str__(self) -> str:
        return self.name
