"""One campaign to a list that really did opt in, of whom the product knows nothing yet."""

from dataclasses import replace
from functools import partial

from benchmarks.protection.scenario import Result, Scenario, spread, total
from benchmarks.protection.shop import FIRST_MONDAY
from benchmarks.protection.workers import HOUR, simulated_shop
from crm.sandbox import BUYER, Kind
from deliveries.models import Trial, TrialState

# The worst list that still counts as healthy.
WORN = replace(BUYER, unreachable=0.12, opts_out=0.02)


def run(seed: int, *, kind: Kind = WORN, size: int = 1000) -> Result:
    with simulated_shop(seed, {}) as (shop, workers):
        shop.import_list("Newsletter", shop.meet(size, kind))
        shop.launch("Spring offer")
        workers.work_until(FIRST_MONDAY + 3 * HOUR)
        return {"held": Trial.objects.filter(state=TrialState.HELD).exists(), "messaged": len(shop.messaged())}


SCENARIO = Scenario(
    "healthy-lists",
    {
        "worn": run,
        "worn-third-capped": partial(run, kind=replace(WORN, capped=1 / 3)),
        "worn-receipts-off": partial(run, kind=replace(WORN, hides_reads=1)),
    },
    {"Held": total("held"), "Sent to": spread("messaged")},
    seeds=20,
)
