"""Sweeps find the work that fell due or whose wake-up was lost. One query asks about them all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from celery import Task
from django.db import connection
from django.db.models import QuerySet

TICK_SECONDS = 2

Finder = Callable[[datetime], QuerySet[Any]]


@dataclass(frozen=True)
class Sweep:
    task: Task
    every: int
    finders: Sequence[Finder]


_sweeps: list[Sweep] = []


def sweep_for(task: Task, *finders: Finder, every: int) -> None:
    """Every so many seconds, wake `task` if any of `finders` has a row, in any workspace.

    Between them they must find all of the task's work, and in an idle installation nothing.
    """
    assert every % TICK_SECONDS == 0
    _sweeps.append(Sweep(task, every, finders))


def tasks_with_work(now: datetime, second: int = 0) -> list[Task]:
    """Of the sweeps whose turn it is, `second` seconds after the first."""
    sweeps = [sweep for sweep in _sweeps if second % sweep.every == 0]
    questions, parameters = [], []
    for sweep in sweeps:
        queries = [find(now).query.exists().sql_with_params() for find in sweep.finders]
        questions.append(" OR ".join(f"EXISTS ({sql})" for sql, _ in queries))
        parameters += [value for _, values in queries for value in values]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(questions)}", parameters)
        return [sweep.task for sweep, has_work in zip(sweeps, cursor.fetchone(), strict=True) if has_work]
