"""Whether errors gather in one list or template by more than chance would explain."""

from collections import Counter
from math import log
from typing import Literal

from deliveries.diagnosis.record import Cohort

FEWEST_TO_BLAME = 5
# As a log-likelihood ratio. Chance gives this much less than once in a thousand.
_SURPRISING = 5.4


def clearly_above(hits: int, tries: int, usual_share: float) -> bool:
    usual_share = min(max(usual_share, 0.001), 0.999)
    return hits >= FEWEST_TO_BLAME and hits > tries * usual_share and _surprise(hits, tries, usual_share) >= _SURPRISING


def culprit(errors: list[Cohort], tried: list[Cohort], by: Literal["source", "template"]) -> int | None:
    """The one that has most of the errors, at a rate clearly above that of the others."""
    failures, tries = count_by(errors, by), count_by(tried, by)
    if not failures:
        return None
    worst, hits = failures.most_common(1)[0]
    other_hits, other_tries = failures.total() - hits, tries.total() - tries[worst]
    share = failures.total() / tries.total()
    if hits < FEWEST_TO_BLAME or hits <= other_hits or hits * other_tries <= 2 * other_hits * tries[worst]:
        return None
    surprise = _surprise(hits, tries[worst], share) + _surprise(other_hits, other_tries, share)
    return worst if surprise >= _SURPRISING else None


def count_by(cohorts: list[Cohort], by: str) -> Counter[int | None]:
    counts: Counter[int | None] = Counter()
    for cohort in cohorts:
        counts[getattr(cohort, by)] += cohort.messages
    return counts


def _surprise(hits: int, tries: int, share: float) -> float:
    seen_and_expected = [(hits, tries * share), (tries - hits, tries * (1 - share))]
    return sum(seen * log(seen / expected) for seen, expected in seen_and_expected if seen > 0)
