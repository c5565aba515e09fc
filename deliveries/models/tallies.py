"""Counts of deliveries. Only triggers write them, in the transaction that changes the deliveries."""

from typing import Any

from django.db import models

from crm.workspaces.tenancy import TenantModel


def follows(model: str, *, null: bool = False) -> Any:
    """A copy of a delivery's reference. When that row goes, its deliveries change or go, and the triggers follow."""
    return models.ForeignKey(model, models.DO_NOTHING, null=null, related_name="+", db_constraint=False, db_index=False)


class Likeness(TenantModel):
    """What reports group messages by, under a delivery's own names."""

    workspace = follows("workspaces.Workspace")
    channel = follows("whatsapp.Channel")
    batch = follows("deliveries.Batch", null=True)
    source = follows("contacts.Source", null=True)
    template = follows("whatsapp.Template", null=True)
    country = models.TextField()
    is_marketing = models.BooleanField()
    superseded = models.BooleanField()
    price_category = models.TextField()

    class Meta:
        abstract = True


class Tally(Likeness):
    """How many deliveries are alike. One that has fallen to zero stays until the next sweep."""

    # When they were sent, or else queued. Days are the workspace's, in the zone that it had when they were counted.
    day = models.DateField()
    delivered_on = models.DateField(null=True)
    zone = models.TextField()
    was_sent = models.BooleanField()
    status = models.TextField()
    error_code = models.BigIntegerField(null=True)
    reason_code = models.TextField(null=True)  # noqa: DJ001  As a delivery without a verdict gives it.
    meta_refuses = models.TextField()
    price_type = models.TextField()
    price_billable = models.TextField()
    unproven = models.BooleanField()
    in_waves = models.BooleanField()
    held_by_meta = models.BooleanField()

    messages = models.IntegerField()
    read = models.IntegerField()
    replied = models.IntegerField()
    tapped = models.IntegerField()
    clicked = models.IntegerField()
    opted_out = models.IntegerField()

    # Bounds, which do not shrink when a delivery leaves.
    lowest_id = models.BigIntegerField(null=True)
    highest_id = models.BigIntegerField(null=True)
    first_attempted_at = models.DateTimeField(null=True)
    last_attempted_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(
                fields=[
                    *("batch", "workspace", "day", "source", "error_code", "delivered_on", "template", "channel"),
                    *("unproven", "in_waves", "was_sent", "is_marketing", "superseded", "held_by_meta"),
                    *("status", "country", "reason_code", "meta_refuses"),
                    *("price_category", "price_type", "price_billable", "zone"),
                ],
                nulls_distinct=False,
                name="one_tally_of_a_kind",
            )
        ]
        # No index holds a count, so that counting writes to none.
        indexes = [models.Index(fields=["workspace", "day"], name="tallies_by_day")]

    def __str__(self) -> str:
        return f"Tally {self.pk}"


class Happening(TenantModel):
    """How many latest attempts were delivered, read or answered in a quarter of an hour, which suits every zone."""

    workspace = follows("workspaces.Workspace")
    batch = follows("deliveries.Batch", null=True)
    # As a tally's.
    day = models.DateField()
    zone = models.TextField()
    # The column of a delivery that holds the time, such as "read_at".
    what = models.TextField()
    at = models.DateTimeField()
    messages = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["batch", "workspace", "day", "at", "what", "zone"],
                nulls_distinct=False,
                name="one_happening_a_quarter",
            )
        ]
        indexes = [models.Index(fields=["workspace", "day"], name="happenings_by_day")]

    def __str__(self) -> str:
        return f"Happening {self.pk}"
