import uuid
from datetime import timedelta
from functools import partial

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import TenantModel

FOLDER = "files"
# Meta keeps an upload for 30 days. The margin lets a message that is slow to arrive still find it.
UPLOAD_LASTS = timedelta(days=25)


class Kind(models.TextChoices):
    IMAGE = "image"
    VIDEO = "video"
    AUDIO = "audio"
    DOCUMENT = "document"
    STICKER = "sticker"


def _random_path(file: "File", name: str) -> str:
    return f"{FOLDER}/{file.workspace_id}/{uuid.uuid4().hex}"


class File(TenantModel):
    """Its bytes never change. `mime_type` and `kind` are what the content shows, whatever its sender claimed."""

    name = models.CharField(max_length=240)
    mime_type = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=Kind.choices)
    size = models.PositiveIntegerField()
    content = models.FileField(upload_to=_random_path, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    # A customer sent it, so it is their personal data, and no template may carry it to others.
    is_received = models.BooleanField(default=False)
    # A template, a campaign or several people's messages name it, which no foreign key shows. It is kept for good.
    is_named = models.BooleanField(default=False)
    # The digest of the one person to whom it has been sent. It may be their invoice, so it is erased with them.
    sent_only_to = models.UUIDField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["sent_only_to"], condition=models.Q(sent_only_to__isnull=False), name="files_of_one_person"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def url(self) -> str:
        return reverse("media:file", kwargs={"workspace": self.workspace.slug, "pk": self.pk})

    @property
    def reference(self) -> str:
        """How a template's media variable names it."""
        return f"file:{self.pk}"


class Upload(TenantModel):
    """A file's copy at Meta, which belongs to one number."""

    file = models.ForeignKey(File, models.CASCADE, related_name="uploads")
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    meta_id = models.CharField(max_length=64, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    # While messages wait for it: when to try next.
    due_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    # Why the last try failed, and when Meta refused the file itself, so that trying again would not help.
    problem = models.TextField(blank=True)
    refused_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["file", "channel"], name="one_upload_per_number")]
        indexes = [models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="uploads_due")]

    def __str__(self) -> str:
        return self.meta_id


@receiver(post_delete, sender=File)
def _delete_bytes(instance: File, **_: object) -> None:
    if instance.content.name:
        transaction.on_commit(partial(instance.content.storage.delete, instance.content.name), robust=True)
