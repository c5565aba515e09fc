from django.db import models

from contacts.orders.models import MONEY_DIGITS, MONEY_PLACES
from crm.workspaces.tenancy import TenantModel
from deliveries.models.tallies import Likeness, follows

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


class Credit(Likeness):
    """The message that an order is credited to, for some lengths of the window. Only triggers write these.

    That is the last marketing that reached the buyer in the window, else the last message of any batch. So an order
    has two rows at most, and one at most for each length.
    """

    order = follows("contacts.Order")
    delivery = follows("deliveries.Delivery")
    attempted_at = models.DateTimeField(null=True)
    # In days, both included.
    shortest_window = models.SmallIntegerField()
    longest_window = models.SmallIntegerField()
    total = models.DecimalField(max_digits=MONEY_DIGITS, decimal_places=MONEY_PLACES)
    currency = models.CharField(max_length=3)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["order", "is_marketing"], name="one_credit_of_each_kind")]
        indexes = [
            models.Index(fields=["batch", "shortest_window"], name="credits_of_a_batch"),
            models.Index(fields=["workspace", "attempted_at", "shortest_window"], name="credits_by_time"),
        ]

    def __str__(self) -> str:
        return f"Credit for order {self.order_id}"
