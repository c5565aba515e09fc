from django.db import models
from django.utils import timezone

from crm.workspaces.tenancy import TenantModel


class Event(TenantModel):
    """One subscriber's pending copy of something that happened. It is deleted once handled."""

    kind = models.CharField(max_length=60)
    subscriber = models.CharField(max_length=200)
    payload = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} for {self.subscriber}"


class Alert(TenantModel):
    """Something that needs a person. An incident has one open alert, however many messages it touches."""

    incident = models.CharField(max_length=200)
    title = models.TextField()
    advice = models.TextField()
    link = models.TextField(blank=True)
    raised_at = models.DateTimeField(default=timezone.now)
    last_raised_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    # Dismissing hides an alert, and does not end its incident.
    dismissed_at = models.DateTimeField(null=True, blank=True)
    # A person dealt with it, so a relapse is a new incident.
    is_settled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "incident"], condition=models.Q(closed_at=None), name="one_open_alert_per_incident"
            )
        ]

    def __str__(self) -> str:
        return self.title
