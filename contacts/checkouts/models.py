from django.db import models

from contacts.orders.models import MAX_LINK_LENGTH, MAX_TEXT_LENGTH, MONEY_DIGITS, MONEY_PLACES
from crm.workspaces.tenancy import TenantModel


class Checkout(TenantModel):
    contact = models.ForeignKey("contacts.Contact", models.CASCADE, related_name="checkouts")
    # The shop's own id or token, which makes a repeated report harmless.
    external_id = models.CharField(max_length=MAX_TEXT_LENGTH)
    # Takes them back to their cart.
    link = models.CharField(max_length=MAX_LINK_LENGTH, blank=True)
    total = models.DecimalField(max_digits=MONEY_DIGITS, decimal_places=MONEY_PLACES, null=True, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    # Their names.
    products = models.JSONField(default=list, blank=True)
    # The first and the latest thing that they did in it, by the shop's clock.
    started_at = models.DateTimeField()
    active_at = models.DateTimeField()
    completed = models.BooleanField(default=False)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["workspace", "changed_at"], name="checkouts_changed_since")]
        constraints = [
            models.UniqueConstraint(fields=["workspace", "external_id"], name="one_checkout_per_external_id")
        ]

    def __str__(self) -> str:
        return f"Checkout {self.pk}"
