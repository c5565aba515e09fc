"""Measuring the product: `wellsent serve`, driven through its REST API."""

import time
from collections import Counter
from dataclasses import dataclass, field

import httpx

from benchmarks.speed.rig import Meta, Result, Shop, Stopwatch, WrongOutcome, phone, until
from benchmarks.speed.stand_in import STATUSES, TEMPLATE, signed_webhook
from tests.product import Product

FIRST, SECOND, NEIGHBOURS = "101", "102", "201"
LISTS = ["First half", "Second half"]
PROBES = 5
SMALL_LIST = 20


@dataclass
class Waits:
    """Seconds that other work waited during the campaign, each time that it was tried."""

    stop: list[float] = field(default_factory=list)
    single_message: list[float] = field(default_factory=list)
    small_workspace: list[float] = field(default_factory=list)


class Wellsent:
    def __init__(self, product: Product, meta: Meta, people: int) -> None:
        self._meta, self._people = meta, people
        self.first_message_seconds: list[float] = []
        self.waits = Waits()
        self.shop = Shop(product, "big", [FIRST, SECOND])
        self.shop.add_list(LISTS[0], range(people // 2))
        self.shop.add_list(LISTS[1], range(people // 2, people))
        self._neighbour = Shop(product, "small", [NEIGHBOURS])
        self._webhook_url = self.shop.channels[FIRST]["webhook_url"]
        for probe in range(PROBES):
            self._neighbour.add_list(f"List {probe}", self._outsiders(probe)[:SMALL_LIST])
            for serial in self._outsiders(probe)[SMALL_LIST:]:
                self.shop.post("contacts/", phone=phone(serial), opt_in={"source": "Sample form"})

    def on_one_number(self) -> Result:
        return self._send({FIRST: LISTS})

    def on_two_numbers(self) -> Result:
        return self._send({FIRST: LISTS[:1], SECOND: LISTS[1:]})

    def with_webhooks(self) -> Result:
        """Until every message reads `read`. Other work is tried at five points along the way."""
        # Each time: the small list, the single message, and the confirmation of the STOP.
        campaign, others = self.shop.draft(FIRST, LISTS), PROBES * (SMALL_LIST + 2)
        self._meta.begin(webhook_url=self._webhook_url)
        watch = self._launch([campaign])
        for probe in range(PROBES):
            self._reach("accepted", self._people * (probe + 1) // (PROBES + 2))
            self._try_other_work(probe)
        self._reach("acknowledged", (self._people + others) * len(STATUSES))
        return self._finish(watch, [campaign], "read", others)

    def _send(self, lists_by_number: dict[str, list[str]]) -> Result:
        campaigns = [self.shop.draft(number, lists) for number, lists in lists_by_number.items()]
        self._meta.begin()
        watch = self._launch(campaigns)
        self._reach("accepted", self._people)
        return self._finish(watch, campaigns, "accepted")

    def _launch(self, campaigns: list[str]) -> Stopwatch:
        watch = Stopwatch(self._meta)
        for campaign in campaigns:
            self.shop.post(f"{campaign}launch/")
        self.first_message_seconds.append(until(lambda: self._meta.first_at(FIRST)) - watch.began)
        return watch

    def _reach(self, what: str, count: int) -> None:
        until(lambda: self._meta.count(what) >= count, every=0.25)

    def _finish(self, watch: Stopwatch, campaigns: list[str], status: str, others: int = 0) -> Result:
        def counted() -> Counter[str]:
            return sum((Counter(self.shop.get(campaign)["counts"]) for campaign in campaigns), Counter())

        until(lambda: counted()[status] == self._people, every=0.25, patience=600)
        result = watch.stop(self._people)
        self._meta.check(self._people + others)
        return result

    def _outsiders(self, probe: int) -> range:
        """People who are not in the campaign: a small list, one who says STOP, and one who gets a single message."""
        first = self._people + probe * (SMALL_LIST + 2)
        return range(first, first + SMALL_LIST + 2)

    def _try_other_work(self, probe: int) -> None:
        leaver, customer = map(phone, self._outsiders(probe)[SMALL_LIST:])
        began = time.time()
        self._say_stop(leaver)
        until(lambda: self.shop.get("contacts/", phone=leaver)["results"][0]["marketing"] == "opted_out")
        self.waits.stop.append(time.time() - began)

        began = time.time()
        message = {"template": TEMPLATE["name"], "language": "en", "variables": {"1": "there", "2": "tea"}}
        self.shop.post("messages/", channel=self.shop.channels[FIRST]["id"], to=customer, **message)
        self.waits.single_message.append(until(lambda: self._meta.arrival(customer)) - began)

        campaign = self._neighbour.draft(NEIGHBOURS, [f"List {probe}"])
        began = time.time()
        self._neighbour.post(f"{campaign}launch/")
        people = [phone(serial) for serial in self._outsiders(probe)[:SMALL_LIST]]
        arrivals = [until(lambda person=person: self._meta.arrival(person)) for person in people]
        self.waits.small_workspace.append(min(arrivals) - began)

    def _say_stop(self, person: str) -> None:
        message = {"from": person[1:], "id": f"wamid.stop{person}", "timestamp": str(int(time.time())), "type": "text"}
        body, signature = signed_webhook(FIRST, {"messages": [message | {"text": {"body": "STOP"}}]})
        headers = {"Content-Type": "application/json", "X-Hub-Signature-256": signature}
        if not httpx.post(self._webhook_url, content=body, headers=headers, trust_env=False, timeout=60).is_success:
            raise WrongOutcome("The STOP was not acknowledged.")
