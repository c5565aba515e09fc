from django.db import models
from django.utils import timezone

from crm.workspaces.tenancy import TenantModel

MAX_NOTE_LENGTH = 5000


class Note(TenantModel):
    """What a colleague wrote down about a contact. The contact never sees it."""

    contact = models.ForeignKey("contacts.Contact", models.CASCADE, related_name="notes")
    text = models.TextField()
    # As it was then, so that it outlasts their membership.
    author = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Note by {self.author}"
