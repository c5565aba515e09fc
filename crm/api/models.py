from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.utils import timezone

from crm.workspaces.tenancy import TenantModel


class KeptAnswer(TenantModel):
    """A POST that came with an Idempotency-Key, and what we answered."""

    # Keyed digests, which give nothing away.
    key = models.UUIDField(unique=True)
    request = models.UUIDField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Null while the request is being carried out.
    status = models.PositiveSmallIntegerField(null=True)
    # Encrypted, as it may hold a secret. Emptied when somebody in it is erased.
    body = models.TextField(blank=True)
    # The digests of the phone numbers in it. Null for an answer that cannot be about a person.
    mentions = ArrayField(models.UUIDField(), null=True)

    class Meta:
        indexes = [GinIndex(fields=["mentions"], name="kept_answers_to_erase")]

    def __str__(self) -> str:
        return f"Answer kept for {self.key}"


class KeyUsage(models.Model):
    """A key's requests in its current minute. The table is unlogged, so counting never waits for the disk."""

    prefix = models.CharField(primary_key=True, max_length=8)
    minute = models.BigIntegerField()
    requests = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Usage of {self.prefix}"
