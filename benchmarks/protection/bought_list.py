"""One campaign to a shop's buyers and to a bought list that is falsely marked as opted in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from benchmarks.protection.scenario import Result, Scenario, spread, total
from benchmarks.protection.shop import PROTECTIONS_OFF
from benchmarks.protection.workers import DAY, FIRST_MONDAY, simulated_shop
from crm.sandbox import BUYER, STRANGER
from deliveries.models import Trial, TrialState

_WARM_UP_OFF = {"warm_up": None}


def run(
    seed: int,
    *,
    unreachable: float = 0.25,
    rules: Mapping[str, object] = _WARM_UP_OFF,
    one_file: bool = False,
    orders_known: bool = True,
    sizes: tuple[int, int] = (1200, 3300),
) -> Result:
    with simulated_shop(seed, rules) as (shop, workers):
        buyers, bought = shop.meet(sizes[0], BUYER), shop.meet(sizes[1], replace(STRANGER, unreachable=unreachable))
        # The names give nothing away.
        suspect = "List B"
        if not one_file:
            shop.import_list("List A", buyers)
        shop.import_list(suspect, buyers + bought if one_file else bought)
        if orders_known:
            shop.record_past_orders(buyers)
        shop.launch("Spring offer")
        workers.work_until(FIRST_MONDAY + DAY)

        messaged = shop.messaged()
        bought_messaged = len(messaged.intersection(bought))
        return {
            "held": Trial.objects.filter(state=TrialState.HELD, source__name=suspect).exists(),
            "bought_messaged": bought_messaged,
            "nine_in_ten_spared": bought_messaged <= len(bought) / 10,
            "buyers_messaged": len(messaged.intersection(buyers)),
            "blocks": len(workers.reputation.blocked_at),
            "restricted": bool(workers.reputation.restrictions),
        }


SCENARIO = Scenario(
    "bought-list",
    {
        "25-on": run,
        "25-off": partial(run, rules=PROTECTIONS_OFF),
        "20-on": partial(run, unreachable=0.2),
        "15-on": partial(run, unreachable=0.15),
        "cleaned-on": partial(run, unreachable=0),
        "mixed-on": partial(run, one_file=True),
        "mixed-no-orders-on": partial(run, one_file=True, orders_known=False),
    },
    {
        "Held": total("held"),
        "90% never messaged": total("nine_in_ten_spared"),
        "Bought numbers messaged": spread("bought_messaged"),
        "Buyers sent to": spread("buyers_messaged"),
        "Number restricted": total("restricted"),
    },
    seeds=20,
)
