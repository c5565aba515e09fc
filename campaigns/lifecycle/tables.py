"""Which tables hold workspaces' rows. They are found, not listed, so that a new one cannot be missed."""

from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import QuerySet

from crm.workspaces.models import Workspace

Table = type[models.Model]


def workspace_tables() -> list[Table]:
    """Each comes before those that it points to, which is the order to delete them in."""
    tables = [each for each in apps.get_models(include_auto_created=True) if _path(each) and not each._meta.proxy]
    # Triggers write these counts as deliveries go, so they are last.
    counts = [each for each in tables if _only_follows_its_workspace(each)]
    others = [each for each in tables if each not in counts]
    pointed_to = {table: {field.related_model for field in _references(table)} - {table} for table in others}
    waits_for = {table: [each for each in others if table in pointed_to[each]] for table in others}
    return [*TopologicalSorter(waits_for).static_order(), *counts]


def rows_of(table: Table, workspace: Workspace) -> QuerySet[Any]:
    return table._base_manager.filter(**{_path(table): workspace.pk}).order_by()


def _path(table: Table) -> str:
    """The lookup that leads to a row's workspace. Empty for a table of the whole installation."""
    if any(field.related_model is Workspace for field in _references(table)):
        return "workspace"
    if table._meta.auto_created:
        return next((f"{each.name}__workspace" for each in _references(table) if _path(each.related_model)), "")
    return ""


def _references(table: Table) -> list[Any]:
    return [field for field in table._meta.concrete_fields if field.is_relation]


def _only_follows_its_workspace(table: Table) -> bool:
    owners = [field for field in _references(table) if field.related_model is Workspace]
    return any(field.remote_field.on_delete is models.DO_NOTHING for field in owners)
