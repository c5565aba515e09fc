import secrets

from django.db import models
from django.utils import timezone

from crm import keys
from crm.workspaces.tenancy import TenantModel


def random_token() -> str:
    return secrets.token_urlsafe(24)


class Portfolio(models.Model):
    """A business portfolio, whose numbers share one messaging limit. Workspaces may share one."""

    meta_id = models.CharField(max_length=64)
    is_sandbox = models.BooleanField(default=False)
    # Null when unlimited.
    messaging_limit = models.PositiveIntegerField(null=True, default=250)
    limit_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meta_id", "is_sandbox"], name="one_row_per_portfolio")]

    def __str__(self) -> str:
        return self.meta_id


class Account(TenantModel):
    """A WhatsApp Business Account (WABA), which owns templates and billing."""

    waba_id = models.CharField(max_length=64, db_index=True)
    portfolio = models.ForeignKey(Portfolio, models.PROTECT, related_name="+")
    currency = models.CharField(max_length=3, blank=True)
    templates_synced_at = models.DateTimeField(null=True, blank=True)
    # When Meta last lifted a ban, so that a late word of that ban is known to be old.
    reinstated_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "waba_id"], name="one_row_per_waba")]

    def __str__(self) -> str:
        return self.waba_id


class Sending(models.TextChoices):
    OPEN = "open"
    HELD = "held"
    RECOVERING = "recovering"


class Channel(TenantModel):
    """A connected WhatsApp number."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="channels")
    phone_number_id = models.CharField(max_length=64)
    # A sandbox channel calls SANDBOX_API_URL, and can never reach Meta.
    is_sandbox = models.BooleanField(default=False)
    app_id = models.CharField(max_length=64, blank=True)
    encrypted_access_token = models.TextField()
    encrypted_app_secret = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    # Its credentials are forgotten and it is on hold. The row stays for the history that points to it.
    disconnected_at = models.DateTimeField(null=True, blank=True)

    # As Meta last reported them, in its words.
    display_name = models.TextField(blank=True)
    display_phone_number = models.CharField(max_length=40, blank=True)
    meta_status = models.CharField(max_length=40, blank=True)
    quality_rating = models.CharField(max_length=20, default="UNKNOWN")
    throughput = models.CharField(max_length=20, default="STANDARD")
    health = models.JSONField(default=dict, blank=True)
    checked_at = models.DateTimeField(null=True, blank=True)
    refresh_tried_at = models.DateTimeField(null=True, blank=True)
    sync_wanted = models.BooleanField(default=False)
    # What went wrong the last time that each step of the set-up ran, by step.
    warnings = models.JSONField(default=dict, blank=True)

    webhook_key = models.CharField(max_length=64, unique=True, default=random_token)
    verify_token = models.CharField(max_length=64, default=random_token)
    subscribed_at = models.DateTimeField(null=True, blank=True)
    webhook_verified_at = models.DateTimeField(null=True, blank=True)
    last_webhook_at = models.DateTimeField(null=True, blank=True)
    # To the minute.
    last_sent_at = models.DateTimeField(null=True, blank=True)

    sending = models.CharField(max_length=12, choices=Sending.choices, default=Sending.OPEN)
    # The error behind the hold or the recovery.
    hold_code = models.IntegerField(null=True, blank=True)
    # Meta's words, when a notice caused the hold. The code is then only the error that we treat it as.
    hold_notice = models.TextField(blank=True)
    held_at = models.DateTimeField(null=True, blank=True)
    resumed_at = models.DateTimeField(null=True, blank=True)
    # Meta restricted the number for spam (131048), and no person has ended the recovery yet.
    spam_restricted = models.BooleanField(default=False)
    # While recovering: how many messages the restart may send in 24 hours.
    restart_allowance = models.PositiveIntegerField(default=300)
    # As its owner stated it, for a number with a history elsewhere. Warm-up takes it for a healthy day.
    usual_daily_volume = models.PositiveIntegerField(default=0)
    uses_marketing_api = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["phone_number_id"], condition=models.Q(disconnected_at=None), name="each_number_connected_once"
            )
        ]

    def __str__(self) -> str:
        name = f"{self.display_name} ({self.display_phone_number})" if self.display_name else self.phone_number_id
        return f"{name}, disconnected" if self.disconnected_at else name

    @property
    def access_token(self) -> str:
        return keys.decrypt(self.encrypted_access_token)

    @property
    def app_secret(self) -> str:
        return keys.decrypt(self.encrypted_app_secret)

    @property
    def hold_code_from_meta(self) -> int | None:
        return None if self.hold_notice else self.hold_code

    @property
    def messages_per_second(self) -> int:
        return 1000 if self.throughput == "HIGH" else 80


def connected_channels() -> models.QuerySet[Channel]:
    """The current workspace's, oldest first."""
    return Channel.objects.filter(disconnected_at=None).order_by("pk")


class Category(models.TextChoices):
    MARKETING = "MARKETING"
    UTILITY = "UTILITY"
    AUTHENTICATION = "AUTHENTICATION"


class Template(TenantModel):
    """Meta's copy of a message template. Status and category are Meta's words, and Meta changes them."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="templates")
    meta_id = models.CharField(max_length=64)
    name = models.CharField(max_length=512)
    language = models.CharField(max_length=20)
    category = models.CharField(max_length=40)
    # What it was before Meta last changed it.
    earlier_category = models.CharField(max_length=40, blank=True)
    status = models.CharField(max_length=40)
    quality = models.CharField(max_length=20, default="UNKNOWN")
    components = models.JSONField(default=list)
    # The id of the stored file that Meta reviewed as each media variable's sample, by the variable's key.
    example_files = models.JSONField(default=dict, blank=True)
    # When each was last known to be true, so that a late webhook cannot undo newer news.
    status_at = models.DateTimeField(default=timezone.now)
    category_at = models.DateTimeField(default=timezone.now)
    quality_at = models.DateTimeField(null=True, blank=True)
    # When a webhook last brought news of it, by our clock.
    noticed_at = models.DateTimeField(null=True, blank=True)
    # Meta's reason for the status, such as why it rejected the template.
    status_reason = models.TextField(blank=True)
    # Meta refused a send with this template error although the status reads APPROVED. Its messages wait.
    hold_code = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "name", "language"], name="one_template_per_language")
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.language})"

    @property
    def is_marketing(self) -> bool:
        # A category that we do not know gets the strictest rules.
        return self.category not in (Category.UTILITY, Category.AUTHENTICATION)

    @property
    def is_paused(self) -> bool:
        return self.status in ("PAUSED", "DISABLED") or (self.status == "APPROVED" and self.hold_code is not None)
