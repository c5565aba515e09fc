"""Runs one scenario to its verdict."""

import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import pairwise

import httpx

from benchmarks.faults.evidence import gather
from benchmarks.faults.judge import UNFINISHED, Evidence, doubt_by_blow, judge
from benchmarks.faults.scenarios import SCENARIOS
from benchmarks.faults.shop import OFFER
from benchmarks.faults.stage import Stage
from tests.product import wait_until

# After Meta has taken its last message, rows in doubt have this long to read `unknown`.
SETTLING_SECONDS = 120


@dataclass
class Verdict:
    findings: list[str]
    figures: dict[str, object] = field(default_factory=dict)


def run(name: str, seed: int) -> Verdict:
    """Prints the product's log."""
    with ExitStack() as stack:
        stage = Stage(stack, seed)
        try:
            SCENARIOS[name](stage)
            evidence = _settled(stage)
            wait_until(stage.product.is_healthy, "the health check to pass again")
        except (AssertionError, httpx.TransportError) as error:
            return Verdict([f"The run could not go on: {error}"])
        return Verdict(judge(evidence), _figures(evidence, stage.clock_moved_by))


def _settled(stage: Stage) -> Evidence:
    """The first evidence without a fault, or else the last."""
    began, messages = stage.sandbox.clock(), stage.shop.number.messages
    while stage.sandbox.clock() < max(began, messages[-1].at) + SETTLING_SECONDS:
        # The product may still be starting again.
        with suppress(AssertionError, httpx.TransportError):
            if _is_quiet(stage) and not judge(evidence := gather(stage)):
                return evidence
        time.sleep(1)
    return gather(stage)


def _is_quiet(stage: Stage) -> bool:
    return not stage.courier.unacknowledged and not any(
        stage.shop.call("GET", "deliveries/", params={"status": status, "page_size": 1})["results"]
        for status in UNFINISHED
    )


def _figures(evidence: Evidence, moved_by: float) -> dict[str, object]:
    offers = [each.at for each in evidence.taken if each.key[1] == OFFER]
    pauses = [later - earlier for earlier, later in pairwise(offers)]
    # One of them may span the moving of the clock.
    pauses = [pause - moved_by if pause >= moved_by else pause for pause in pauses]
    return {
        "Messages at Meta": len(evidence.taken),
        "In doubt, by blow": ", ".join(map(str, doubt_by_blow(evidence))),
        "Still unknown": sum(each.status == "unknown" for each in evidence.deliveries),
        "STOPs": len(evidence.stops),
        "Longest pause, s": round(max(pauses, default=0), 1),
    }
