"""A month in the sample shop, lived by the real product against a sandbox, on a clock that is moved by hand."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

import time_machine
from django.test.utils import override_settings
from django.utils import timezone

from campaigns import drafts, launching
from campaigns.demo.people import PHONE_BOOK, SHOPIFY, TILL, sample_lists
from campaigns.models import Campaign
from contacts.importing.imports import ListDetails, import_now
from contacts.models import Contact
from crm.sandbox import Sandbox, SandboxServer
from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import Actor
from deliveries import singles
from deliveries.filling import Filling
from deliveries.sending.dispatch import drain
from deliveries.webhooks import intake
from deliveries.webhooks.applying import apply_due_items

SHOP_NAME = "Marigold & Co"
_NAME = {"field": "first_name", "fallback": "there"}
_CUSTOMERS = {"sources": [SHOPIFY, TILL]}
_SALE: dict[str, Filling] = {"first_name": _NAME, "discount": "20%", "button.0": "festive"}


class _Plan(NamedTuple):
    name: str
    template: str
    audience: dict[str, list[str]]
    variables: dict[str, Filling]


# By how long ago each went out.
_SENT = {
    timedelta(days=29): _Plan("New in this season", "new_arrivals", {"sources": [SHOPIFY]}, {"first_name": _NAME}),
    timedelta(days=21, hours=2): _Plan("Weekend offer", "weekly_offer", _CUSTOMERS, {"1": _NAME}),
    timedelta(days=13, hours=22): _Plan("Block prints are back", "new_arrivals", _CUSTOMERS, {"first_name": _NAME}),
    timedelta(hours=5): _Plan("First look for VIPs", "festive_sale", {"tags": ["VIP"]}, _SALE),
}
_READY = _Plan("Festive sale", "festive_sale", {"sources": [SHOPIFY, TILL, PHONE_BOOK]}, _SALE)


def live_a_month(actor: Actor) -> None:
    now = timezone.now()
    sandbox = Sandbox()
    # The same seed and order as `wellsent sandbox`, so that the demo's own sandbox knows this number afterwards.
    number = sandbox.add_number(verified_name=SHOP_NAME, throughput="HIGH")
    number.sends_per_second = math.inf
    with (
        SandboxServer(sandbox, push_webhooks=False) as server,
        override_settings(SANDBOX_API_URL=server.url),
        time_machine.travel(now - timedelta(days=31)) as clock,
    ):
        channel = connect_channel(actor, **number.credentials(), is_sandbox=True, set_webhook=False)
        for sample in sample_lists():
            import_now(sample.as_file(), sample.file_name, ListDetails(sample.name, "IN", sample.opt_in_source), actor)

        def send_everything(at: datetime) -> None:
            drain(channel, seconds=60)
            clock.move_to(at + timedelta(minutes=10))
            for webhook in sandbox.take_webhooks():
                intake.receive(channel.webhook_key, webhook.body, webhook.signature)
            while apply_due_items(timezone.now()):
                pass

        for ago, plan in _SENT.items():
            clock.move_to(at := now - ago)
            launching.launch(_draft(plan, channel, actor), actor)
            send_everything(at)

        clock.move_to(at := now - timedelta(hours=2))
        _send_order_updates(channel)
        send_everything(at)

    # The history was sent faster than the demo's number goes.
    Channel.objects.update(throughput="STANDARD")
    _draft(_READY, channel, actor)


def _draft(plan: _Plan, channel: Channel, actor: Actor) -> Campaign:
    template = Template.objects.get(name=plan.template)
    return drafts.create_draft(actor, **plan._asdict() | {"channel": channel, "template": template})


def _send_order_updates(channel: Channel) -> None:
    template = Template.objects.get(name="order_update")
    for order, contact in enumerate(Contact.objects.filter(tags__contains=["VIP"]).order_by("pk")[:12], start=2041):
        singles.send_message(channel, contact.phone, template=template, variables={"1": _NAME, "2": f"#{order}"})
