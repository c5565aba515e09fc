"""What every measurement needs: the stand-in, a client of the product's API, and a clock for time and processor use."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import httpx
import psutil

from benchmarks.speed import stand_in
from tests.product import Product, free_port

PATIENCE_SECONDS = 3600
Json = dict[str, Any]
T = TypeVar("T")


class WrongOutcome(Exception):
    """A rate means nothing unless the work was done, and done once."""


def until(condition: Callable[[], T | None], every: float = 0.1, patience: float = PATIENCE_SECONDS) -> T:
    deadline = time.monotonic() + patience
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise WrongOutcome(f"Nothing came of {condition} in {patience:.0f} s.")
        time.sleep(every)
    return value


@contextmanager
def running(*command: str, env: dict[str, str] | None = None) -> Iterator[psutil.Process]:
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL)
    try:
        yield psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait()


def is_listening(port: int) -> bool:
    return any(each.laddr.port == port and each.status == psutil.CONN_LISTEN for each in psutil.net_connections())


class Meta:
    def __init__(self, port: int, process: psutil.Process) -> None:
        self.url, self.process = f"http://127.0.0.1:{port}/v27.0", process
        self._client = httpx.Client(base_url=f"http://127.0.0.1:{port}/_run", trust_env=False, timeout=60)

    def begin(self, **options: object) -> None:
        self._client.post("", json=options).raise_for_status()

    def count(self, what: str) -> int:
        return self._client.get("").json()["counts"].get(what, 0)

    def first_at(self, number: str) -> float | None:
        return self._client.get("").json()["first_at"].get(number)

    def arrival(self, phone: str) -> float | None:
        return self._client.get(phone.removeprefix("+")).json()["at"]

    def check(self, messages: int) -> None:
        found = self.count("accepted"), self.count("twice")
        if found != (messages, 0):
            raise WrongOutcome(
                f"Expected {messages:,} messages. The stand-in got {found[0]:,}, and {found[1]:,} twice."
            )


@contextmanager
def running_meta() -> Iterator[Meta]:
    port = free_port()
    with running(sys.executable, "-m", stand_in.__name__, str(port)) as process:
        until(lambda: is_listening(port), patience=60)
        yield Meta(port, process)


def phone(serial: int) -> str:
    return f"+9198{serial * 7_368_787 % 10**8:08}"


class Shop:
    """A workspace, used through the REST API alone."""

    def __init__(self, product: Product, name: str, numbers: list[str]) -> None:
        owner = [f"--owner=owner@{name}.example", "--country=IN", "--timezone=Asia/Kolkata", "--json"]
        key = json.loads(product.run("create-workspace", name, *owner).stdout)["api_key"]
        headers = {"Authorization": f"Bearer {key}"}
        self._client = httpx.Client(base_url=f"{product.url}/api/v1/", headers=headers, trust_env=False, timeout=120)
        self.call("PATCH", "workspace/", json=_rules_that_hold_nobody_back())
        secrets = {"access_token": "sample-token", "app_secret": stand_in.APP_SECRET}
        self.channels: dict[str, Json] = {}
        self._templates: dict[str, Json] = {}
        for number in numbers:
            ids = {"phone_number_id": number, "waba_id": stand_in.waba_of(number)}
            self.channels[number] = self.post("channels/", **ids, **secrets)
            known = self._templates.values()
            [self._templates[number]] = [each for each in self.get("templates/")["results"] if each not in known]

    def call(self, method: str, route: str, **options: Any) -> Json:
        response = self._client.request(method, route, **options)
        if not response.is_success:
            raise WrongOutcome(f"{method} {route} answered {response.status_code}: {response.text}")
        return response.json()

    def get(self, route: str, **query: str) -> Json:
        return self.call("GET", route, params=query)

    def post(self, route: str, **body: object) -> Json:
        return self.call("POST", route, json=body)

    def add_list(self, source: str, people: range) -> None:
        file = "Name,Phone\n" + "".join(f"Sample {serial},{phone(serial)}\n" for serial in people)
        about = {"source": source, "opt_in_source": "Sample form"}
        job = self.call("POST", "imports/", files={"file": ("list.csv", file)}, data=about)
        until(lambda: self.get(f"imports/{job['id']}/")["status"] == "done", every=0.5)

    def draft(self, number: str, sources: list[str]) -> str:
        """The route of a new campaign."""
        channel = self.channels[number]["id"]
        template = self._templates[number]
        variables = {"1": {"field": "first_name", "fallback": "there"}, "2": "tea"}
        about = {"name": "Sample offer", "channel": channel, "template": template["id"], "variables": variables}
        return f"campaigns/{self.post('campaigns/', **about, audience={'sources': sources})['id']}/"


def _rules_that_hold_nobody_back() -> Json:
    """Each is judged for every message. Trial waves are off, as all that they do is wait."""
    far_off = datetime.now(UTC) + timedelta(hours=12, minutes=330)
    return {
        "quiet_hours": {"start": f"{far_off:%H:%M}", "end": f"{far_off + timedelta(hours=1):%H:%M}"},
        "frequency_cap": {"messages": 10, "days": 7},
        "warm_up": {"factor": 2, "floor": 10_000_000},
        "trial_waves": None,
    }


@dataclass(frozen=True)
class Result:
    messages: int
    seconds: float
    # Processor seconds, by who used them.
    used: dict[str, float]

    @property
    def rate(self) -> float:
        return self.messages / self.seconds


class Stopwatch:
    def __init__(self, meta: Meta) -> None:
        self._meta = meta
        self._before = self._processor_seconds()
        self.began = time.time()

    def stop(self, messages: int) -> Result:
        seconds, used = time.time() - self.began, {"Python": 0.0, "PostgreSQL": 0.0, "Stand-in": 0.0}
        for (pid, who), total in self._processor_seconds().items():
            used[who] += total - self._before.get((pid, who), 0.0)
        return Result(messages, seconds, used)

    def _processor_seconds(self) -> dict[tuple[int, str], float]:
        """Redis counts as Python, and a process that ends meanwhile is left out."""
        totals = {}
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                who = "PostgreSQL" if process.name().startswith("postgres") else "Python"
                totals[process.pid, "Stand-in" if process == self._meta.process else who] = sum(process.cpu_times()[:2])
        return totals
