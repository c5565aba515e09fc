"""Queries that read a whole workspace."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BooleanField, F, Func, QuerySet, Subquery
from django.db.models.expressions import Combinable

_Statement = tuple[str, Sequence[Any]]

_SWAP_SETTINGS = """
    WITH before AS MATERIALIZED (SELECT current_setting('work_mem'), current_setting('jit'))
    SELECT *, set_config('work_mem', %s, %s), set_config('jit', %s, %s) FROM before
"""


@contextmanager
def room_to_count() -> Iterator[None]:
    """With its usual few megabytes, PostgreSQL cannot hash a large set, and looks each of a million rows up instead.

    It opens no transaction. A count that asks the gate may lock a budget's meter, and senders would wait for its end.
    """
    is_local = connection.in_atomic_block
    with connection.cursor() as cursor:
        cursor.execute(_SWAP_SETTINGS, ["128MB", is_local, "off", is_local])
        work_mem, jit, *_ = cursor.fetchone()
    try:
        yield
    finally:
        if not is_local:
            with connection.cursor() as cursor:
                cursor.execute(_SWAP_SETTINGS, [work_mem, False, jit, False])


def count_alike(parts: Sequence[QuerySet[Any]], columns: Sequence[Combinable]) -> list[tuple[Any, ...]]:
    """For each part, each combination of the columns' values, followed by how many rows have it.

    PostgreSQL gives a query with subqueries for each row only one core, so the parts are read side by side.
    """
    statements = [statement for rows in parts if (statement := _grouping(rows, columns))]
    # Another connection would not see what an open transaction has written.
    if len(statements) < 2 or connection.in_atomic_block:
        return [row for statement in statements for row in _fetch(statement)]
    with ThreadPoolExecutor() as pool:
        others = pool.map(_fetch_and_disconnect, statements[1:])
        return [*_fetch(statements[0]), *chain.from_iterable(others)]


def _grouping(rows: QuerySet[Any], columns: Sequence[Combinable]) -> _Statement | None:
    try:
        select, parameters = rows.order_by().values_list(*columns).query.sql_with_params()
    except EmptyResultSet:
        return None
    names = ", ".join(f"column_{number}" for number in range(len(columns)))
    # Planned apart, or the grouping looks too cheap beside the subqueries to matter, and every row is sorted.
    return f"WITH each ({names}) AS MATERIALIZED ({select}) SELECT *, count(*) FROM each GROUP BY {names}", parameters


def _fetch(statement: _Statement) -> list[tuple[Any, ...]]:
    with room_to_count(), connection.cursor() as cursor:
        cursor.execute(*statement)
        return cursor.fetchall()


def _fetch_and_disconnect(statement: _Statement) -> list[tuple[Any, ...]]:
    with closing(connection):
        return _fetch(statement)


class Among(Func):
    """IN, for a subquery that groups. Written so, PostgreSQL may run it once and hash it, or run it for each row."""

    template = "EXISTS (SELECT FROM %(expressions)s)"
    arg_joiner = " AS among (member) WHERE member = "
    output_field = BooleanField()

    def __init__(self, field: str, members: QuerySet[Any]) -> None:
        super().__init__(Subquery(members), F(field))
