import uuid
from collections.abc import Collection
from typing import ClassVar

from django.db import models
from django.utils import timezone

from crm.storage.places import StoredFile, StoredFolder
from crm.workspaces.tenancy import TenantModel


class Stage(models.TextChoices):
    READING = "reading", "Reading the file"
    CHECKING = "checking", "Checking the rows"
    PREVIEW = "preview", "Waiting for you"
    IMPORTING = "importing", "Importing"
    DONE = "done", "Imported"
    FAILED = "failed", "Failed"
    UNDOING = "undoing", "Undoing"
    UNDONE = "undone", "Undone"


WORKING_STAGES = (Stage.READING, Stage.CHECKING, Stage.IMPORTING, Stage.UNDOING)
COUNTS = ("created", "updated", "duplicates", "rejected", "warned", "opted_out", "can_receive")


class UploadedTable(TenantModel):
    """A file whose rows are stored once, and then worked through in steps."""

    FOLDER: ClassVar[str]
    STAGES_WITH_A_FILE: ClassVar[Collection[str]]

    file_name = models.CharField(max_length=255)
    country = models.CharField(max_length=2)
    requested_by = models.TextField()
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    folder_name = models.UUIDField(default=uuid.uuid4)
    layout = models.JSONField(null=True)
    unread_sheets = models.JSONField(default=list)
    # Where the next step starts in the stored rows. It moves in the same transaction as the counts.
    offset = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def folder(self) -> StoredFolder:
        return StoredFolder(f"{self.FOLDER}/{self.folder_name.hex}")

    @property
    def upload(self) -> StoredFile:
        return self.folder / "upload"

    @property
    def rows_file(self) -> StoredFile:
        return self.folder / "rows.jsonl"


class Import(UploadedTable):
    """One file on its way into a list. The counts are a forecast in the preview, and then what happened."""

    FOLDER = "imports"
    STAGES_WITH_A_FILE = (Stage.READING, Stage.CHECKING, Stage.PREVIEW, Stage.IMPORTING)

    list_name = models.CharField(max_length=200)
    # Set once the first row is written, so that a discarded preview leaves no list behind.
    source = models.ForeignKey("contacts.Source", models.SET_NULL, null=True, related_name="imports")
    # Where everyone on the list agreed, on the importer's word.
    opt_in_source = models.TextField(blank=True)
    undone_by = models.TextField(blank=True)

    stage = models.CharField(max_length=10, choices=Stage.choices, default=Stage.READING)
    # When someone asked for the writing, or the undoing, to begin. Null until a preview is accepted.
    queued_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    rows_total = models.PositiveIntegerField(default=0)
    rows_done = models.PositiveIntegerField(default=0)

    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(default=timezone.now)
    # Leases taken since the last progress.
    stalls = models.PositiveSmallIntegerField(default=0)

    created = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    warned = models.PositiveIntegerField(default=0)
    opted_out = models.PositiveIntegerField(default=0)
    can_receive = models.PositiveIntegerField(default=0)
    # What undoing did with the contacts that the import had created.
    removed = models.PositiveIntegerField(default=0)
    kept = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["stage"], name="imports_to_sweep")]

    def __str__(self) -> str:
        return f"{self.file_name} into {self.list_name}"

    @property
    def people(self) -> int:
        return self.created + self.updated

    @property
    def is_working(self) -> bool:
        return self.stage in WORKING_STAGES

    @property
    def can_be_undone(self) -> bool:
        return self.stage in (Stage.IMPORTING, Stage.DONE, Stage.FAILED) and self.source_id is not None

    @property
    def own_yes_source(self) -> str:
        """What is recorded as the place of agreeing when a row says yes."""
        return self.opt_in_source or f"Said yes on the list “{self.list_name}”"

    def begin(self, stage: Stage) -> None:
        """Start a pass over the rows from the top."""
        self.stage, self.offset, self.rows_done = stage, 0, 0
        for count in COUNTS:
            setattr(self, count, 0)


class PerRowModel(TenantModel):
    """Written a million at a time, so without the indexes and foreign key checks that nothing needs."""

    workspace = models.ForeignKey(
        "workspaces.Workspace", models.CASCADE, related_name="+", editable=False, db_index=False, db_constraint=False
    )

    class Meta:
        abstract = True


class ImportProblem(PerRowModel):
    """A rejected row, or a warning about one that was imported."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="problems", db_index=False, db_constraint=False)
    is_rejection = models.BooleanField()
    row = models.PositiveIntegerField()
    column = models.TextField(blank=True)
    value = models.TextField(blank=True)
    cause = models.CharField(max_length=30)
    message = models.TextField()
    # A rejected row as it was, to correct and import again.
    cells = models.JSONField(null=True)
    # A warning quotes its contact's details, so it is erased with them.
    contact = models.ForeignKey("contacts.Contact", models.CASCADE, null=True, related_name="+", db_constraint=False)

    class Meta:
        indexes = [models.Index(fields=["job", "is_rejection", "row"], name="import_problems_in_order")]

    def __str__(self) -> str:
        return f"Row {self.row}: {self.cause}"


class PreviewedPerson(PerRowModel):
    """Someone whom a preview has counted, so that a later chunk knows them for a duplicate."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="previewed", db_index=False, db_constraint=False)
    # The contact's id, or minus the start of the digest of someone who is not a contact yet.
    person = models.BigIntegerField()
    answer = models.PositiveSmallIntegerField()
    can_receive = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "person"], name="previewed_once")]

    def __str__(self) -> str:
        return f"Person previewed by import {self.job_id}"


class ImportedContact(PerRowModel):
    """What an import did to one contact: for its later chunks, and for undoing it."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="imported", db_constraint=False)
    contact = models.ForeignKey(
        "contacts.Contact", models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    answer = models.PositiveSmallIntegerField()
    can_receive = models.BooleanField()
    is_new = models.BooleanField()
    joined_list = models.BooleanField()
    gave_name = models.BooleanField()
    gave_opt_in = models.BooleanField()
    # The contact's updated_at as the import left it.
    written_at = models.DateTimeField()
    # For a contact who was there before: see contacts.importing.merging.Changes.
    changes = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contact", "job"], name="imported_once")]

    def __str__(self) -> str:
        return f"Contact {self.contact_id} in import {self.job_id}"
