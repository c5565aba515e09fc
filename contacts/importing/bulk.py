"""Writing thousands of rows in one statement, without the cost of a model instance for each."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, models

from crm.bulk import as_json
from crm.workspaces.tenancy import TenantModel, current_workspace

Values = dict[str, Any]

# The subquery hides the values from the planner, which would spend longer weighing each than the search takes.
ANY_DIGEST = "ANY((SELECT %s::uuid[])::uuid[])"


def plan_for_growing_tables() -> None:
    """A plan made while a table was small reads all of it for every foreign key check, however large it has become."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off; DISCARD PLANS")


def select(query: str, *params: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, params)  # type: ignore[arg-type]
        return cursor.fetchall()


def array(values: Sequence[int] | Sequence[str]) -> str:
    """An array literal of numbers or hex digests, which is far quicker to pass than a list."""
    return "{" + ",".join(map(str, values)) + "}"


def insert(
    model: type[TenantModel], rows: list[Values], *, on_conflict: str = "", returning: str = "", **shared: object
) -> list[tuple[Any, ...]]:
    """Rows are keyed by column. Columns that they lack come from `shared`, or else take the field's default."""
    if not rows:
        return []
    shared["workspace_id"] = current_workspace().pk
    rest = [field for field in stored_fields(model) if field.attname not in rows[0] and not field.primary_key]
    constants = [field.get_db_prep_save(shared.get(field.attname, field.get_default()), connection) for field in rest]
    columns = ", ".join(f'"{name}"' for name in [*rows[0], *(field.attname for field in rest)])
    query = (
        f"INSERT INTO {model._meta.db_table} ({columns}) "
        f"SELECT given.*, {', '.join(['%s'] * len(rest))} FROM {_given(model, rows[0])}"
        + (f" ON CONFLICT {on_conflict}" if on_conflict else "")
        + (f" RETURNING {returning}" if returning else "")
    )
    with connection.cursor() as cursor:
        cursor.execute(query, [*constants, as_json(rows)])
        return cursor.fetchall() if returning else []


def update(model: type[TenantModel], rows: list[Values]) -> None:
    """Rows are keyed by column, and each has its `id`."""
    if rows:
        assignments = ", ".join(f'"{name}" = given."{name}"' for name in rows[0] if name != "id")
        with connection.cursor() as cursor:
            cursor.execute(
                f"UPDATE {model._meta.db_table} stored SET {assignments} FROM {_given(model, rows[0])} "
                # "+ 0" keeps the planner from reading the whole workspace through its index.
                "WHERE stored.id = given.id AND stored.workspace_id + 0 = %s",
                [as_json(rows), current_workspace().pk],
            )


def stored_fields(model: type[TenantModel]) -> list[models.Field]:
    return [field for field in model._meta.fields if field.concrete and not field.generated]


def _given(model: type[TenantModel], row: Values) -> str:
    types = {field.attname: field.db_type(connection) for field in stored_fields(model)}
    columns = ", ".join(f'"{name}" {types[name]}' for name in row)
    return f"json_to_recordset(%s::json) AS given({columns})"
