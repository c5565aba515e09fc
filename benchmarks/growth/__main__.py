"""Imports a list, exports it and launches a campaign to it, at one size and at a tenth of that.

Each size has a PostgreSQL of its own, in a temporary folder. See docs/performance.md.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.growth.apart import Results, run_apart
from benchmarks.import_contacts import write_list

WORK = ["set_up", "import_list", "export_contacts", "forecast_campaign", "launch_campaign"]


def at_size(rows: int) -> Results:
    results: Results = {}
    with tempfile.TemporaryDirectory(prefix="wellsent-benchmark-") as folder:
        people = write_list(contacts_file := Path(folder) / "contacts.csv", rows)
        for work in WORK:
            results |= run_apart(work, contacts_file, people)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=1_000_000, help="the larger size; default: %(default)s")
    rows = parser.parse_args().rows
    if not 10_000 <= rows <= 5_000_000:
        parser.error("Give 10,000 to 5,000,000 rows.")
    small, large = at_size(rows // 10), at_size(rows)
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}\n")
    print(f"| | {rows // 10:,} rows | {rows:,} rows | Times as long | Peak memory, MB |\n|" + " --- |" * 5)
    for name, (seconds, peak) in small.items():
        longer, higher = large[name]
        print(f"| {name} | {seconds:.1f} s | {longer:.1f} s | {longer / seconds:.1f} | {peak:.0f} and {higher:.0f} |")


if __name__ == "__main__":
    main()
