"""What the model of Meta remembers: a number's deliveries and blocks, and whom a portfolio has reached."""

import math
from collections import OrderedDict, defaultdict, deque
from heapq import heappop, heappush

from .model import DAY, Model


class Reputation:
    """Events are noted ahead of their time and count once the clock reaches them, so their order cannot matter."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.restrictions: list[tuple[float, float]] = []  # from, until
        self.blocked_at: dict[str, float] = {}
        self.marketing_received: dict[str, list[float]] = defaultdict(list)
        self._coming: list[tuple[float, bool]] = []  # when, and whether it is a block
        self._deliveries: deque[float] = deque()
        self._blocks: deque[float] = deque()

    def note_delivery(self, at: float) -> None:
        heappush(self._coming, (at, False))

    def note_block(self, person: str, at: float) -> None:
        if person not in self.blocked_at:
            self.blocked_at[person] = at
            heappush(self._coming, (at, True))

    def has_blocked(self, person: str, now: float) -> bool:
        return self.blocked_at.get(person, math.inf) <= now

    def quality(self, now: float) -> str:
        self._live_until(now)
        return self._rating(now)

    def is_restricted(self, now: float) -> bool:
        self._live_until(now)
        return self._restricted_at(now)

    def _live_until(self, now: float) -> None:
        while self._coming and self._coming[0][0] <= now:
            at, is_block = heappop(self._coming)
            (self._blocks if is_block else self._deliveries).append(at)
            if is_block and not self._restricted_at(at) and self._rating(at) == "RED":
                self.restrictions.append((at, at + self.model.restriction_lasts))

    def _restricted_at(self, at: float) -> bool:
        return bool(self.restrictions) and at < self.restrictions[-1][1]

    def _rating(self, at: float) -> str:
        for events in (self._deliveries, self._blocks):
            while events and events[0] <= at - self.model.quality_window:
                events.popleft()
        if len(self._blocks) < self.model.fewest_blocks:
            return "GREEN"
        share = len(self._blocks) / max(1, len(self._deliveries))
        return "RED" if share >= self.model.red_at else "YELLOW" if share >= self.model.yellow_at else "GREEN"


class Reach:
    """The people who count toward a portfolio's messaging limit."""

    def __init__(self) -> None:
        self._last_sent: OrderedDict[str, float] = OrderedDict()

    def admits(self, person: str, limit: float, now: float) -> bool:
        while self._last_sent and next(iter(self._last_sent.values())) <= now - DAY:
            self._last_sent.popitem(last=False)
        if person not in self._last_sent and len(self._last_sent) >= limit:
            return False
        self._last_sent[person] = now
        self._last_sent.move_to_end(person)
        return True
