"""An established shop connects on Monday morning, and sends three campaigns to all its customers that week."""

from django.db.models import Max
from django.utils import timezone

from benchmarks.protection.scenario import Column, Result, Scenario, spread, total
from benchmarks.protection.shop import FIRST_MONDAY
from benchmarks.protection.workers import DAY, simulated_shop
from campaigns import launching
from campaigns.progress import deliveries_of
from crm.sandbox import BUYER
from crm.whatsapp.volume import state_usual_volume
from deliveries.models import Exemption, Status

# The name, the template, and the day of the week from Monday.
_CAMPAIGNS = [("teaser", "new_arrivals", 0), ("sale", "festive_sale", 3), ("last_call", "weekly_offer", 6)]
# Nobody can lift these. Any other reason to leave a customer out would be a rule getting in the way.
_CANNOT_BE_SENT_TO = {"opted_out", "unreachable", "marketing_cap"}


def run(seed: int, *, customers: int = 40_000) -> Result:
    with simulated_shop(seed, {}, "TIER_100K") as (shop, workers):
        state_usual_volume(shop.channel, customers, shop.owner)
        shop.import_list("Customers", shop.meet(customers, BUYER))
        result: Result = {"on_their_days": True}
        for name, template, day in _CAMPAIGNS:
            start = FIRST_MONDAY + day * DAY
            workers.work_until(start)
            campaign = shop.draft(name, template)
            if day:
                launching.lift_rules(campaign, [Exemption.FREQUENCY_CAP], shop.owner)
            launching.launch(campaign, shop.owner)
            workers.work_until(start.replace(hour=0) + DAY)

            rows = deliveries_of(campaign)
            left_out = list(rows.filter(status=Status.SUPPRESSED).values_list("verdict__code", flat=True))
            sent = sum(message.template == template for message in shop.number.messages)
            result[name] = sent
            result[f"{name}_left_out"] = {code: left_out.count(code) for code in sorted(set(left_out))}
            result[f"{name}_ended"] = f"{timezone.localtime(rows.aggregate(at=Max('attempted_at'))['at']):%a %H:%M}"
            result["on_their_days"] &= sent + len(left_out) == customers and set(left_out) <= _CANNOT_BE_SENT_TO
        return result | {"restricted": bool(workers.reputation.restrictions)}


def _sent_and_ended(name: str) -> Column:
    return lambda runs: f"{spread(name)(runs)}, by {max(run[f'{name}_ended'] for run in runs)}"


SCENARIO = Scenario(
    "sale-week",
    {"40000": run},
    {
        "Teaser": _sent_and_ended("teaser"),
        "Sale": _sent_and_ended("sale"),
        "Last call": _sent_and_ended("last_call"),
        "Each on its day": total("on_their_days"),
        "Number restricted": total("restricted"),
    },
    seeds=1,
)
