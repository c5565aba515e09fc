"""Times every page and list route in the large workspace, and in the small one beside it."""

import math
import re
import statistics
from http import HTTPStatus
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from django.core.cache import cache
from django.test import Client

from benchmarks.scale.building import LARGE, SMALL
from benchmarks.scale.measuring import Cost, client_of, measured, print_heading, print_machine, print_row
from benchmarks.scale.routes import visits
from contacts import figures
from crm.runtime.loading import settle_the_collector
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace

TARGET_SECONDS = 0.3
_BASELINE_REPEATS = 2
# A slow route is repeated less often, so that it cannot hold up the run.
_SECONDS_A_ROUTE = 2


def time_routes(only: str, repeats: int) -> None:
    (small, small_paths), (large, paths) = _prepared(SMALL), _prepared(LARGE)
    cache.clear()
    settle_the_collector()  # As `serve` does.
    print_machine()
    print_heading("Route", "Small, ms", "Queries", "Large: first, ms", "Median", "p95", "CPU", "Queries")
    p95s, slow_at_first, growing, passed_over = {}, [], [], {}
    for label, path in paths.items():
        if not re.search(only, label):
            continue
        status, first = _first_visit(large, path) if path else (HTTPStatus.NOT_FOUND, Cost())
        if status != HTTPStatus.OK:
            passed_over[label] = status
            continue
        _first_visit(small, small_paths[label])
        baseline, costs = _repeat(small, small_paths[label], _BASELINE_REPEATS), _repeat(large, path, repeats)
        seconds = sorted(cost.seconds for cost in costs)
        p95s[label] = seconds[math.ceil(0.95 * len(seconds)) - 1]
        slow_at_first += [f"{label} ({_ms(first.seconds)})"] * (first.seconds > TARGET_SECONDS >= p95s[label])
        before, after = baseline[-1].queries, costs[-1].queries
        growing += [f"{label} ({before} to {after})"] * (after > before)
        cpu = statistics.mean(cost.cpu_seconds for cost in costs)
        times = map(_ms, [first.seconds, statistics.median(seconds), p95s[label], cpu])
        print_row([label, _ms(statistics.median(cost.seconds for cost in baseline)), before, *times, after])

    missed = [f"{label} ({_ms(p95)})" for label, p95 in p95s.items() if p95 > TARGET_SECONDS]
    print(f"\n{len(p95s) - len(missed)} of {len(p95s)} have a p95 within {_ms(TARGET_SECONDS)} ms.")
    _list("Slower, in ms", missed)
    _list("Slower on the first visit alone, in ms", slow_at_first)
    _list("More queries than in the small workspace", growing)
    odd = {label: status for label, status in passed_over.items() if status != HTTPStatus.METHOD_NOT_ALLOWED}
    _list("Not timed, with the status", [f"{label} ({status})" for label, status in odd.items() if paths[label]])
    _list(
        "Not visited, for want of a row to name (some take only a POST)", [label for label in odd if not paths[label]]
    )


def _prepared(slug: str) -> tuple[Client, dict[str, str]]:
    workspace = Workspace.objects.get(slug=slug)
    with in_workspace(workspace):
        return client_of(workspace), {visit.label: visit.path for visit in visits()}


def _repeat(client: Client, path: str, times: int) -> list[Cost]:
    costs: list[Cost] = []
    while len(costs) < times and sum(cost.seconds for cost in costs) < _SECONDS_A_ROUTE:
        status, cost = _visit(client, path)
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise RuntimeError(f"{path} answered {status}.")
        costs.append(cost)
    return costs


def _first_visit(client: Client, path: str) -> tuple[int, Cost]:
    """Up to the real page. Where it says that it is counting, this does the worker's part and asks again."""
    missing: list[tuple[int, str, Any]] = []

    def note(task: object, workspace_id: int, name: str, args: Any) -> None:
        if not cache.has_key(resolve_name(name).key(args)):
            missing.append((workspace_id, name, args))

    with patch.object(figures, "wake", note), measured() as cost:
        response = client.get(path)
        while missing:
            figures.renew_figures(*missing.pop())
            response = client.get(path)
    return response.status_code, cost


def _visit(client: Client, path: str) -> tuple[int, Cost]:
    with measured() as cost:
        response = client.get(path)
    return response.status_code, cost


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}"


def _list(heading: str, items: list[str]) -> None:
    print(f"\n{heading}: {'; '.join(items) or 'none'}")
