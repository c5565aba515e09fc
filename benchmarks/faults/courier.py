"""Posts webhooks and API calls to the product. Like Meta, it tries each until it is acknowledged."""

import json
import math
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Self

import httpx

from crm.sandbox import Sandbox

TICK_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 3
TIMEOUT_SECONDS = 10


@dataclass(eq=False)
class Parcel:
    url: str
    body: bytes
    headers: dict[str, str]
    due: float = 0.0
    retry_seconds: float = 0.25


class Courier:
    def __init__(self, sandbox: Sandbox) -> None:
        # When each person's STOP was first acknowledged, by the sandbox's clock.
        self.stops: dict[str, float] = {}
        self.holds_webhooks = False
        # Each webhook is delayed by up to this long, which reorders them, and this share is posted a second time.
        self.scatter_seconds = 0.0
        self.repeated_share = 0.0
        self._sandbox = sandbox
        self._random = random.Random(sandbox.seed)
        self._parcels: set[Parcel] = set()
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._client = httpx.Client(trust_env=False, timeout=TIMEOUT_SECONDS)
        self._thread = threading.Thread(target=self._run)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._thread.join()
        self._client.close()

    @property
    def unacknowledged(self) -> int:
        with self._lock:
            return len(self._parcels) + len(self._sandbox.outbox)

    def carry(self, parcel: Parcel) -> None:
        with self._lock:
            self._parcels.add(parcel)

    def _run(self) -> None:
        posters = ThreadPoolExecutor(4)
        while not self._stopping.wait(TICK_SECONDS):
            with self._lock:
                self._parcels.update([] if self.holds_webhooks else self._new_webhooks())
                for parcel in self._parcels:
                    if parcel.due <= time.monotonic():
                        parcel.due = math.inf
                        posters.submit(self._post, parcel)
        posters.shutdown(cancel_futures=True)

    def _new_webhooks(self) -> Iterator[Parcel]:
        for webhook in self._sandbox.take_webhooks():
            parcel = Parcel(str(webhook.url), webhook.body, webhook.headers)
            for _ in range(1 + (self._random.random() < self.repeated_share)):
                yield replace(parcel, due=time.monotonic() + self._random.uniform(0, self.scatter_seconds))

    def _post(self, parcel: Parcel) -> None:
        try:
            is_acknowledged = self._client.post(parcel.url, content=parcel.body, headers=parcel.headers).is_success
        except httpx.TransportError:
            is_acknowledged = False
        with self._lock:
            if is_acknowledged:
                self._parcels.remove(parcel)
                for phone in _who_said_stop(parcel.body):
                    self.stops.setdefault(phone, self._sandbox.clock())
            else:
                parcel.due = time.monotonic() + parcel.retry_seconds
                parcel.retry_seconds = min(2 * parcel.retry_seconds, LONGEST_RETRY_SECONDS)


def _who_said_stop(body: bytes) -> Iterator[str]:
    for entry in json.loads(body).get("entry", []):
        for change in entry["changes"]:
            for message in change["value"].get("messages", []):
                if message["text"]["body"] == "STOP":
                    yield f"+{message['from']}"
