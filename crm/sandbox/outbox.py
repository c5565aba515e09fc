"""Updates that wait for their time, and their packing into signed webhooks."""

import hmac
import itertools
import json
import random
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

from .errors import Json

# The secret that signs an update, and the address that it goes to.
Route = tuple[str, str | None]


@dataclass(frozen=True)
class Webhook:
    url: str | None
    body: bytes
    signature: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Content-Type": "application/json", "X-Hub-Signature-256": self.signature}


@dataclass(slots=True)
class Update:
    due: float
    waba_id: str
    field: str
    value: Json
    route: Callable[[], Route]  # asked on leaving, as the address may have changed by then
    on_leaving: Callable[[], None] | None = None


class Outbox:
    def __init__(self, seed: int) -> None:
        self.batch_size = 100
        self.repeat = 0.0
        self.shuffle = False
        self._random = random.Random(seed)
        self._waiting: list[tuple[float, int, Update]] = []
        self._arrival = itertools.count()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, updates: Iterable[Update]) -> None:
        with self._lock:
            for update in updates:
                heappush(self._waiting, (update.due, next(self._arrival), update))

    def take(self, until: float) -> list[Webhook]:
        due = []
        with self._lock:
            while self._waiting and self._waiting[0][0] <= until:
                due.append(heappop(self._waiting)[2])
        return self.pack(due)

    def pack(self, updates: list[Update]) -> list[Webhook]:
        """Sign these updates. From here on they count as having happened."""
        with self._lock:
            for update in updates:
                if update.on_leaving:
                    update.on_leaving()
            if self.repeat:
                updates = updates + [update for update in updates if self._random.random() < self.repeat]
            if self.shuffle:
                updates = self._random.sample(updates, len(updates))
        by_route: dict[Route, list[Update]] = defaultdict(list)
        for update in updates:
            by_route[update.route()].append(update)
        return [
            _signed(batch[start : start + self.batch_size], *route)
            for route, batch in by_route.items()
            for start in range(0, len(batch), self.batch_size)
        ]


def _signed(updates: list[Update], secret: str, url: str | None) -> Webhook:
    body = json.dumps({"object": "whatsapp_business_account", "entry": _entries(updates)}, separators=(",", ":"))
    signature = hmac.new(secret.encode(), body.encode(), "sha256").hexdigest()
    return Webhook(url, body.encode(), f"sha256={signature}")


def _entries(updates: list[Update]) -> list[Json]:
    """Batch at every level that Meta may: entries, their changes, and the statuses in one change."""
    entries: list[Json] = []
    for update in updates:
        change = {"field": update.field, "value": update.value}
        last = entries[-1] if entries else None
        if "metadata" not in update.value:
            entries.append({"id": update.waba_id, "time": int(update.due), "changes": [change]})
        elif last is None or last["id"] != update.waba_id or "time" in last:
            entries.append({"id": update.waba_id, "changes": [change]})
        elif merged := _merged_statuses(last["changes"][-1]["value"], update.value):
            last["changes"][-1]["value"] = merged
        else:
            last["changes"].append(change)
    return entries


def _merged_statuses(first: Json, second: Json) -> Json | None:
    if "statuses" not in first or first.keys() != second.keys() or first["metadata"] != second["metadata"]:
        return None
    merged = first | {"statuses": first["statuses"] + second["statuses"]}
    if "contacts" in first and second["contacts"][0] not in first["contacts"]:
        merged["contacts"] = first["contacts"] + second["contacts"]
    return merged
