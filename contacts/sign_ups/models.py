from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from crm.whatsapp.models import Channel, random_token
from crm.workspaces.tenancy import TenantModel


class SignUpForm(TenantModel):
    name = models.CharField(max_length=100)
    wording = models.TextField()
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    list_name = models.CharField(max_length=200)
    tags = ArrayField(models.TextField(), default=list, blank=True)
    token = models.CharField(max_length=64, unique=True, default=random_token)
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    started = models.PositiveIntegerField(default=0)
    confirmed = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class SignUpEntry(TenantModel):
    """Somebody has filled in a form. It never holds a number: theirs is the one that sends the code."""

    form = models.ForeignKey(SignUpForm, models.CASCADE, related_name="entries")
    code = models.CharField(max_length=20, unique=True)
    # Moves to the contact once they confirm.
    name = models.CharField(max_length=200, blank=True)
    # As they saw it, whatever the form says later.
    wording = models.TextField()
    # A keyed digest of their network address, for the rate limit.
    client = models.UUIDField(null=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "sign-up entries"

    def __str__(self) -> str:
        return f"Entry {self.pk} of sign-up form {self.form_id}"
