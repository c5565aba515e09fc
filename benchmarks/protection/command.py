"""Runs scenarios, each seed in a database of its own, and prints their tables."""

import argparse
import gc
import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from django.core.management import call_command
from django.db import connection

from benchmarks.protection import bought_list, healthy_lists, ninety_days, restriction, sale_week, thresholds, wave_odds
from benchmarks.protection.scenario import Result, Scenario
from crm.runtime.postgres.cluster import NAME, PORT, Cluster

SCENARIOS = {
    module.SCENARIO.name: module.SCENARIO
    for module in (bought_list, wave_odds, healthy_lists, thresholds, restriction, sale_week, ninety_days)
}


def main(cluster: Cluster) -> None:
    parser = _parser()
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"There is no scenario {min(unknown)!r}. Choose from: {', '.join(SCENARIOS)}.")
    scenarios = [SCENARIOS[name] for name in options.scenarios or SCENARIOS]
    known = [case for scenario in scenarios for case in scenario.cases]
    if unknown := set(options.cases or []) - set(known):
        parser.error(f"There is no case {min(unknown)!r}. Choose from: {', '.join(known)}.")

    results = _read(options.results)
    done = {(result["scenario"], result["case"], result["seed"]) for result in results}
    runs = [
        (scenario, case, seed)
        for scenario in scenarios
        for seed in options.seeds or range(1, scenario.seeds + 1)
        for case in scenario.cases
        if case in (options.cases or known) and (scenario.name, case, seed) not in done
    ]
    if runs and not options.tables_only:
        address = {"host": str(cluster.socket_dir), "port": PORT, "user": NAME, "dbname": "postgres"}
        with cluster.in_use(), psycopg.connect(**address, autocommit=True) as server:
            call_command("migrate", verbosity=0)
            # Or each full collection would walk Django and the migrations again.
            gc.freeze()
            databases = _Databases(server)
            for scenario, case, seed in runs:
                with databases.fresh(scenario.preparations.get(case)):
                    results.append(_measure(scenario, case, seed, options.results))
    for scenario in scenarios:
        print(f"\n{scenario.name}\n\n{scenario.table(results)}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.protection", description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)}; all if left out")
    parser.add_argument("--seeds", type=_seeds, help="such as 7 or 1-20; each scenario has its own default")
    parser.add_argument("--cases", nargs="+", metavar="CASE", help="only these rows of a table")
    parser.add_argument("--results", type=Path, help="a file that gains a JSON line a run; runs in it are not repeated")
    parser.add_argument("--tables-only", action="store_true", help="print what --results holds, and run nothing")
    return parser


def _seeds(text: str) -> range:
    span = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", text)
    seeds = range(int(span[1]), int(span[2] or span[1]) + 1) if span else None
    if not seeds:
        raise argparse.ArgumentTypeError("give one seed, such as 7, or a rising range, such as 1-20")
    return seeds


def _read(file: Path | None) -> list[Result]:
    return [json.loads(line) for line in file.read_text().splitlines()] if file and file.exists() else []


def _measure(scenario: Scenario, case: str, seed: int, file: Path | None) -> Result:
    began = time.monotonic()
    result = {"scenario": scenario.name, "case": case, "seed": seed} | scenario.cases[case](seed)
    print(f"{time.monotonic() - began:.0f} s: {json.dumps(result)}", file=sys.stderr, flush=True)
    if file:
        with file.open("a") as lines:
            lines.write(json.dumps(result) + "\n")
    return result


class _Databases:
    """The product's sweeps span workspaces, so one run's leftovers would slow the next."""

    def __init__(self, server: psycopg.Connection) -> None:
        self._server = server
        self._prepared: dict[Callable[[], None] | None, str] = {None: NAME}

    @contextmanager
    def fresh(self, prepare: Callable[[], None] | None) -> Iterator[None]:
        if prepare and prepare not in self._prepared:
            self._prepared[prepare] = f"prepared_{len(self._prepared)}"
            self._move_to_copy(NAME, self._prepared[prepare])
            prepare()
        self._move_to_copy(self._prepared[prepare], "run")
        yield
        connection.close()
        self._server.execute("DROP DATABASE run WITH (FORCE)")

    def _move_to_copy(self, original: str, copy: str) -> None:
        connection.close()
        self._server.execute(f"CREATE DATABASE {copy} TEMPLATE {original}")
        connection.settings_dict["NAME"] = copy
