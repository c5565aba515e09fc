from django.db import models
from django.db.models import Q
from django.utils import timezone

from contacts.importing.models import PerRowModel


class Trace(PerRowModel):
    """A keyed digest of an erased person's number, name or message, by which to know it when we meet it again."""

    digest = models.UUIDField(db_index=True)
    erased_at = models.DateTimeField(default=timezone.now)
    # The newest import at the time. A later one that names them is the business adding them afresh.
    last_import = models.BigIntegerField(default=0)
    to_scrub = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["workspace", "id"], condition=Q(to_scrub=True), name="traces_to_scrub")]

    def __str__(self) -> str:
        return f"Trace {self.pk}"
