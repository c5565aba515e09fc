from django.db import models
from django.utils import timezone

from contacts.importing.models import PerRowModel, UploadedTable


class ListStage(models.TextChoices):
    READING = "reading", "Reading the file"
    CHECKING = "checking", "Checking the rows"
    PREVIEW = "preview", "Waiting for you"
    APPLYING = "applying", "Opting them out"
    DONE = "done", "Opted out"
    FAILED = "failed", "Failed"


STAGES_WITH_A_FILE = (ListStage.READING, ListStage.CHECKING)
BUSY_STAGES = (*STAGES_WITH_A_FILE, ListStage.APPLYING)


class OptOutList(UploadedTable):
    """One uploaded file. Its counts are those of the preview."""

    FOLDER = "opt-out-lists"
    STAGES_WITH_A_FILE = STAGES_WITH_A_FILE

    stage = models.CharField(max_length=10, choices=ListStage.choices, default=ListStage.READING)
    # The opt-outs carry this time, so that only a yes from after it outweighs them.
    confirmed_at = models.DateTimeField(null=True)
    stepped_at = models.DateTimeField(default=timezone.now)
    # Tries at reading the file, so that one which kills the worker is given up.
    readings = models.PositiveSmallIntegerField(default=0)

    # Rows while checking, and numbers while applying.
    steps_total = models.PositiveIntegerField(default=0)
    steps_done = models.PositiveIntegerField(default=0)

    numbers = models.PositiveIntegerField(default=0)
    already_opted_out = models.PositiveIntegerField(default=0)
    # Of the rest, those who are contacts.
    contacts = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.file_name

    @property
    def is_busy(self) -> bool:
        return self.stage in BUSY_STAGES

    @property
    def new(self) -> int:
        return self.numbers - self.already_opted_out

    @property
    def not_contacts(self) -> int:
        return self.new - self.contacts


class ListedNumber(PerRowModel):
    """A number that is still to be opted out. Only its digest is kept."""

    job = models.ForeignKey(OptOutList, models.CASCADE, related_name="listed", db_index=False, db_constraint=False)
    digest = models.UUIDField()
    row = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "digest"], name="listed_once")]

    def __str__(self) -> str:
        return f"Row {self.row} of opt-out list {self.job_id}"


class RejectedOptOut(PerRowModel):
    job = models.ForeignKey(OptOutList, models.CASCADE, related_name="rejections", db_constraint=False)
    row = models.PositiveIntegerField()
    value = models.TextField(blank=True)
    cause = models.CharField(max_length=30)
    message = models.TextField()
    cells = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Row {self.row}: {self.cause}"
