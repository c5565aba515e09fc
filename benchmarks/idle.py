"""Measures what an idle `wellsent serve` costs, beside a bare Django process with a bare PostgreSQL.

    python -m benchmarks.idle [--seconds 60] [--messages 200] [--wake-ups 3]

Needs Linux and the tests' requirements. See docs/running.md.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
import psutil

from crm.runtime.postgres.cluster import Cluster
from crm.sandbox import QUIET, Sandbox, SandboxServer
from tests.product import PATIENCE_SECONDS, Product, wait_until

TARGET_MEGABYTES, TARGET_PERCENT = 500, 3
# An empty project's apps, and one connection.
BARE_DJANGO = """
import json, sys
from django.conf import settings
apps = [f"django.contrib.{name}" for name in ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")]
settings.configure(INSTALLED_APPS=apps, DATABASES={"default": json.loads(sys.argv[1])}, SECRET_KEY="bare")
from django.core.wsgi import get_wsgi_application
from django.db import connection
get_wsgi_application()
connection.cursor().execute("SELECT 1")
print(flush=True)
sys.stdin.read()
"""


@dataclass(frozen=True)
class Cost:
    """The most processes and memory seen, and the mean share of one core."""

    processes: int
    rss: float
    pss: float
    percent: float

    def row(self, name: str) -> str:
        return f"| {name} | {self.processes} | {self.rss:.0f} MB | {self.pss:.0f} MB | {self.percent:.2f}% |"


def measure(roots: list[psutil.Process], seconds: int) -> Cost:
    def each(read: Callable[[psutil.Process], Any]) -> list[Any]:
        found = []
        for process in [process for root in roots for process in (root, *root.children(recursive=True))]:
            with suppress(psutil.NoSuchProcess):
                found.append(read(process))
        return found

    def cpu_seconds() -> float:
        """A process that has ended is counted among its parent's children."""
        return sum(each(lambda process: sum(process.cpu_times()[:4])))

    began, cpu_before, samples = time.monotonic(), cpu_seconds(), []
    while time.monotonic() - began < seconds:
        samples.append(each(psutil.Process.memory_full_info))
        time.sleep(1)
    percent = 100 * (cpu_seconds() - cpu_before) / (time.monotonic() - began)
    rss, pss = (max(sum(getattr(one, kind) for one in sample) for sample in samples) / 1e6 for kind in ("rss", "pss"))
    return Cost(max(map(len, samples)), rss, pss, percent)


@contextmanager
def bare_stack() -> Iterator[list[psutil.Process]]:
    with tempfile.TemporaryDirectory(prefix="wellsent-idle-") as folder:
        (Path(folder) / "run").mkdir()
        cluster = Cluster(Path(folder))
        command = [sys.executable, "-c", BARE_DJANGO, json.dumps(cluster.django_settings())]
        with cluster.in_use(), subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as django:
            assert django.stdout.readline()
            server = int((cluster.folder / "postmaster.pid").read_text().split()[0])
            yield [psutil.Process(django.pid), psutil.Process(server)]


class Shop:
    """A workspace with a number at the sandbox, driven through the API."""

    def __init__(self, product: Product, sandbox: Sandbox) -> None:
        owner = ["--owner=owner@shop.example", "--country=IN", "--timezone=Asia/Kolkata", "--json"]
        key = json.loads(product.run("create-workspace", "Sample Shop", *owner).stdout)["api_key"]
        self._url, self._headers = f"{product.url}/api/v1/", {"Authorization": f"Bearer {key}"}
        self.number = sandbox.add_number()
        self.call("PATCH", "workspace/", json={"quiet_hours": None, "warm_up": None, "trial_waves": None})
        channel = self.call("POST", "channels/", json=self.number.credentials())
        self.number.app.webhook_url = channel["webhook_url"]
        self._channel = channel["id"]

    def call(self, method: str, route: str, **options: Any) -> Any:
        options |= {"headers": self._headers, "trust_env": False, "timeout": PATIENCE_SECONDS}
        return httpx.request(method, self._url + route, **options).raise_for_status().json()

    def send_campaign(self, people: int) -> None:
        file = "\n".join(["Phone", *(f"+9198{number:08}" for number in range(people))]).encode()
        source = {"source": "Till", "opt_in_source": "Till"}
        job = self.call("POST", "imports/", files={"file": ("list.csv", file)}, data=source)
        wait_until(lambda: self.call("GET", f"imports/{job['id']}/")["status"] == "done", "the import")
        [template] = [each for each in self.call("GET", "templates/")["results"] if each["name"] == "weekly_offer"]
        draft = {"name": "Sale", "channel": self._channel, "template": template["id"], "audience": {}}
        campaign = self.call("POST", "campaigns/", json=draft | {"variables": {"1": "there"}})["id"]
        self.call("POST", f"campaigns/{campaign}/launch/")
        wait_until(lambda: self.call("GET", f"campaigns/{campaign}/")["counts"]["delivered"] == people, "delivery")

    def seconds_to_send_one(self, person: int) -> float:
        """From the API call until the sandbox has the message."""
        phone = f"+9197{person:08}"
        self.call("POST", "contacts/", json={"phone": phone, "opt_in": {"source": "Till"}})
        message = {"channel": self._channel, "to": phone, "template": "weekly_offer", "variables": {"1": "there"}}
        sent_before, began = len(self.number.messages), time.monotonic()
        self.call("POST", "messages/", json=message)
        while len(self.number.messages) == sent_before:
            assert time.monotonic() - began < PATIENCE_SECONDS, "The message was not sent."
            time.sleep(0.005)
        return time.monotonic() - began


def wait_for_rest(product: Product) -> None:
    wait_until(lambda: set(product.children()) == {"web", "postgres"}, "the workers to rest")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=int, default=60, help="how long each measurement lasts")
    parser.add_argument("--messages", type=int, default=200, help="the size of the campaign between the two")
    parser.add_argument("--wake-ups", type=int, default=3, help="how many messages to time from rest")
    options = parser.parse_args()

    print("| | Processes | Summed RSS | PSS | Of one core |\n| --- | --- | --- | --- | --- |")
    with bare_stack() as roots:
        print(measure(roots, options.seconds).row("Bare Django and PostgreSQL"), flush=True)
    with SandboxServer(Sandbox(crowd=QUIET)) as meta:
        env = {"GRAPH_API_URL": meta.url, "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
        with Product(env=env, resting=True) as product:
            roots = [psutil.Process(product.process.pid)]
            fresh = measure(roots, options.seconds)
            print(fresh.row("Wellsent, just started"), flush=True)
            shop = Shop(product, meta.sandbox)
            shop.send_campaign(options.messages)
            wait_for_rest(product)
            used = measure(roots, options.seconds)
            print(used.row("Wellsent, after an import and a campaign"), flush=True)
            waits = []
            for person in range(options.wake_ups):
                wait_for_rest(product)
                waits.append(shop.seconds_to_send_one(person))
    if waits:
        print(f"From rest, a message reached Meta in {statistics.median(waits):.2f} s, and at most {max(waits):.2f} s.")
    is_met = all(cost.rss < TARGET_MEGABYTES and cost.percent < TARGET_PERCENT for cost in (fresh, used))
    print(f"The target of {TARGET_MEGABYTES} MB and {TARGET_PERCENT}% is {'met' if is_met else 'missed'}.")


if __name__ == "__main__":
    main()
