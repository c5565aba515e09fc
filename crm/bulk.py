"""Saving many changed rows in one statement. Django's bulk_update builds a CASE per row and column, which is slow."""

import json
from collections.abc import Collection, Sequence

from django.db import connection

from crm.workspaces.tenancy import TenantModel, current_workspace


def save_all(rows: Collection[TenantModel], fields: Sequence[str]) -> None:
    if not rows:
        return
    table = next(iter(rows))._meta.db_table
    values = [{name: getattr(row, name) for name in ("id", *fields)} for row in rows]
    assignments = ", ".join(f'"{name}" = changed."{name}"' for name in fields)
    with connection.cursor() as cursor:
        # "+ 0" keeps the planner on the primary key when a table has just grown and its statistics are stale.
        cursor.execute(
            f"UPDATE {table} SET {assignments} FROM jsonb_populate_recordset(NULL::{table}, %s::jsonb) AS changed "
            f"WHERE {table}.id = changed.id AND {table}.workspace_id + 0 = %s",
            [json.dumps(values, default=str), current_workspace().pk],
        )
