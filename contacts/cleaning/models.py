from django.db import models
from django.db.models import F, Q

from crm.workspaces.tenancy import TenantModel


class DistinctPair(TenantModel):
    """Two contacts who look alike, and who a person has said are not the same."""

    older = models.ForeignKey("contacts.Contact", models.CASCADE, related_name="+", db_index=False)
    newer = models.ForeignKey("contacts.Contact", models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["older", "newer"], name="each_distinct_pair_once"),
            models.CheckConstraint(condition=Q(older__lt=F("newer")), name="distinct_pair_is_in_order"),
        ]

    def __str__(self) -> str:
        return f"Contacts {self.older_id} and {self.newer_id}"


class Referral(TenantModel):
    """A contact whom an automation has put forward, for a person to retire or keep."""

    contact = models.OneToOneField("contacts.Contact", models.CASCADE, related_name="put_forward")
    reason = models.TextField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Contact {self.contact_id}: {self.reason}"
