"""A weekly campaign to everyone, and order updates every day. In the third week, the shop may buy a list."""

from dataclasses import replace
from functools import partial

from benchmarks.protection.scenario import Result, Scenario, spread
from benchmarks.protection.shop import FIRST_MONDAY, PROTECTIONS_OFF, Shop, record_past_orders
from benchmarks.protection.workers import DAY, Workers, simulated_shop
from campaigns import launching
from campaigns.models import Campaign
from campaigns.recovery import restarting
from campaigns.recovery.cuts import cuts_for
from campaigns.recovery.widening import reports_of
from contacts.bulk.jobs import apply_in_bulk
from contacts.bulk.models import BulkAction
from contacts.bulk.running import advance_jobs
from contacts.models import Standing
from crm.sandbox import BUYER, STRANGER, Kind
from crm.whatsapp import holds
from deliveries.incidents.opening import open_incident
from deliveries.models import Trial, TrialState
from deliveries.trials import deciding

_BUYERS, _BOUGHT, _BOUGHT_ON_DAY = 400, 1100, 14
_BOUGHT_LIST = "List B"
_ORDERS_A_DAY = 4
_ARRIVED = ("delivered", "read")


def run(seed: int, *, protected: bool, bought: Kind | None, days: int = 90) -> Result:
    record_past_orders(_BUYERS)
    with simulated_shop(seed, {} if protected else PROTECTIONS_OFF, "TIER_10K") as (shop, workers):
        buyers = shop.meet(_BUYERS, BUYER)
        shop.import_list("List A", buyers)
        for day in range(days):
            if bought and day == _BOUGHT_ON_DAY:
                shop.import_list(_BOUGHT_LIST, shop.meet(_BOUGHT, bought))
            if protected:
                _follow_advice(shop)
            if day % 7 == 0:
                campaign = _send_weekly_offer(shop, f"Week {day // 7 + 1}")
            elif not protected:
                launching.retry_failed(campaign, shop.owner)
            for phone in shop.random.sample(buyers, _ORDERS_A_DAY):
                shop.send_order_update(phone)
            workers.work_until(FIRST_MONDAY + (day + 1) * DAY)
        return _figures(shop, workers, set(buyers), days)


def _follow_advice(shop: Shop) -> None:
    """Drop a held list. After a restriction, cut the bought list, and end the recovery once a day has gone well."""
    for trial in Trial.objects.filter(state=TrialState.HELD):
        deciding.drop(trial, shop.owner)
    incident = open_incident(shop.channel)
    if incident is None:
        return
    for cut in cuts_for(incident):
        if cut.source and cut.source.name == _BOUGHT_LIST and not cut.size().excluded:
            apply_in_bulk(cut.contacts, BulkAction.RETIRE, shop.owner, description=cut.title)
            while advance_jobs():
                pass
    if any(report.day.verdict and report.went_well for report in reports_of(incident)):
        restarting.end(incident, shop.owner)


def _send_weekly_offer(shop: Shop, name: str) -> Campaign:
    campaign, incident = shop.draft(name), open_incident(shop.channel)
    if incident and incident.held_at:
        restarting.restart(incident, shop.owner, campaign=campaign)
    else:
        launching.launch(campaign, shop.owner)
    return campaign


def _figures(shop: Shop, workers: Workers, buyers: set[str], days: int) -> Result:
    """All but the opt-outs come from the sandbox's record."""
    offers = [message for message in shop.number.messages if message.template not in (None, "order_update")]
    updates = [message for message in shop.number.messages if message.template == "order_update"]
    delivered = [message for message in offers if message.status in _ARRIVED]
    end = (FIRST_MONDAY + days * DAY).timestamp()
    restricted = sum(min(until, end) - since for since, until in workers.reputation.restrictions)
    return {
        "to_buyers": sum(message.to in buyers for message in delivered),
        "to_strangers": sum(message.to not in buyers for message in delivered),
        "wasted": len(offers) - len(delivered),
        "opt_outs": Standing.objects.exclude(opted_out_at=None).count(),
        "blocks": len(workers.reputation.blocked_at),
        "days_restricted": restricted / DAY.total_seconds(),
        "updates_lost": sum(message.error_code == holds.SPAM for message in updates),
    }


_LISTS = {"bought": STRANGER, "cleaned": replace(STRANGER, unreachable=0), "buyers-only": None}
SCENARIO = Scenario(
    "ninety-days",
    {
        f"{name}-{'on' if protected else 'off'}": partial(run, protected=protected, bought=kind)
        for name, kind in _LISTS.items()
        for protected in (True, False)
    },
    {
        "Delivered to buyers": spread("to_buyers"),
        "Delivered to strangers": spread("to_strangers"),
        "Wasted sends": spread("wasted"),
        "Opt-outs": spread("opt_outs"),
        "Blocks": spread("blocks"),
        "Days restricted": spread("days_restricted"),
        "Order updates refused": spread("updates_lost"),
    },
    seeds=3,
)
