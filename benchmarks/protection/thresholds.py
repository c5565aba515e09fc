"""Many random lists put straight to the product's thresholds, without sending: too many to run in full."""

import math
import random
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial

from benchmarks.protection.scenario import Result, Scenario, total
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace
from deliveries.trials.thresholds import too_many_opt_outs, too_many_unreachable


def run(seed: int, *, unreachable: float, opts_out: float, size: int, lists: int) -> Result:
    """Each list is judged after every message to its end, and every opt-out is known at once."""
    chance = random.Random(f"{seed} {unreachable} {opts_out} {size}").random
    bad_news = unreachable + (1 - unreachable) * opts_out
    gap_scale = 1 / math.log(1 - bad_news)
    with in_workspace(Workspace(timezone="UTC")):
        unreachable_held_below = _first_safe_total(too_many_unreachable, size)
        opt_outs_held_below = _first_safe_total(too_many_opt_outs, size)

        def is_held() -> bool:
            sent = dead = opted_out = 0
            # Only bad news can cross a line, so we jump from one piece of it to the next.
            while (sent := sent + 1 + int(math.log(1 - chance()) * gap_scale)) <= size:
                if chance() * bad_news < unreachable:
                    dead += 1
                    if sent < unreachable_held_below(dead):
                        return True
                else:
                    opted_out += 1
                    if sent - dead < opt_outs_held_below(opted_out):
                        return True
            return False

        return {"lists": lists, "held": sum(is_held() for _ in range(lists))}


def _first_safe_total(too_many: Callable[[int, int], bool], size: int) -> Callable[[int], int]:
    """For a count of bad news, the fewest messages among which the product does not find it too many."""
    return cache(lambda bad: bisect_left(range(size + 1), True, key=lambda among: not too_many(bad, among)))


def _share_held(runs: list[Result]) -> str:
    """With its 95% Wilson interval."""
    held, lists, z = sum(run["held"] for run in runs), sum(run["lists"] for run in runs), 1.96
    centre = (held + z**2 / 2) / (lists + z**2)
    margin = z * math.sqrt(held * (lists - held) / lists + z**2 / 4) / (lists + z**2)
    return f"{held / lists:.2%} ({max(0, centre - margin):.2%}–{centre + margin:.2%})"


SCENARIO = Scenario(
    "thresholds",
    {
        "4-and-1": partial(run, unreachable=0.04, opts_out=0.01, size=3300, lists=5000),
        "10-and-1.5": partial(run, unreachable=0.1, opts_out=0.015, size=3300, lists=5000),
        "12-and-2": partial(run, unreachable=0.12, opts_out=0.02, size=3300, lists=20_000),
        "12-and-2-long": partial(run, unreachable=0.12, opts_out=0.02, size=40_000, lists=2000),
        "13-and-2.5": partial(run, unreachable=0.13, opts_out=0.025, size=3300, lists=2000),
    },
    {"Lists": total("lists"), "Held": total("held"), "Share held": _share_held},
    seeds=5,
)
