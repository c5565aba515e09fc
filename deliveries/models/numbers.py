"""What is kept about each number's sending."""

from django.db import models

from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import TenantModel


class Line(TenantModel):
    """A number's sending state: which task holds it, and how far Meta has slowed it."""

    channel = models.OneToOneField(Channel, models.CASCADE, related_name="+")
    lease = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)
    slowed_at = models.DateTimeField(null=True)
    slowed_to = models.FloatField(default=0)
    doubts_in_a_row = models.PositiveIntegerField(default=0, db_default=0)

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
