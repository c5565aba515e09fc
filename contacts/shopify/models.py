import secrets

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models import Q
from django.utils import timezone

from contacts.importing.models import UploadedTable
from contacts.models import Contact
from contacts.orders.models import Order, OrderLine
from crm.workspaces.tenancy import TenantModel

# Before Shopify's own id, in the external id of an order or a checkout.
PREFIX = "shopify:"


def new_webhook_key() -> str:
    return secrets.token_hex(16)


def usual_cash_names() -> list[str]:
    return ["Cash on Delivery (COD)", "Cash on Delivery", "COD"]


class Store(TenantModel):
    domain = models.CharField(max_length=100)
    webhook_key = models.CharField(max_length=32, unique=True, default=new_webhook_key)
    # Webhooks made in the shop's admin are signed with the first, and an app's with the second.
    encrypted_signing_secret = models.TextField(blank=True)
    encrypted_app_secret = models.TextField(blank=True)
    # Shopify may sign with an app's earlier secret for a while after it is rotated.
    encrypted_earlier_app_secret = models.TextField(blank=True)
    app_secret_changed_at = models.DateTimeField(null=True)
    opt_in_attribute = models.CharField(max_length=100, blank=True, default="whatsapp_opt_in")
    cash_on_delivery_names = ArrayField(models.TextField(), default=usual_cash_names)
    connected_at = models.DateTimeField(default=timezone.now)
    # The latest webhook that was turned away, and why.
    refused_at = models.DateTimeField(null=True)
    refusal = models.TextField(blank=True)

    class Meta:
        verbose_name = "Shopify shop"
        constraints = [models.UniqueConstraint(fields=["workspace"], name="one_shopify_store")]

    def __str__(self) -> str:
        return self.domain

    @property
    def list_name(self) -> str:
        return f"Shopify ({self.domain.removesuffix('.myshopify.com')})"

    @property
    def has_signing_secret(self) -> bool:
        return bool(self.encrypted_signing_secret)

    @property
    def has_app_secret(self) -> bool:
        return bool(self.encrypted_app_secret)


class Outcome(models.TextChoices):
    WAITING = "waiting"
    APPLIED = "applied"
    SKIPPED = "skipped"


class Webhook(TenantModel):
    topic = models.CharField(max_length=100)
    # Of the signed body, so that a repeat is known whatever its headers say.
    fingerprint = models.UUIDField(unique=True)
    # Emptied once it has been applied.
    body = models.TextField(blank=True)
    received_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome.choices, default=Outcome.WAITING)
    # It names nobody.
    note = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["workspace", "received_at"], name="shopify_webhooks_by_time"),
            models.Index(fields=["workspace", "topic", "received_at"], name="shopify_webhooks_by_topic"),
        ]

    def __str__(self) -> str:
        return self.topic


class Customer(TenantModel):
    shopify_id = models.CharField(max_length=30)
    # None until Shopify tells us a phone number.
    contact = models.ForeignKey(Contact, models.CASCADE, null=True, related_name="+")
    # The order export names a buyer only by email.
    email_digest = models.UUIDField(null=True, db_index=True)
    # Shopify's time for the newest webhook with their details.
    updated_at = models.DateTimeField(null=True)
    # Tag -> [whether they have it, since when in epoch seconds].
    tags = models.JSONField(default=dict)
    # An opt-out that came without a number, and waits for one.
    unsubscribed_at = models.DateTimeField(null=True)
    # Staff erased their contact. Unlike a redacted customer, they can come back by shopping or subscribing.
    is_erased = models.BooleanField(default=False, db_default=False)
    is_redacted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "shopify_id"], name="each_shopify_customer_once")]

    def __str__(self) -> str:
        return f"Customer {self.shopify_id}"


