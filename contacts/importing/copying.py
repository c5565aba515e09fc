"""New rows by COPY, which costs PostgreSQL about half of what an INSERT does. They are given column by column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import connection, models

from contacts.importing import bulk
from crm.bulk import as_json
from crm.workspaces.tenancy import TenantModel, current_workspace

_NULL = r"\N"
_ESCAPES = {"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_NEW_IDS = """
    SELECT array(SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id')::regclass)) FROM generate_series(1, %s))
"""


@dataclass(frozen=True)
class Cells:
    """Some columns of some rows, as COPY reads them."""

    columns: tuple[str, ...]
    rows: list[str]

    def at(self, positions: list[int]) -> "Cells":
        return Cells(self.columns, [self.rows[position] for position in positions])


@dataclass(frozen=True)
class Copy:
    statement: str
    lines: bytes

    def send(self) -> None:
        if self.lines:
            with connection.wrap_database_errors, connection.cursor() as cursor, cursor.copy(self.statement) as stream:
                stream.write(self.lines)


def new_ids(model: type[TenantModel], count: int) -> list[int]:
    """COPY returns nothing, so rows that others point to are given their ids beforehand."""
    return bulk.select(_NEW_IDS, model._meta.db_table, count)[0][0] if count else []


def write_out(model: type[TenantModel], /, **columns: Sequence[Any]) -> Cells:
    fields = {field.attname: field for field in bulk.stored_fields(model)}
    cells = [_cells(fields[name], values) for name, values in columns.items()]
    return Cells(tuple(columns), list(map("\t".join, zip(*cells, strict=True))))


def prepare(model: type[TenantModel], /, *parts: Cells, **shared: object) -> Copy:
    """The parts stand side by side. The other columns come from `shared`, or else take the field's default."""
    shared["workspace_id"] = current_workspace().pk
    given = [name for part in parts for name in part.columns]
    rest = [field for field in bulk.stored_fields(model) if field.attname not in given and not field.primary_key]
    ending = "\t".join(_cells(field, [shared.get(field.attname, field.get_default())])[0] for field in rest) + "\n"
    lines = "".join(map("\t".join, zip(*(part.rows for part in parts), repeat(ending), strict=False)))
    names = ", ".join(f'"{name}"' for name in [*given, *(field.attname for field in rest)])
    return Copy(f"COPY {model._meta.db_table} ({names}) FROM STDIN", lines.encode())


def _cells(field: models.Field, values: Sequence[Any]) -> list[str]:
    if field.null and values.count(None) == len(values):
        return [_NULL] * len(values)
    write: Callable[[Any], str] = str
    if isinstance(field, models.JSONField):
        write = as_json
    elif isinstance(field, ArrayField):
        write = _array
    cells = list(map(write, values))
    whole = "".join(cells)
    for character, escape in _ESCAPES.items():
        if character in whole:
            cells = [cell.replace(character, escape) for cell in cells]
    if field.null:
        return [_NULL if value is None else cell for value, cell in zip(values, cells, strict=True)]
    return cells


def _array(texts: list[str]) -> str:
    return "{" + ",".join(['"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"' for text in texts]) + "}"
