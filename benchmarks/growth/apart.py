"""Each piece of work has a process of its own, so that the peak of memory is its own."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.import_contacts import peak_megabytes
from benchmarks.scale.folder import database_in

# What was timed -> seconds, and the process's peak in megabytes.
Results = dict[str, tuple[float, float]]


def run_apart(work: str, contacts_file: Path, people: int) -> Results:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_run, work, contacts_file, people).result()


def _run(work: str, contacts_file: Path, people: int) -> Results:
    with database_in(contacts_file.parent / "data"):
        # It has models, so it cannot be imported before Django is loaded.
        times = resolve_name(f"benchmarks.growth.work:{work}")(contacts_file, people)
    return {name: (seconds, peak_megabytes()) for name, seconds in times.items()}
