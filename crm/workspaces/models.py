from datetime import time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone as clock
from rest_framework_api_key.models import AbstractAPIKey

from crm.workspaces.scopes import in_words
from crm.workspaces.tenancy import TenantModel


class Installation(models.Model):
    """The one row that belongs to the whole installation. A migration makes it."""

    # Encrypted under the master key. It never changes, as every opt-out is filed under it.
    digest_key = models.TextField()
    # Those of deleted workspaces' numbers. A Meta app has one address, which may go on serving its other numbers.
    former_webhook_keys = ArrayField(models.TextField(), default=list)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="only_one_installation")]

    def __str__(self) -> str:
        return "This installation"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email.strip().lower(), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=150, blank=True)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=clock.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"

    def __str__(self) -> str:
        return self.email


class Authenticator(models.Model):
    """The app that gives a user's second factor. Having one is what turns two-factor sign-in on."""

    user = models.OneToOneField(User, models.CASCADE, related_name="authenticator")
    encrypted_secret = models.TextField()
    # The half-minute whose code was last accepted, so that no code works twice.
    last_step = models.BigIntegerField()
    recovery_digests = ArrayField(models.TextField(), default=list)
    created_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"The authenticator of {self.user}"


def default_warm_up() -> dict[str, int]:
    return {"factor": 2, "floor": 1000}


def default_trial_waves() -> dict[str, Any]:
    waves = [(100, 15), (200, 60), (400, 60)]
    return {"min_recipients": 200, "waves": [{"size": size, "wait_seconds": 60 * minutes} for size, minutes in waves]}


class Workspace(models.Model):
    name = models.CharField(max_length=100)
    slug = models.SlugField(max_length=60, unique=True)
    country = models.CharField(max_length=2)
    timezone = models.CharField(max_length=64)
    # Holds invented people, so it may only ever have sandbox channels.
    is_sample = models.BooleanField(default=False)
    require_two_factor = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=clock.now)

    # The sending rules. Null turns one off.
    quiet_hours_start = models.TimeField(null=True, blank=True, default=time(21))
    quiet_hours_end = models.TimeField(null=True, blank=True, default=time(8))
    frequency_cap_messages = models.PositiveSmallIntegerField(null=True, blank=True, default=1)
    frequency_cap_days = models.PositiveSmallIntegerField(null=True, blank=True, default=7)
    warm_up = models.JSONField(null=True, blank=True, default=default_warm_up)
    trial_waves = models.JSONField(null=True, blank=True, default=default_trial_waves)

    # The share of the messaging limit that campaigns leave for order updates and other single messages.
    limit_reserve_percent = models.PositiveSmallIntegerField(default=10)
    # This many 131048s in a minute raise an alert, and hold the number unless the hold is off.
    spam_errors_to_hold = models.PositiveSmallIntegerField(default=3)
    spam_hold = models.BooleanField(default=True)
    # How long a message without a deadline may wait.
    campaign_lifetime_days = models.PositiveSmallIntegerField(default=14)
    message_lifetime_hours = models.PositiveSmallIntegerField(default=24)
    # The shares at which a list on trial is held, each beyond a fixed allowance for bad luck.
    trial_unreachable_percent = models.FloatField(default=15)
    trial_opt_out_percent = models.FloatField(default=3.5)
    # With no read, reply, click or order for this long, a contact has gone quiet.
    quiet_after_days = models.PositiveSmallIntegerField(default=90)

    # How long Meta's raw webhooks are kept, and what messages said. Null keeps that for good.
    webhook_retention_days = models.PositiveSmallIntegerField(default=30, db_default=30)
    message_retention_days = models.PositiveSmallIntegerField(null=True, blank=True)
    # From then on nobody can reach it, and its rows are being removed.
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def home_path(self) -> str:
        return f"/w/{self.slug}/"


class Role(models.TextChoices):
    """In rising order: each may do all that the ones before it may."""

    VIEWER = "viewer"
    AGENT = "agent"
    MARKETER = "marketer"
    ADMIN = "admin"
    OWNER = "owner"

    def includes(self, other: "Role") -> bool:
        return Role.values.index(self) >= Role.values.index(other)


class Membership(TenantModel):
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role.choices)
    created_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "user"], name="one_membership_per_user")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"

    @property
    def can(self) -> dict[str, bool]:
        """For templates: `{% if can.marketer %}` is true for marketers and above."""
        return {role.value: Role(self.role).includes(role) for role in Role}


class Invitation(TenantModel):
    """An offer of membership to whoever holds its link. It is deleted once accepted or revoked."""

    email = models.EmailField()
    role = models.CharField(max_length=10, choices=Role.choices)
    token_digest = models.CharField(max_length=64, unique=True)
    # One of the two.
    invited_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    invited_by_key = models.ForeignKey("ApiKey", models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "email"], name="one_invitation_per_address")]

    def __str__(self) -> str:
        return f"{self.email} ({self.role})"

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= clock.now()


class ApiKey(AbstractAPIKey):
    """Acts for its workspace with an admin's rights, within its scopes. Only a hash of the key is stored."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="api_keys")
    # Of crm.workspaces.scopes.SCOPES. Null for full access.
    scopes = ArrayField(models.TextField(), null=True, blank=True)
    last_used_at = models.DateTimeField(null=True, blank=True)

    @property
    def access(self) -> str:
        return in_words(self.scopes)


class AuditEntry(TenantModel):
    at = models.DateTimeField(default=clock.now)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    actor = models.TextField()
    action = models.CharField(max_length=60)
    summary = models.TextField()

    class Meta:
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.summary
