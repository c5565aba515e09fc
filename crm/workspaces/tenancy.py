"""Keeping workspaces apart: queries fail closed, and so do writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django.db import connection, models, transaction
from django.utils import timezone
from django_scopes import ScopeError, get_scope, scope
from django_scopes.manager import DisabledQuerySet

if TYPE_CHECKING:
    from crm.workspaces.models import Workspace

Row = TypeVar("Row", bound=models.Model)


@contextmanager
def in_workspace(workspace: "Workspace") -> Iterator[None]:
    """Limit every query to the workspace, and show times in its zone."""
    with scope(workspace=workspace), timezone.override(workspace.zone):
        yield


@contextmanager
def reading_workspaces(ids: list[int]) -> Iterator[None]:
    """Let queries see several workspaces at once, for the admin. Saving a row still needs `in_workspace`."""
    with scope(workspace=None, readable_workspaces=ids):
        yield


def current_workspace() -> "Workspace":
    workspace = get_scope().get("workspace")
    if workspace is None:
        raise ScopeError("No workspace is active. Wrap the call in in_workspace().")
    return workspace


@contextmanager
def lock_workspace() -> Iterator[None]:
    """A transaction that holds the current workspace's one write lock. Keep it short, and make no HTTP call in it.

    Whatever changes contacts, consent or deliveries takes it first. With one lock there is no order to get wrong, and
    the gate never decides on a half-made change.
    """
    with transaction.atomic():
        _lock(current_workspace().pk)
        yield


@contextmanager
def lock_workspace_in_turn() -> Iterator[None]:
    """For work that takes the lock again and again. It queues apart, so that a person waits behind one step at most."""
    # An open transaction may hold the lock already, and whoever is first in that queue would be waiting for it.
    may_queue = not connection.in_atomic_block
    with transaction.atomic():
        if may_queue:
            _lock(-current_workspace().pk)
        _lock(current_workspace().pk)
        yield


def _lock(key: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])


class WorkspaceManager(models.Manager[Row]):
    """django-scopes' manager, except that a scope of None matches nothing rather than everything."""

    def get_queryset(self) -> models.QuerySet[Row]:
        active = get_scope()
        if not active.get("_enabled", True):
            return super().get_queryset()
        if active.get("workspace") is not None:
            return super().get_queryset().filter(workspace=active["workspace"])
        if active.get("readable_workspaces") is not None:
            return super().get_queryset().filter(workspace__in=active["readable_workspaces"])
        return DisabledQuerySet(self.model, using=self._db, missing_scopes={"workspace"})


class TenantModel(models.Model):
    """A row that belongs to one workspace. A new row joins the current one; `bulk_create` must name it."""

    workspace = models.ForeignKey("workspaces.Workspace", models.CASCADE, related_name="+", editable=False)

    objects: ClassVar[WorkspaceManager[Self]] = WorkspaceManager()
    # For the few queries that must span workspaces: sweeps, webhook routing and signing in.
    unscoped: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if get_scope().get("_enabled", True):
            workspace = current_workspace()
            if self.workspace_id is None:
                self.workspace = workspace
            if self.workspace_id != workspace.pk:
                raise ScopeError(f"This {self._meta.verbose_name} belongs to another workspace.")
        for related in self._state.fields_cache.values():
            if isinstance(related, TenantModel) and related.workspace_id != self.workspace_id:
                raise ScopeError(f"This {self._meta.verbose_name} points into another workspace.")
        super().save(*args, **kwargs)
