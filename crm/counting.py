"""Queries that read a whole workspace."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BooleanField, F, Func, QuerySet, Subquery
from django.db.models.expressions import Combinable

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


def count_alike(rows: QuerySet[Any], columns: Sequence[Combinable]) -> list[tuple[Any, ...]]:
    """Each combination of the columns' values, followed by how many rows have it."""
    named = {f"column_{number}": column for number, column in enumerate(columns)}
    try:
        select, parameters = rows.order_by().values_list(*named.values()).query.sql_with_params()
    except EmptyResultSet:
        return []
    names = ", ".join(named)
    # Planned apart, or the grouping looks too cheap beside the subqueries to matter, and every row is sorted.
    statement = f"WITH each ({names}) AS MATERIALIZED ({select}) SELECT *, count(*) FROM each GROUP BY {names}"
    with room_to_count(), connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall()


class Among(Func):
    """IN, for a subquery that groups. Written so, PostgreSQL may run it once and hash it, or run it for each row."""

    template = "EXISTS (SELECT FROM %(expressions)s)"
    arg_joiner = " AS among (member) WHERE member = "
    output_field = BooleanField()

    def __init__(self, field: str, members: QuerySet[Any]) -> None:
        super().__init__(Subquery(members), F(field))
