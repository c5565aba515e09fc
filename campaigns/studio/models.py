from django.db import models
from django.utils import timezone

from campaigns.studio.definition import Definition
from crm.media.models import File
from crm.whatsapp.models import Account, Template
from crm.workspaces.tenancy import TenantModel


class Draft(TenantModel):
    """A template, or a change to one, that Meta has not taken yet."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    content = models.JSONField()
    # Those that the content names, so that pruning leaves them.
    files = models.ManyToManyField(File, related_name="+")
    edits = models.OneToOneField(Template, models.CASCADE, null=True, related_name="+")
    # Once it is approved, what uses that template can be moved to this one.
    replaces = models.ForeignKey(Template, models.SET_NULL, null=True, related_name="+")
    # Why the last submission failed.
    refusal = models.TextField(blank=True)
    # Set while it is with Meta, so that a double click submits once.
    submitting_at = models.DateTimeField(null=True)
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.content.get("name") or "Unnamed draft"

    @property
    def definition(self) -> Definition:
        return Definition.from_json(self.content)


class Submission(TenantModel):
    """A draft that Meta took. It keeps what Meta's copy lacks, such as where a counted link leads."""

    template = models.ForeignKey(Template, models.CASCADE, related_name="submissions")
    content = models.JSONField()
    replaces = models.ForeignKey(Template, models.SET_NULL, null=True, related_name="+")
    is_edit = models.BooleanField()
    # Only edits of an approved template count toward Meta's limits.
    was_approved = models.BooleanField()
    submitted_by = models.TextField()
    submitted_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Submission {self.pk}"
