from decimal import Decimal

from django.db import models

from crm.workspaces.tenancy import TenantModel

MAX_TEXT_LENGTH, MAX_LINK_LENGTH = 255, 2000
# Three decimal places, for dinars.
MONEY_DIGITS, MONEY_PLACES = 18, 3


def amount_in_words(total: Decimal, currency: str) -> str:
    """For people: "1,499.00 INR"."""
    return f"{f'{total:,.3f}'.removesuffix('0')} {currency}".strip()


class Order(TenantModel):
    contact = models.ForeignKey("contacts.Contact", models.CASCADE, related_name="orders")
    # The shop's own id, which makes a repeated report harmless.
    external_id = models.CharField(max_length=MAX_TEXT_LENGTH)
    # What the customer calls it: "#1001".
    number = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    placed_at = models.DateTimeField()
    total = models.DecimalField(max_digits=MONEY_DIGITS, decimal_places=MONEY_PLACES)
    currency = models.CharField(max_length=3)
    # A cancelled order is kept, and counts for nothing.
    cancelled = models.BooleanField(default=False)
    city = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    # It is still to be paid for, at the door.
    cash_on_delivery = models.BooleanField(default=False, db_default=False)
    # The shop's page about it.
    status_link = models.TextField(blank=True, default="", db_default="")
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [models.Index(fields=["workspace", "changed_at"], name="orders_changed_since")]
        constraints = [models.UniqueConstraint(fields=["workspace", "external_id"], name="one_order_per_external_id")]

    def __str__(self) -> str:
        return self.number or self.external_id

    @property
    def amount(self) -> str:
        return amount_in_words(self.total, self.currency)


class OrderLine(TenantModel):
    order = models.ForeignKey(Order, models.CASCADE, related_name="lines")
    product = models.CharField(max_length=MAX_TEXT_LENGTH)
    category = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    sku = models.CharField(max_length=MAX_TEXT_LENGTH, blank=True)
    quantity = models.PositiveIntegerField(default=1)
    # Of one, in the order's currency.
    price = models.DecimalField(max_digits=MONEY_DIGITS, decimal_places=MONEY_PLACES, null=True, blank=True)

    def __str__(self) -> str:
        return self.product
