from django.db import models
from django.db.models import Q
from django.utils import timezone

from crm.workspaces.tenancy import TenantModel

MAX_NAME_LENGTH = 200


class Segment(TenantModel):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Read it through saving.definition_of: a ready-made segment stores none.
    definition = models.JSONField(default=dict, blank=True)
    # A key of ready_made.NAMES.
    ready_made = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "ready_made"], condition=~Q(ready_made=""), name="each_ready_made_segment_once"
            )
        ]

    def __str__(self) -> str:
        return self.name
