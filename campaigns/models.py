from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

import campaigns.segments.models  # noqa: F401  Django looks for an app's models only here.
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import TenantModel
from deliveries.models import Batch, Exemption


class Campaign(TenantModel):
    name = models.CharField(max_length=200)
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    template = models.ForeignKey(Template, models.RESTRICT, related_name="+")
    # {"sources": [names], "tags": [tags], "segment": id}: the union of the parts given, or everyone.
    audience = models.JSONField(default=dict, blank=True)
    # Template variable -> a literal string, or {"field", "fallback"}.
    variables = models.JSONField(default=dict, blank=True)
    start_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)

    # Both are copied to the batch on launching.
    exemptions = ArrayField(models.CharField(max_length=20, choices=Exemption.choices), default=list, blank=True)
    retries_capped = models.BooleanField(default=False)

    # Made on launching or cancelling. It holds the paused and cancelled flags.
    batch = models.OneToOneField(Batch, models.RESTRICT, null=True, related_name="+")
    created_by = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    # The audience is queued in steps, by contact id: up to the newest contact at the start, and so far up to here.
    last_contact_id = models.BigIntegerField(default=0)
    queued_through = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @property
    def lifted_rules(self) -> list[str]:
        return [Exemption(rule).label for rule in self.exemptions]

    @property
    def is_fully_queued(self) -> bool:
        return self.started_at is not None and self.queued_through >= self.last_contact_id
