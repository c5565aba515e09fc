"""How soon a bad list is held: many random lists, judged by the product after each default wave, without sending."""

import random
from functools import partial

from benchmarks.protection.scenario import Column, Result, Scenario, total
from crm.workspaces.models import Workspace, default_trial_waves
from crm.workspaces.tenancy import in_workspace
from deliveries.trials.evidence import Evidence

_WAVES = [wave["size"] for wave in default_trial_waves()["waves"]]
_TOTALS = [sum(_WAVES[: wave + 1]) for wave in range(len(_WAVES))]


def run(seed: int, *, unreachable: float, lists: int = 2000) -> Result:
    """Opt-outs are left out, as they come late and a bought list may have few."""
    chance = random.Random(f"{seed} {unreachable}").random
    held = dict.fromkeys(_TOTALS, 0)
    with in_workspace(Workspace(timezone="UTC")):
        for _ in range(lists):
            dead, is_held = 0, False
            for size, sent in zip(_WAVES, _TOTALS, strict=True):
                dead += sum(chance() < unreachable for _ in range(size))
                is_held |= bool(Evidence(sent, sent - dead, dead).fault)
                held[sent] += is_held
    return {"lists": lists} | {f"held_by_{sent}": count for sent, count in held.items()}


def _share_held_by(sent: int) -> Column:
    return lambda runs: f"{sum(run[f'held_by_{sent}'] for run in runs) / sum(run['lists'] for run in runs):.1%}"


SCENARIO = Scenario(
    "wave-odds",
    {f"{share:.0%}"[:-1]: partial(run, unreachable=share) for share in (0.25, 0.2, 0.15)},
    {"Lists": total("lists")} | {f"Held by {sent} sent": _share_held_by(sent) for sent in _TOTALS},
    seeds=5,
)
