from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from crm.storage.places import StoredFile, StoredFolder
from crm.workspaces.tenancy import TenantModel

EXPORTS_FOLDER = "exports"
EXPORT_LASTS = timedelta(days=7)


class ExportStatus(models.TextChoices):
    PENDING = "pending"
    READY = "ready"
    FAILED = "failed"
    REMOVED = "removed"


class WorkspaceExport(TenantModel):
    requested_by = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=ExportStatus.choices, default=ExportStatus.PENDING)
    tries = models.PositiveSmallIntegerField(default=0)
    # Somebody was erased after this try began, so what it is writing may hold them.
    is_outdated = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True, blank=True)
    size = models.BigIntegerField(null=True, blank=True)
    # Why it failed, or was removed.
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Export {self.pk}"

    @property
    def file(self) -> StoredFile:
        return exports_folder(self.workspace_id) / f"{self.pk}.zip"

    @property
    def expires_at(self) -> datetime | None:
        return self.finished_at + EXPORT_LASTS if self.finished_at and self.status == ExportStatus.READY else None


class RetentionMark(TenantModel):
    """The ids up to which every message has lost its content, so that they are not read again. Safe to delete."""

    delivery_id = models.BigIntegerField(default=0)
    inbound_id = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace"], name="one_retention_mark_per_workspace")]

    def __str__(self) -> str:
        return f"Retention mark {self.pk}"


def exports_folder(workspace_id: int) -> StoredFolder:
    return StoredFolder(f"{EXPORTS_FOLDER}/{workspace_id}")
