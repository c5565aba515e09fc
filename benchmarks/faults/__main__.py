"""python -m benchmarks.faults [SCENARIO ...] [--seed N] [--at-once N]"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

# Drops every setting that could lead the product to a real database, broker or Meta.
import tests.environment  # noqa: F401
from benchmarks.faults.equipment import Unavailable
from benchmarks.faults.running import run
from benchmarks.faults.scenarios import FULL_RUN, SCENARIOS

FINDINGS_SHOWN = 10


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description="See docs/faults.md.")
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at-once", type=int, choices=range(1, 9), default=2, help="scenarios side by side")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"There is no scenario {min(unknown)!r}. Choose from: {', '.join(SCENARIOS)}.")
    names = options.scenarios or [name for name, scenario in SCENARIOS.items() if scenario in FULL_RUN]
    logs = Path(tempfile.mkdtemp(prefix="wellsent-faults-"))
    began, passed = time.monotonic(), 0
    with ProcessPoolExecutor(options.at_once) as pool:
        for has_passed, report in pool.map(partial(_report, seed=options.seed, logs=logs), names):
            print(report, flush=True)
            passed += has_passed
    print(f"\n{passed} of {len(names)} passed in {time.monotonic() - began:.0f} s. The product's logs are in {logs}")
    return 0 if passed == len(names) else 1


def _report(name: str, seed: int, logs: Path) -> tuple[bool, str]:
    began = time.monotonic()
    try:
        with (logs / f"{name}.log").open("w") as log, redirect_stdout(log):
            verdict = run(name, seed)
    except Unavailable as reason:
        return False, f"{name}: NOT RUN, as {reason}"
    outcome = f"FAILED with {len(verdict.findings)} findings" if verdict.findings else "passed"
    lines = [
        f"{name}: {outcome}, in {time.monotonic() - began:.0f} s",
        "; ".join(f"{label}: {figure}" for label, figure in verdict.figures.items()),
        *verdict.findings[:FINDINGS_SHOWN],
    ]
    return not verdict.findings, "\n  ".join(filter(None, lines))


if __name__ == "__main__":
    sys.exit(main())
