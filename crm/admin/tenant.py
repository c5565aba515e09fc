"""The base of every model's admin."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import get_fields_from_path
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from crm.errors import Refusal
from crm.workspaces.audit import Actor
from crm.workspaces.models import Role, User, Workspace
from crm.workspaces.tenancy import in_workspace
from crm.workspaces.two_factor import open_memberships


def administered_workspaces(request: HttpRequest) -> list[Workspace]:
    """Being a superuser adds nothing: whoever runs the installation sees only the workspaces that they belong to."""
    if not request.user.is_authenticated:
        return []
    if "administered_workspaces" not in vars(request):
        own = open_memberships(request.user).filter(role__in=[Role.ADMIN, Role.OWNER])
        vars(request)["administered_workspaces"] = list(
            Workspace.objects.filter(pk__in=own.values("workspace")).order_by("name")
        )
    return vars(request)["administered_workspaces"]


class WorkspaceFilter(admin.SimpleListFilter):
    title = "workspace"
    parameter_name = "workspace"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(workspace.slug, workspace.name) for workspace in administered_workspaces(request)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(workspace__slug=self.value()) if self.value() else queryset


class TenantAdmin(admin.ModelAdmin):
    """Read-only: changes go through actions that call a use case, by way of `run_per_workspace`.

    The site runs each view inside `reading_workspaces`, so every `objects` manager sees the user's workspaces only.
    """

    show_full_result_count = False
    list_per_page = 50
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request).filter(workspace__in=administered_workspaces(request))
        return rows.prefetch_related("workspace")

    def get_list_display(self, request: HttpRequest) -> Any:
        return [*super().get_list_display(request), "workspace_name"]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return [WorkspaceFilter, *map(self._confined, super().get_list_filter(request))]

    def _confined(self, list_filter: Any) -> Any:
        """A plain filter on a relation would offer every row of its table, and users belong to no workspace."""
        if isinstance(list_filter, str) and get_fields_from_path(self.model, list_filter)[-1].is_relation:
            return list_filter, admin.RelatedOnlyFieldListFilter
        return list_filter

    @admin.display(description="workspace", ordering="workspace__name")
    def workspace_name(self, row: Any) -> str:
        return row.workspace.name

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(administered_workspaces(request))

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return bool(administered_workspaces(request))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def run_per_workspace(
        self, request: HttpRequest, rows: QuerySet[Any], action: Callable[[QuerySet[Any], Actor], str]
    ) -> None:
        """Call `action` inside each workspace with its share of the rows, and show what it returns or refuses."""
        assert isinstance(request.user, User)
        for workspace in administered_workspaces(request):
            share = rows.filter(workspace=workspace).prefetch_related(None)
            if not share.exists():
                continue
            try:
                with in_workspace(workspace):
                    outcome = action(share, Actor.of(request.user))
            except Refusal as refusal:
                messages.error(request, f"{workspace}: {refusal.message}")
            else:
                messages.success(request, f"{workspace}: {outcome}")
