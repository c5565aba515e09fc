from django.db import models

from crm.workspaces.tenancy import TenantModel

RATE_DIGITS, RATE_PLACES = 14, 6


class RateCard(TenantModel):
    """A workspace's own prices in one billing currency, from one day on. What it leaves out stays as it was."""

    currency = models.CharField(max_length=3)
    starts_on = models.DateField()
    # Market -> category -> the price of one message, as a decimal string.
    rates = models.JSONField(default=dict, blank=True)
    # How much of the currency a US dollar buys. It stands in where no card has a price.
    per_dollar = models.DecimalField(max_digits=RATE_DIGITS, decimal_places=RATE_PLACES, null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "currency", "starts_on"], name="one_card_a_day")]

    def __str__(self) -> str:
        return f"{self.currency} rates from {self.starts_on.day} {self.starts_on:%B %Y}"
