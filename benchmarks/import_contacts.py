"""Imports a made-up CSV through the product's own path, and a sample of it row by row with the ORM.

    python -m benchmarks.import_contacts [--rows 1000000] [--sample 5000]

It starts a PostgreSQL of its own, with the product's settings, in a temporary folder. See docs/performance.md.
"""

import argparse
import csv
import os
import pkgutil
import platform
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.scale.folder import database_in

TARGET_ROWS, TARGET_SECONDS, TARGET_MEGABYTES = 1_000_000, 120, 300
FIRST_NAMES = ["Asha", "Omar", "Mira", "José", "Wei", "Fatima", "Ravi", "Zoë", "अनिल", "Tunde"]
LAST_NAMES = ["Shah", "Khan", "Silva", "Müller", "Iyer", "Okafor", "Das", "Reddy", "O'Neil", "Nair"]
CITIES = ["Pune", "Mumbai", "Delhi", "Kochi", "Jaipur", ""]
TAGS = ["", "vip", "vip, wholesale", "festival", "online"]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    python_seconds: float
    database_seconds: float


def write_list(path: Path, rows: int) -> int:
    """Of each 100 rows one repeats a number, one has a bad number and five are from abroad. Returns the people."""
    chance, people = random.Random(1), 0
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Name", "Phone", "Tags", "City", "Last visit", "Spent", "WhatsApp opt-in"])
        for row in range(rows):
            people += row % 100 not in (98, 99)
            writer.writerow(
                [
                    f"{chance.choice(FIRST_NAMES)} {chance.choice(LAST_NAMES)}",
                    "12345" if row % 100 == 98 else _number(row - 50 if row % 100 == 99 else row, chance),
                    chance.choice(TAGS),
                    chance.choice(CITIES),
                    f"{chance.randint(1, 28):02}/{chance.randint(1, 12):02}/{chance.randint(2020, 2026)}",
                    f"{chance.randint(1, 50_000)}.{chance.randint(0, 99):02}",
                    "no" if chance.random() < 0.05 else "yes",
                ]
            )
    return people


def _number(row: int, chance: random.Random) -> str:
    # Multiplying by a prime scatters the numbers, and gives no two rows the same one.
    digits = f"{row * 7_368_787 % 10**7:07}"
    if row % 20 == 0:
        return f"+971 50 {digits}"
    national = f"98{row % 9 + 1}{digits}"
    return chance.choice(
        [f"+91{national}", national, f"0{national[:5]}-{national[5:]}", f"+91 {national[:5]} {national[5:]}"]
    )


def measure(work: Callable[[], None], backend: psutil.Process) -> Measurement:
    def clocks() -> list[float]:
        return [time.perf_counter(), time.process_time(), sum(backend.cpu_times()[:2])]

    before = clocks()
    work()
    return Measurement(*(end - start for start, end in zip(before, clocks(), strict=True)))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)


def compare(folder: Path, rows: int, sample: int) -> None:
    # It has models, so it cannot be imported before Django is loaded.
    ways = pkgutil.resolve_name("benchmarks.ways_to_import")
    path = folder / "contacts.csv"
    people = write_list(path, rows)
    backend = psutil.Process(ways.durable_backend())
    ours = measure(lambda: ways.import_whole(path, people), backend)
    peak = peak_megabytes()
    baseline = measure(lambda: ways.import_row_by_row(path, sample), backend)

    print(f"{rows:,} rows, {path.stat().st_size / 10**6:.0f} MB, {people:,} people")
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}, Python {platform.python_version()}\n")
    print("| | Rows | Time | Rows a second | Python CPU | PostgreSQL CPU |\n|" + " --- |" * 6)
    for name, count, result in [("Wellsent's import", rows, ours), ("Row by row with the ORM", sample, baseline)]:
        print(
            f"| {name} | {count:,} | {result.seconds:.1f} s | {count / result.seconds:,.0f} "
            f"| {result.python_seconds:.1f} s | {result.database_seconds:.1f} s |"
        )
    print(f"\nRow by row, extrapolated from its {sample:,} rows to {rows:,}: {baseline.seconds * rows / sample:,.0f} s")
    print(f"Peak memory of the importing process: {peak:.0f} MB")
    if rows >= TARGET_ROWS:
        is_met = ours.seconds * TARGET_ROWS / rows <= TARGET_SECONDS and peak <= TARGET_MEGABYTES
        print(
            f"The target of {TARGET_SECONDS} s a million and {TARGET_MEGABYTES} MB is {'met' if is_met else 'missed'}."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=TARGET_ROWS, help="default: %(default)s")
    parser.add_argument("--sample", type=int, default=5000, help="rows for the baseline; default: %(default)s")
    options = parser.parse_args()
    if not (100 <= options.rows <= 5_000_000 and options.sample > 0):
        parser.error("Give 100 to 5,000,000 rows, and a sample of at least 1.")
    with tempfile.TemporaryDirectory(prefix="wellsent-benchmark-") as folder, database_in(Path(folder)):
        compare(Path(folder), options.rows, min(options.sample, options.rows))


if __name__ == "__main__":
    main()