class Newcomer(TenantModel):
    """A contact whom the workspace first met through the shop."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Newcomer {self.contact_id}"


class SeenOrder(TenantModel):
    """Outlives the order and needs no phone number, so that late news cannot undo later news, or an erasure."""

    shopify_id = models.CharField(max_length=30)
    order = models.ForeignKey(Order, models.SET_NULL, null=True, related_name="+")
    checkout_token = models.TextField(blank=True, db_index=True)
    # Shopify's time for the newest webhook about it.
    updated_at = models.DateTimeField(null=True)
    is_cancelled = models.BooleanField(default=False)
    is_erased = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "shopify_id"], name="each_shopify_order_once")]

    def __str__(self) -> str:
        return f"Order {self.shopify_id}"


class Product(TenantModel):
    """One way to know a product: by its id, one of its SKUs or its name."""

    key = models.TextField()
    title = models.TextField()
    category = models.TextField(blank=True)
    # None when it came from an export, which is undated.
    updated_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "key"], name="each_shopify_product_key_once")]

    def __str__(self) -> str:
        return self.title


class SoldLine(TenantModel):
    """Lets a product that is heard of later find the lines that sold it."""

    line = models.ForeignKey(OrderLine, models.CASCADE, related_name="+")
    # The surest first.
    keys = ArrayField(models.TextField())

    class Meta:
        indexes = [GinIndex(fields=["keys"], name="sold_lines_by_product")]

    def __str__(self) -> str:
        return f"Line {self.line_id}"


class Progress(models.IntegerChoices):
    NOT_SHIPPED = 0
    SHIPPED = 1
    OUT_FOR_DELIVERY = 2
    DELIVERED = 3


class Fulfilment(TenantModel):
    shopify_id = models.CharField(max_length=30)
    shopify_order_id = models.CharField(max_length=30)
    # None while the order has not arrived.
    order = models.ForeignKey(Order, models.CASCADE, null=True, related_name="+")
    # The furthest that it has come, and since when.
    progress = models.PositiveSmallIntegerField(choices=Progress.choices, default=Progress.NOT_SHIPPED)
    progressed_at = models.DateTimeField()
    is_cancelled = models.BooleanField(default=False)
    carrier = models.TextField(blank=True)
    tracking_number = models.TextField(blank=True)
    tracking_link = models.TextField(blank=True)
    updated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "shopify_id"], name="each_fulfilment_once")]
        indexes = [
            models.Index(fields=["workspace", "shopify_order_id"], condition=Q(order=None), name="early_fulfilments")
        ]

    def __str__(self) -> str:
        return f"Fulfilment {self.shopify_id}"


class DataRequest(TenantModel):
    """A customer has asked the shop what is held about them."""

    shopify_id = models.CharField(max_length=30)
    shopify_customer_id = models.CharField(max_length=30, blank=True)
    # Whom they are is looked up when it is answered, as contacts come, merge and go.
    phone_digest = models.UUIDField(null=True)
    shopify_order_ids = ArrayField(models.TextField(), default=list)
    received_at = models.DateTimeField(default=timezone.now)
    downloaded_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "shopify_id"], name="each_data_request_once")]

    def __str__(self) -> str:
        return f"Request {self.shopify_id}"


class ExportStage(models.TextChoices):
    READING = "reading"
    LOADING = "loading"
    DONE = "done"
    FAILED = "failed"


BUSY_STAGES = [ExportStage.READING, ExportStage.LOADING]


class Export(UploadedTable):
    FOLDER = "shopify"
    STAGES_WITH_A_FILE = BUSY_STAGES

    stage = models.CharField(max_length=10, choices=ExportStage.choices, default=ExportStage.READING)
    # Customers, orders or products, once its headings have been read.
    holds = models.CharField(max_length=10, blank=True)
    total = models.PositiveIntegerField(default=0)
    loaded = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0)
    # Why -> the first rows that were skipped for it, and how many were. It names nobody.
    problems = models.JSONField(default=dict)
    # When it last loaded records.
    stepped_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.file_name

    @property
    def is_busy(self) -> bool:
        return self.stage in BUSY_STAGES

    @property
    def reasons(self) -> list[dict[str, object]]:
        return [{"message": message, **found} for message, found in self.problems.items()]
