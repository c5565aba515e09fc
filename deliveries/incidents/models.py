from django.db import models
from django.db.models import Q
from django.urls import reverse

from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import TenantModel


class Ending(models.TextChoices):
    RECOVERED = "recovered"
    RESTRICTED_AGAIN = "restricted_again", "Restricted again"
    CLOSED = "closed", "Closed without a hold"


class Incident(TenantModel):
    """One spam restriction of one number."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    # Its first and latest 131048.
    began_at = models.DateTimeField()
    last_error_at = models.DateTimeField()
    # Its own beginning, or that of the first in a run of restrictions with no recovery between them.
    failures_since = models.DateTimeField()
    meta_message = models.TextField(blank=True)
    # Meta's ratings at the time: the number's, and its templates' by id.
    quality = models.CharField(max_length=20)
    template_qualities = models.JSONField(default=dict)
    # Null where the workspace asks for an alert without the hold.
    held_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=20, choices=Ending.choices, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["channel"], condition=Q(ended_at=None), name="one_open_incident_a_number")
        ]

    def __str__(self) -> str:
        return f"Incident {self.pk}"

    @property
    def link(self) -> str:
        return reverse("recovery:stopped", args=[self.workspace.slug, self.pk])


class RestartDay(TenantModel):
    """Twenty-four hours of a restart."""

    incident = models.ForeignKey(Incident, models.CASCADE, related_name="days", db_index=False)
    number = models.PositiveIntegerField()
    began_at = models.DateTimeField()
    allowance = models.PositiveIntegerField()
    quality_before = models.CharField(max_length=20)
    # Once it is over: how it went, and the figures that said so.
    verdict = models.CharField(max_length=20, blank=True)
    figures = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["incident", "number"], name="each_restart_day_once")]

    def __str__(self) -> str:
        return f"Day {self.number} of a restart"
