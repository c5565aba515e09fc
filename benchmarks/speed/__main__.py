"""Sends campaigns through the real product to a stand-in for Meta, beside a baseline and bare HTTP calls.

    python -m benchmarks.speed [--messages 100000] [--sample 10000] [PART ...]

It starts its own PostgreSQL, Redis and stand-in, in a temporary folder. See docs/performance.md.
"""

import argparse
import os
import platform
import shutil
import sys

from benchmarks.speed.bare import bare_calls
from benchmarks.speed.baseline import running_baseline
from benchmarks.speed.rig import Meta, Result, WrongOutcome, running_meta
from benchmarks.speed.wellsent import FIRST, Wellsent
from crm.runtime.postgres.cluster import Cluster
from tests.product import Product

PARTS = ["one", "two", "webhooks", "baseline", "bare"]
ONE, TWO, WEBHOOKS = "Wellsent, one number", "Wellsent, two numbers", "Wellsent, with webhooks"
BASELINE, BASELINE_WEBHOOKS = "A task a message", "A task a message, with webhooks"


class Report:
    def __init__(self) -> None:
        self._results: dict[str, Result] = {}
        print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}, Python {platform.python_version()}\n")
        print("| | Messages | Time | A second | Python | PostgreSQL | Stand-in |\n|" + " --- |" * 7)

    def add(self, name: str, result: Result) -> None:
        self._results[name] = result
        costs = " | ".join(f"{seconds * 1000 / result.messages:.2f} ms" for seconds in result.used.values())
        print(f"| {name} | {result.messages:,} | {result.seconds:.1f} s | {result.rate:,.0f} | {costs} |", flush=True)

    def judge(self, name: str, rate: int, baseline: str, times: int) -> None:
        if ours := self._results.get(name):
            print(f"{name}: {ours.rate:,.0f} a second against a target of {rate}: {_verdict(ours.rate >= rate)}.")
            if theirs := self._results.get(baseline):
                ratio = ours.rate / theirs.rate
                print(
                    f"{name}: {ratio:.1f} times the baseline against a target of {times}: {_verdict(ratio >= times)}."
                )


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "missed"


def measure(meta: Meta, parts: list[str], messages: int, sample: int) -> None:
    report = Report()
    with Product(env={"GRAPH_API_URL": meta.url, "DATABASE_URL": "", "CELERY_BROKER_URL": ""}) as product:
        ours = Wellsent(product, meta, messages)
        for part, name, run in [
            ("one", ONE, ours.on_one_number),
            ("two", TWO, ours.on_two_numbers),
            ("webhooks", WEBHOOKS, ours.with_webhooks),
        ]:
            if part in parts:
                report.add(name, run())
        if "baseline" in parts:
            product.stop()
            with Cluster(product.data_dir).in_use():
                os.environ |= product.env | {"DJANGO_SETTINGS_MODULE": "crm.settings"}
                with running_baseline(meta, FIRST) as baseline:
                    report.add(BASELINE, baseline.sending(sample))
                    report.add(BASELINE_WEBHOOKS, baseline.with_webhooks(sample))
        if "bare" in parts:
            report.add("Bare HTTP calls", bare_calls(meta, FIRST, messages))

        print("\nThe last three columns are processor time for each message.\n")
        report.judge(ONE, 950, BASELINE, 6)
        report.judge(WEBHOOKS, 300, BASELINE_WEBHOOKS, 4)
        for what, waits, target in [
            ("The first message after a launch", ours.first_message_seconds, 10),
            ("A STOP in effect", ours.waits.stop, 2),
            ("A single message sent", ours.waits.single_message, 2),
            ("A small workspace's campaign begun", ours.waits.small_workspace, 5),
        ]:
            if waits:
                verdict = _verdict(max(waits) <= target)
                print(f"{what}: {max(waits):.2f} s at worst of {len(waits)}, against {target} s: {verdict}.")
        print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of: {', '.join(PARTS)}; default: all")
    parser.add_argument("--messages", type=int, default=100_000, help="default: %(default)s")
    parser.add_argument("--sample", type=int, default=10_000, help="messages for the baseline; default: %(default)s")
    options = parser.parse_args()
    parts = options.parts or PARTS
    if set(parts) - set(PARTS) or not 1000 <= options.messages <= 1_000_000 or options.sample < 1:
        parser.error(f"Give 1,000 to 1,000,000 messages, a sample of at least 1, and parts out of {', '.join(PARTS)}.")
    if "baseline" in parts and not shutil.which("redis-server"):
        parser.error("The baseline needs redis-server. Install it, or name the other parts.")
    try:
        with running_meta() as meta:
            measure(meta, parts, options.messages, options.sample)
    except WrongOutcome as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
