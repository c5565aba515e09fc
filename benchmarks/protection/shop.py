"""A shop in the real product, with a number at the sandbox. It does only what a person can do on the pages."""

import io
import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import time_machine
from django.db import connection
from django.test.utils import override_settings

from campaigns import drafts, launching
from campaigns.models import Campaign
from contacts.importing.imports import ListDetails, import_now
from contacts.orders.recording import record_order
from crm.sandbox import Kind, Sandbox, SandboxServer
from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.models import Template
from crm.workspaces.audit import Actor
from crm.workspaces.creating import create_workspace, find_or_create_user
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace
from deliveries import singles

_OWNER, _ZONE = "owner@sample.example", "Asia/Kolkata"
FIRST_MONDAY = datetime(2027, 3, 1, 10, tzinfo=ZoneInfo(_ZONE))
# Every sending rule that a workspace can turn off.
PROTECTIONS_OFF = {
    "trial_waves": None,
    "warm_up": None,
    "frequency_cap_messages": None,
    "frequency_cap_days": None,
    "quiet_hours_start": None,
    "quiet_hours_end": None,
    "limit_reserve_percent": 0,
    "spam_hold": False,
}
_NAME = {"field": "first_name", "fallback": "there"}
_VARIABLES = {
    "weekly_offer": {"1": _NAME},
    "new_arrivals": {"first_name": _NAME},
    "festive_sale": {"first_name": _NAME, "discount": "20%", "button.0": "festive"},
}


class Shop:
    def __init__(self, sandbox: Sandbox, owner: Actor, messaging_limit: str) -> None:
        self.sandbox, self.owner, self.workspace = sandbox, owner, current_workspace()
        self.random = random.Random(sandbox.seed)
        self.number = sandbox.add_number(verified_name="Marigold & Co")
        self.number.messaging_limit = messaging_limit
        self.channel = connect_channel(owner, **self.number.credentials(), set_webhook=False)
        self._people = 0

    def meet(self, count: int, kind: Kind | None = None) -> list[str]:
        """New people's numbers. Only the sandbox is told what kind they are."""
        phones = [_phone(self._people + index) for index in range(count)]
        self._people += count
        for phone in phones:
            self.sandbox.recipient(phone).kind = kind
        return phones

    def import_list(self, name: str, phones: list[str]) -> None:
        """Everyone is marked as opted in, whether or not that is true."""
        rows = [f"Sample {phone[-5:]},{phone}" for phone in self.random.sample(phones, len(phones))]
        file = io.BytesIO("\n".join(["Name,Phone", *rows]).encode())
        import_now(file, "people.csv", ListDetails(name, "IN", "Ticked the box at checkout"), self.owner)
        refresh_statistics()

    def draft(self, name: str, template: str = "weekly_offer") -> Campaign:
        """For everyone."""
        details = {"template": Template.objects.get(name=template), "variables": _VARIABLES[template]}
        return drafts.create_draft(self.owner, name=name, channel=self.channel, audience={}, **details)

    def launch(self, name: str, template: str = "weekly_offer") -> Campaign:
        campaign = self.draft(name, template)
        launching.launch(campaign, self.owner)
        return campaign

    def send_order_update(self, phone: str) -> None:
        template = Template.objects.get(name="order_update")
        singles.send_message(self.channel, phone, template=template, variables={"1": _NAME, "2": "#1042"})

    def messaged(self) -> set[str | None]:
        """By the sandbox's record, not the product's."""
        return {call.to for call in self.number.calls}


@contextmanager
def open_shop(sandbox: Sandbox, rules: Mapping[str, object], messaging_limit: str = "TIER_UNLIMITED") -> Iterator[Shop]:
    """On the default settings, but for `rules`."""
    workspace = _workspace()
    for name, value in rules.items():
        setattr(workspace, name, value)
    workspace.save(update_fields=list(rules))
    with (
        SandboxServer(sandbox, push_webhooks=False) as server,
        override_settings(GRAPH_API_URL=server.url),
        in_workspace(workspace),
    ):
        yield Shop(sandbox, Actor.of(find_or_create_user(_OWNER)), messaging_limit)


def record_past_orders(buyers: int) -> None:
    """One order in the last half year for each of the first people whom the shop will meet."""
    with time_machine.travel(FIRST_MONDAY.timestamp(), tick=False), in_workspace(_workspace()):
        for buyer in range(buyers):
            order = {"placed_at": FIRST_MONDAY - timedelta(days=1 + buyer % 180), "total": Decimal(1200)}
            record_order(f"past-{buyer}", phone=_phone(buyer), currency="INR", **order)


def _workspace() -> Workspace:
    return Workspace.objects.first() or create_workspace("Simulated shop", find_or_create_user(_OWNER), "IN", _ZONE)


def _phone(person: int) -> str:
    return f"+9198{person:08}"


def refresh_statistics() -> None:
    """PostgreSQL does this by itself once a minute, but by the real clock."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE contacts_contact, contacts_sourcemember, contacts_standing, contacts_alias")
        cursor.execute("ANALYZE deliveries_delivery, deliveries_webhookitem")
