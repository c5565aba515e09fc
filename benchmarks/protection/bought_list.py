"""One campaign to a shop's buyers and to a bought list that is falsely marked as opted in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from django.utils import timezone

from benchmarks.protection.scenario import Result, Scenario, spread, total
from benchmarks.protection.shop import FIRST_MONDAY, PROTECTIONS_OFF, record_past_orders
from benchmarks.protection.workers import DAY, simulated_shop
from crm.sandbox import BUYER, STRANGER, Kind
from deliveries.diagnosis.diagnosing import diagnose
from deliveries.models import Trial, TrialState

_BUYERS = 1200
_WARM_UP_OFF = {"warm_up": None}


def run(
    seed: int,
    *,
    strangers: Kind = STRANGER,
    rules: Mapping[str, object] = _WARM_UP_OFF,
    one_file: bool = False,
    sizes: tuple[int, int] = (_BUYERS, 3300),
) -> Result:
    with simulated_shop(seed, rules) as (shop, workers):
        buyers, bought = shop.meet(sizes[0], BUYER), shop.meet(sizes[1], strangers)
        # The names give nothing away.
        suspect = "List B"
        if not one_file:
            shop.import_list("List A", buyers)
        shop.import_list(suspect, buyers + bought if one_file else bought)
        shop.launch("Spring offer")
        workers.work_until(FIRST_MONDAY + DAY)

        messaged = shop.messaged()
        bought_messaged = len(messaged.intersection(bought))
        blamed = {finding.source for finding in diagnose(timezone.now()).problems if finding.source}
        return {
            "held": Trial.objects.filter(state=TrialState.HELD, source__name=suspect).exists(),
            "bought_messaged": bought_messaged,
            "nine_in_ten_spared": bought_messaged <= len(bought) / 10,
            "buyers_messaged": len(messaged.intersection(buyers)),
            "named": blamed == {suspect},
            "blocks": len(workers.reputation.blocked_at),
            "restricted": bool(workers.reputation.restrictions),
        }


_CASES = {
    "25-on": run,
    "25-off": partial(run, rules=PROTECTIONS_OFF),
    "20-on": partial(run, strangers=replace(STRANGER, unreachable=0.2)),
    "15-on": partial(run, strangers=replace(STRANGER, unreachable=0.15)),
    "cleaned-on": partial(run, strangers=replace(STRANGER, unreachable=0)),
    "mixed-on": partial(run, one_file=True),
    "mixed-no-orders-on": partial(run, one_file=True),
}
SCENARIO = Scenario(
    "bought-list",
    _CASES,
    {
        "Held": total("held"),
        "90% never messaged": total("nine_in_ten_spared"),
        "Bought numbers messaged": spread("bought_messaged"),
        "Buyers sent to": spread("buyers_messaged"),
        "Diagnosis names it": total("named"),
        "Number restricted": total("restricted"),
    },
    seeds=20,
    preparations=dict.fromkeys(set(_CASES) - {"mixed-no-orders-on"}, partial(record_past_orders, _BUYERS)),
)
