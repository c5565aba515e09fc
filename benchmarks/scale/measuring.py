"""Clocks, and a signed-in client."""

import os
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import psutil
from django.db import connection
from django.test import Client

from benchmarks.scale.building import owner_of
from crm.workspaces.api_keys import create_api_key
from crm.workspaces.audit import Actor
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace


@dataclass
class Cost:
    seconds: float = 0
    # Of this process and of PostgreSQL together. A busy machine changes it little.
    cpu_seconds: float = 0
    queries: int = 0


@contextmanager
def measured() -> Iterator[Cost]:
    def count(execute: Callable[..., Any], *arguments: Any) -> Any:
        cost.queries += 1
        return execute(*arguments)

    connection.ensure_connection()
    cost, backend = Cost(), psutil.Process(connection.connection.info.backend_pid)
    cpu, began = _cpu_seconds(backend), time.perf_counter()
    with connection.execute_wrapper(count):
        yield cost
    cost.seconds = time.perf_counter() - began
    with suppress(psutil.NoSuchProcess):
        cost.cpu_seconds = _cpu_seconds(backend) - cpu


def _cpu_seconds(backend: psutil.Process) -> float:
    # A query's parallel workers are the server's children, and have ended by now.
    return time.process_time() + sum(backend.cpu_times()[:2]) + sum(psutil.Process(backend.ppid()).cpu_times()[2:4])


def client_of(workspace: Workspace) -> Client:
    """Its owner for pages, and a key for the API. Requests pass through all of Django, but through no web server."""
    owner = owner_of(workspace.slug)
    with in_workspace(workspace):
        key = create_api_key(Actor.of(owner), f"Benchmark {uuid4().hex}")
    client = Client(raise_request_exception=False, headers={"Host": "localhost", "Authorization": f"Bearer {key}"})
    client.force_login(owner)
    return client


def print_machine() -> None:
    version = f"Python {platform.python_version()}, PostgreSQL {connection.pg_version // 10_000}"  # type: ignore[attr-defined]
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}, {version}")


def print_heading(*columns: str) -> None:
    print()
    print_row(columns)
    print_row(["---"] * len(columns))


def print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
