"""A workspace, as seen through the REST API: its campaign, its sequence, and what its customers do meanwhile."""

import json
import random
from typing import Any

import httpx

from benchmarks.faults.courier import Courier, Parcel
from benchmarks.faults.judge import Key
from crm.sandbox import Sandbox
from tests.product import PATIENCE_SECONDS, Product, wait_until

OFFER = "weekly_offer"
STEPS = {"hello_world": {}, "new_arrivals": {"first_name": "there"}, "order_update": {"1": "there", "2": "#7"}}
STEP_SECONDS = 2
# Meta reports nothing about these people's messages, so one whose answer is lost must stay unknown.
SILENT_SHARE = 0.25


class Shop:
    def __init__(self, product: Product, sandbox: Sandbox, courier: Courier, people: int) -> None:
        self.number = sandbox.add_number()
        self.number.messaging_limit = "TIER_100K"
        self.phones = [f"+9198000{each:05}" for each in range(people)]
        self.promised: set[Key] = {(phone, OFFER) for phone in self.phones}
        self.repliers: set[str] = set()
        self._product, self._courier = product, courier
        # No connection is kept, as the server at its other end may be killed.
        limits = httpx.Limits(max_keepalive_connections=0)
        self._client = httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS, limits=limits)
        chance = random.Random(sandbox.seed)
        self._yet_to_act = chance.sample(self.phones, people)
        for phone in chance.sample(self.phones, int(people * SILENT_SHARE)):
            sandbox.recipient(phone).behaviour = "silent"

    def open(self) -> None:
        owner = ["--owner=owner@shop.example", "--country=IN", "--timezone=Asia/Kolkata", "--json"]
        made = self._product.run("manage", "create_workspace", "Sample Shop", *owner)
        assert made.returncode == 0, made.stderr
        self._headers = {"Authorization": f"Bearer {json.loads(made.stdout)['api_key']}"}
        rules_off = dict.fromkeys(["quiet_hours", "warm_up", "trial_waves", "frequency_cap"])
        self.call("PATCH", "workspace/", json=rules_off)
        channel = self.call("POST", "channels/", json=self.number.credentials())
        self._channel, self.number.app.webhook_url = channel["id"], channel["webhook_url"]
        self.templates = {each["name"]: each["id"] for each in self.every("templates/")}

        file = ("list.csv", "\n".join(["Phone", *self.phones]).encode())
        job = self.call("POST", "imports/", files={"file": file}, data={"source": "Till", "opt_in_source": "Till"})
        steps = [
            {"wait_seconds": STEP_SECONDS if position else 0, "template": self.templates[name], "variables": variables}
            for position, (name, variables) in enumerate(STEPS.items())
        ]
        sequence = {"name": "Welcome", "channel": self._channel, "steps": steps}
        nobody_leaves = {"exit_on_reply": False, "exit_on_opt_out": False}
        self._sequence = self.call("POST", "sequences/", json=sequence | nobody_leaves)["id"]
        wait_until(lambda: self.call("GET", f"imports/{job['id']}/")["status"] == "done", "the import")

    def launch(self) -> None:
        draft = {"name": "Sale", "channel": self._channel, "template": self.templates[OFFER], "audience": {}}
        self.campaign = self.call("POST", "campaigns/", json=draft | {"variables": {"1": "there"}})["id"]
        self.call("POST", f"campaigns/{self.campaign}/launch/")

    def bustle(self) -> None:
        """Some people join the sequence, say STOP, ask a question, or are sent an order update through the API."""
        members = self._some(4)
        self._ask(f"sequences/{self._sequence}/enrol/", {"phones": members})
        self.promised |= {(phone, name) for phone in members for name in STEPS}
        for phone in [members[0], *self._some(2)]:
            self.number.receive_text(phone, "STOP")
        for phone in self._some(2):
            self.number.receive_text(phone, "Do you have this in blue?")
            self.repliers.add(phone)
        for phone in self._some(2):
            update = {"template": "order_update", "variables": STEPS["order_update"]}
            self._ask("messages/", {"channel": self._channel, "to": phone} | update, once=phone)
            self.promised.add((phone, "order_update"))

    def call(self, method: str, route: str, **options: Any) -> Any:
        url = route if route.startswith("http") else f"{self._product.url}/api/v1/{route}"
        response = self._client.request(method, url, headers=self._headers, **options)
        assert response.is_success, f"{method} {route} answered {response.status_code}: {response.text[:300]}"
        return response.json()

    def every(self, route: str, **filters: str) -> list[Any]:
        page = self.call("GET", route, params=filters | {"page_size": 500})
        rows = page["results"]
        while page["next"]:
            page = self.call("GET", page["next"])
            rows += page["results"]
        return rows

    def _some(self, count: int) -> list[str]:
        return [self._yet_to_act.pop() for _ in range(count)]

    def _ask(self, route: str, body: dict[str, Any], once: str = "") -> None:
        """As a careful integration does: again and again, until it is acknowledged."""
        headers = self._headers | {"Content-Type": "application/json"} | ({"Idempotency-Key": once} if once else {})
        self._courier.carry(Parcel(f"{self._product.url}/api/v1/{route}", json.dumps(body).encode(), headers))
