from django.contrib.postgres.fields import ArrayField
from django.db import models

from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import TenantModel


class ConsentSettings(TenantModel):
    """A workspace has no row until somebody changes one of these."""

    workspace = models.OneToOneField(Workspace, models.CASCADE, related_name="consent_settings", editable=False)
    opt_out_keywords = ArrayField(models.TextField(), default=list, blank=True)
    opt_in_keywords = ArrayField(models.TextField(), default=list, blank=True)
    # Empty for the standard text.
    confirmation = models.TextField(blank=True)
    # An opt-out that rests only on a 131050 ends after this long. Null for never.
    lapse_days = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "consent settings"

    def __str__(self) -> str:
        return f"Consent settings of workspace {self.workspace_id}"


def settings_of(workspace: Workspace) -> ConsentSettings:
    """Read once for each Workspace object."""
    return getattr(workspace, "consent_settings", None) or ConsentSettings()


def standard_confirmation(workspace: Workspace) -> str:
    return f"You will get no more offers from {workspace.name}. If you change your mind, reply START."
