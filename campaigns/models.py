from uuid import uuid4

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

import campaigns.segments.models  # noqa: F401  Django looks for an app's models only here.
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import TenantModel
from deliveries.models import Batch, Exemption

SMALLEST_TEST_PERCENT, LONGEST_WAIT_HOURS = 5, 168


class Metric(models.TextChoices):
    """What a split test is judged by."""

    READ = "read", "Reads"
    REPLIED = "replied", "Replies and button taps"
    CLICKED = "clicked", "Clicks on a tracked link"


class Campaign(TenantModel):
    name = models.CharField(max_length=200)
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    template = models.ForeignKey(Template, models.RESTRICT, related_name="+")
    # A campaigns.audience.Audience.
    audience = models.JSONField(default=dict, blank=True)
    # Template variable -> a literal string, or {"field", "fallback"}.
    variables = models.JSONField(default=dict, blank=True)
    # Its template is only a suggestion so far.
    awaits_message = models.BooleanField(default=False)
    # The contact field that picks among its versions' languages.
    language_field = models.CharField(max_length=200, blank=True)
    start_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)

    # These matter when its versions make more than one variant. Those outside the test's share get the winner.
    split_metric = models.CharField(max_length=10, choices=Metric.choices, default=Metric.READ)
    test_percent = models.PositiveSmallIntegerField(default=100)
    wait_hours = models.PositiveSmallIntegerField(default=4)
    split_seed = models.UUIDField(default=uuid4)
    # When the test next needs looking at. Null once the rest have been let go.
    judge_at = models.DateTimeField(null=True, blank=True)
    judged_at = models.DateTimeField(null=True, blank=True)
    # [sent, responded] for each variant.
    judged_scores = models.JSONField(default=list, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)

    # Both are copied to the batch on launching.
    exemptions = ArrayField(models.CharField(max_length=20, choices=Exemption.choices), default=list, blank=True)
    retries_capped = models.BooleanField(default=False)

    # Made on launching or cancelling. It holds the paused and cancelled flags.
    batch = models.OneToOneField(Batch, models.RESTRICT, null=True, related_name="+")
    # From the request that made it, so that a double click makes one.
    creation_key = models.CharField(max_length=64, blank=True)
    created_by = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    # The audience is queued in steps, by contact id: up to the newest contact at the start, and so far up to here.
    last_contact_id = models.BigIntegerField(default=0)
    queued_through = models.BigIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["judge_at"], condition=~models.Q(judge_at=None), name="split_tests_to_judge")]

    def __str__(self) -> str:
        return self.name

    @property
    def lifted_rules(self) -> list[str]:
        return [Exemption(rule).label for rule in self.exemptions]

    @property
    def is_fully_queued(self) -> bool:
        return self.started_at is not None and self.queued_through >= self.last_contact_id


class Version(TenantModel):
    """A message of a campaign besides its main one: another language, or another variant of a split test."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="versions")
    template = models.ForeignKey(Template, models.RESTRICT, related_name="+")
    variables = models.JSONField(default=dict, blank=True)
    variant = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Version {self.pk} of campaign {self.campaign_id}"
