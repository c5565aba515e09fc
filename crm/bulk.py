"""Reading and saving thousands of rows a second, where the ORM's own ways cost more than PostgreSQL's work."""

import json
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

import orjson
from django.db import connection, models
from django.db.models.base import ModelState
from django.db.models.lookups import Exact

from crm.workspaces.tenancy import TenantModel, current_workspace

Row = TypeVar("Row", bound=models.Model)
Owned = TypeVar("Owned", bound=TenantModel)


@models.IntegerField.register_lookup
@models.UUIDField.register_lookup
class AnyOf(models.Lookup):
    """`id__any=ids` means `id__in=ids`. It is sent as one value, so nothing is prepared or quoted one by one."""

    lookup_name = "any"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s)", [*parameters, "{" + ",".join(map(str, self.rhs)) + "}"]


def by_key(model: type[Owned]) -> models.QuerySet[Owned]:
    """`model.objects`, for finding rows by a key of their own.

    While a table's statistics are stale, the planner may take a workspace for empty, and read all its rows by the
    workspace's index each time. It has no index for "+ 0".
    """
    return model.unscoped.filter(Exact(models.F("workspace_id") + 0, current_workspace().pk))


def load(rows: models.QuerySet[Row], names: Sequence[str]) -> list[Row]:
    """`rows.only(*names)`, without a constructor's work. Name a foreign key by its column, and annotations too."""
    model, database, loaded = rows.model, rows.db, []
    for values in rows.values_list(*names):
        row = model.__new__(model)
        row.__dict__.update(zip(names, values, strict=True))
        row._state = ModelState()
        row._state.adding, row._state.db = False, database
        loaded.append(row)
    return loaded


def save_all(rows: Collection[TenantModel], fields: Sequence[str]) -> None:
    """In one statement. Django's bulk_update builds a CASE for each row and column."""
    if not rows:
        return
    table = next(iter(rows))._meta.db_table
    values = [{name: getattr(row, name) for name in ("id", *fields)} for row in rows]
    assignments = ", ".join(f'"{name}" = changed."{name}"' for name in fields)
    with connection.cursor() as cursor:
        # For "+ 0", see by_key.
        cursor.execute(
            f"UPDATE {table} SET {assignments} FROM jsonb_populate_recordset(NULL::{table}, %s::jsonb) AS changed "
            f"WHERE {table}.id = changed.id AND {table}.workspace_id + 0 = %s",
            [as_json(values), current_workspace().pk],
        )


def as_json(value: object) -> str:
    try:
        return orjson.dumps(value, default=str).decode()
    except orjson.JSONEncodeError:  # Such as a number beyond 64 bits.
        return json.dumps(value, default=str)
