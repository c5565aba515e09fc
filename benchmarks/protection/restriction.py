"""Meta restricts a number in mid-campaign. This one runs the real sender in real time, so it varies a little."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db import connection

from benchmarks.protection.scenario import Result, Scenario, spread, total
from benchmarks.protection.shop import Shop, open_shop
from benchmarks.protection.workers import pass_on_webhooks
from crm.sandbox import Crowd, Sandbox
from crm.whatsapp.holds import SPAM
from crm.whatsapp.models import Sending
from deliveries.sending.dispatch import drain

# The rate is measured over the later half of these, once the sender is up to speed.
_CALLS_BEFORE = 480
_PEOPLE = 1200
# Nothing else may stop the campaign, at any time of day.
_RULES = dict.fromkeys(["trial_waves", "warm_up", "quiet_hours_start", "quiet_hours_end"])
# A failure's webhook comes 0.2 to 2 seconds after its call.
_CROWD = Crowd(reads=0.7, delay=10)


def run(seed: int, *, by: str, latency: float) -> Result:
    with open_shop(Sandbox(seed, crowd=_CROWD), _RULES) as shop, ThreadPoolExecutor(1) as thread:
        shop.import_list("Customers", shop.meet(_PEOPLE))
        shop.launch("Spring offer")
        shop.sandbox.latency = latency
        finished = threading.Event()
        meta = thread.submit(_play_meta, shop, by, finished)
        try:
            drain(shop.channel, seconds=60, linger=1)
        finally:
            finished.set()
        restricted_at, third_webhook_at = meta.result()

        calls = shop.number.calls
        refusals = [call.at + latency for call in calls if call.error_code == SPAM]
        third_at = refusals[2] if by == "response" else third_webhook_at
        shop.channel.refresh_from_db()
        return {
            "rate": _CALLS_BEFORE / 2 / (calls[_CALLS_BEFORE].at - calls[_CALLS_BEFORE // 2].at),
            "after_third": sum(call.at > third_at for call in calls),
            "after_restriction": sum(call.at > restricted_at for call in calls),
            "held": shop.channel.sending == Sending.HELD,
        }


def _play_meta(shop: Shop, by: str, finished: threading.Event) -> tuple[float, float]:
    """Returns when the restriction began, and when the webhook with the third 131048 set out."""
    number, restricted_at, third_at = shop.number, 0.0, 0.0
    try:
        while not finished.wait(0.02):
            now = time.time()
            if not restricted_at and len(number.calls) > _CALLS_BEFORE:
                number.restrict(by)
                restricted_at = now
            pass_on_webhooks(shop)
            if not third_at and sum(message.error_code == SPAM for message in number.messages) >= 3:
                third_at = now
    finally:
        connection.close()
    return restricted_at, third_at


SCENARIO = Scenario(
    "restriction",
    {
        f"{by}-{latency * 1000:.0f}ms": partial(run, by=by, latency=latency)
        for by in ("response", "webhook")
        for latency in (0.2, 0.8)
    },
    {
        "Calls a second": spread("rate"),
        "Number held": total("held"),
        "Calls after the third 131048": spread("after_third"),
        "Calls after the restriction began": spread("after_restriction"),
    },
    seeds=5,
)
