"""The gate's verdicts on many people, counted."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Facts = Mapping[str, Any]


@dataclass(frozen=True)
class Headcount:
    allowed: int
    waiting: dict[str, int]
    suppressed: dict[str, int]

    @property
    def sendable(self) -> int:
        return self.allowed + sum(self.waiting.values())

    @property
    def audience(self) -> int:
        return self.sendable + sum(self.suppressed.values())

    def with_expired(self, people: int) -> "Headcount":
        """With this many fewer sendable, those who wait being the first to go."""
        if not people:
            return self
        waiting, remaining = {}, people
        for code, count in self.waiting.items():
            if count > remaining:
                waiting[code] = count - remaining
            remaining = max(0, remaining - count)
        return Headcount(
            self.allowed - remaining, waiting, self.suppressed | {"expired": self.suppressed.get("expired", 0) + people}
        )


@dataclass(frozen=True)
class Census:
    tally: Headcount
    # Each combination of facts that is true of some who will be sent to, and of how many.
    sendable: Sequence[tuple[Facts, int]]

    @classmethod
    def of_all(cls, parts: Iterable["Census"]) -> "Census":
        allowed, waiting, suppressed = 0, Counter[str](), Counter[str]()
        sendable: list[tuple[Facts, int]] = []
        for part in parts:
            allowed += part.tally.allowed
            waiting.update(part.tally.waiting)
            suppressed.update(part.tally.suppressed)
            sendable += part.sendable
        return cls(Headcount(allowed, dict(waiting), dict(suppressed)), sendable)

    def sendable_by(self, fact: str) -> Counter[Any]:
        people = Counter[Any]()
        for facts, count in self.sendable:
            people[facts[fact]] += count
        return people

    def sendable_where(self, test: Callable[[Facts], object]) -> int:
        return sum(count for facts, count in self.sendable if test(facts))
