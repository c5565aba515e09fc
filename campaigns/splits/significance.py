"""Whether one variant really did better. Nothing here touches the database."""

from collections.abc import Sequence
from math import ceil, exp, lgamma, sqrt
from typing import NamedTuple

# How often, at most, a test of equally good variants names a winner.
FALSE_WINNER_RATE = 0.05


class Score(NamedTuple):
    sent: int
    responded: int

    @property
    def rate(self) -> float:
        return self.responded / self.sent if self.sent else 0


def winner_of(scores: Sequence[Score]) -> int | None:
    """The variant that beats every other in Fisher's exact test. Any might, so they share the false-winner rate."""
    leader = max(range(len(scores)), key=lambda number: scores[number].rate)
    others = (score for number, score in enumerate(scores) if number != leader)
    is_clear = all(chance_of_lead(scores[leader], other) <= FALSE_WINNER_RATE / len(scores) for other in others)
    return leader if is_clear else None


def chance_of_lead(leader: Score, other: Score) -> float:
    """How often chance alone would give the leader at least this many of the responses."""
    responses = leader.responded + other.responded
    ways = _log_choose(leader.sent + other.sent, responses)
    chance = 0.0
    for share in range(leader.responded, min(responses, leader.sent) + 1):
        term = exp(_log_choose(leader.sent, share) + _log_choose(other.sent, responses - share) - ways)
        chance += term
        # Past the middle the terms only shrink.
        if term <= chance * 1e-12 and leader.rate >= other.rate:
            break
    return min(1, chance)


def visible_gap(people_each: int) -> int:
    """In percentage points, roughly the gap that two groups of this size show four times in five, at any rate."""
    return min(100, ceil(100 * 2.8 * sqrt(0.5 / people_each))) if people_each else 100


def _log_choose(whole: int, part: int) -> float:
    return lgamma(whole + 1) - lgamma(part + 1) - lgamma(whole - part + 1)
