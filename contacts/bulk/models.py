from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone as clock

from crm.workspaces.tenancy import TenantModel


class BulkAction(models.TextChoices):
    ADD_TAG = "add_tag", "Add a tag"
    REMOVE_TAG = "remove_tag", "Remove a tag"
    RETIRE = "retire", "Retire"
    BRING_BACK = "bring_back", "Bring back"
    OPT_OUT = "opt_out", "Opt out"
    DELETE = "delete", "Delete"


class BulkStage(models.TextChoices):
    WORKING = "working", "Under way"
    DONE = "done", "Done"
    UNDOING = "undoing", "Being undone"
    UNDONE = "undone", "Undone"
    FAILED = "failed", "Stopped"


UNFINISHED = (BulkStage.WORKING, BulkStage.UNDOING)


class BulkJob(TenantModel):
    """One action on a set of contacts, which was fixed when a person confirmed it."""

    action = models.CharField(max_length=20, choices=BulkAction.choices)
    tag = models.TextField(blank=True)
    # Where the contacts were chosen, such as "Unreachable".
    description = models.TextField()
    requested_by = models.TextField()
    created_at = models.DateTimeField(default=clock.now)
    stage = models.CharField(max_length=10, choices=BulkStage.choices, default=BulkStage.WORKING, db_index=True)
    total = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    # Fewer than `done` when some needed no change.
    changed = models.PositiveIntegerField(default=0)
    restored = models.PositiveIntegerField(default=0)
    # Jobs take turns by this.
    stepped_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"{self.get_action_display()}: {self.description}"

    @property
    def is_working(self) -> bool:
        return self.stage in UNFINISHED

    @property
    def unchanged(self) -> int:
        return self.done - self.changed

    @property
    def can_be_undone(self) -> bool:
        return self.action == BulkAction.RETIRE and self.stage not in (BulkStage.UNDOING, BulkStage.UNDONE)


class BulkStep(TenantModel):
    """As many of a job's contacts as one short transaction can change."""

    job = models.ForeignKey(BulkJob, models.CASCADE, related_name="steps")
    contact_ids = ArrayField(models.BigIntegerField())
    # A step is deleted once taken, unless it can be undone. Then it stays, with the contacts that it changed.
    is_taken = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A step of job {self.job_id}"
