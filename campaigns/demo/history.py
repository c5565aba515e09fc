"""A month in the sample shop, lived by the real product against a sandbox, on a clock that is moved by hand."""

import math
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

import time_machine
from django.db import connection
from django.test.utils import override_settings
from django.utils import timezone

from campaigns import audience, drafts, launching
from campaigns.demo.chats import welcome_visitors
from campaigns.demo.clicks import click_and_buy
from campaigns.demo.conversations import hold_conversations
from campaigns.demo.orders import fill_order_book
from campaigns.demo.people import BOUGHT, PHONE_BOOK, REGULARS, SHOPIFY, TILL, SampleList, bought_list, sample_lists
from campaigns.demo.plans import plan_a_split_test
from campaigns.demo.rules import add_rules, remind_of_carts
from campaigns.demo.shopify import connect_shopify
from campaigns.demo.template_drafts import write_template_drafts
from campaigns.models import Campaign
from contacts.importing.imports import ListDetails, import_now
from crm.sandbox import REALISTIC, Crowd, Number, Sandbox, SandboxServer
from crm.sandbox.command import add_template_with_a_link
from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.models import Channel, Template
from crm.whatsapp.syncing import sync_everything
from crm.workspaces.audit import Actor
from deliveries import days, singles
from deliveries.filling import Filling
from deliveries.models import Status
from deliveries.sending.dispatch import drain
from deliveries.trials import waves
from deliveries.webhooks import intake
from deliveries.webhooks.applying import apply_due_items

SHOP_NAME = "Marigold & Co"
_NAME = {"field": "first_name", "fallback": "there"}
_CARD_HOLDERS = {"tags": ["Outlet card"]}
_SALE: dict[str, Filling] = {"first_name": _NAME, "discount": "20%", "button.0": "festive"}
_LOOKBOOK: dict[str, Filling] = {"header.1": "https://marigold.example/lookbook.jpg", "1": _NAME}
_PRINTS: dict[str, Filling] = {"1": _NAME, "2": {"link": "https://marigold.example/prints"}}
# They block and report, which nobody but Meta can see.
_STRANGERS = Crowd(unreachable=0.01, capped=0.12, reads=0.14, opts_out=0.025, delay=20)


class _Plan(NamedTuple):
    name: str
    template: str
    audience: dict[str, list[str]]
    variables: dict[str, Filling]


_NEW_SEASON = _Plan("New in this season", "new_arrivals", {"sources": [SHOPIFY]}, {"first_name": _NAME})
_OUTLET_OFFER = _Plan("Outlet card offer", "weekly_offer", _CARD_HOLDERS, {"1": _NAME})
_WEEKEND = _Plan("Weekend offer", "weekly_offer", {"sources": [TILL]}, {"1": _NAME})
_BLOCK_PRINTS = _Plan("Block prints are back", "prints_are_back", {"sources": [SHOPIFY, TILL]}, _PRINTS)
_MISTAKE = _Plan("Lookbook for new shoppers", "lookbook", {"sources": [BOUGHT]}, _LOOKBOOK)
_FIRST_LOOK = _Plan("First look for VIPs", "festive_sale", {"tags": ["VIP"]}, _SALE)
_RESTART = _Plan("Thank you, regulars", "weekly_offer", {"sources": [REGULARS]}, {"1": _NAME})
_READY = _Plan("Festive sale", "festive_sale", {"sources": [SHOPIFY, TILL, PHONE_BOOK]}, _SALE)


def live_a_month(actor: Actor) -> None:
    now, sandbox = timezone.now(), Sandbox()
    # The same seed and order as `wellsent sandbox --second-number`, so that the demo's sandbox knows both afterwards.
    first = sandbox.add_number(verified_name=SHOP_NAME, throughput="HIGH")
    second = sandbox.add_number(verified_name="Marigold Outlet", throughput="HIGH", waba_id=first.waba_id)
    add_template_with_a_link(first)
    with (
        SandboxServer(sandbox, push_webhooks=False) as server,
        override_settings(SANDBOX_API_URL=server.url),
        time_machine.travel(now - timedelta(days=31)) as clock,
    ):
        past = _Past(sandbox, clock, now, actor)
        shop, outlet = past.connect(first), past.connect(second)
        for sample in sample_lists():
            past.import_list(sample)
        fill_order_book(timezone.now())
        refresh_statistics()

        past.send_campaign(_NEW_SEASON, shop, timedelta(days=29))
        past.send_campaign(_OUTLET_OFFER, outlet, timedelta(days=24))
        past.send_campaign(_WEEKEND, shop, timedelta(days=21, hours=2))
        past.send_campaign(_BLOCK_PRINTS, shop, timedelta(days=13, hours=22))
        click_and_buy(Campaign.objects.get(name=_BLOCK_PRINTS.name))
        clock.move_to(now - timedelta(days=3))
        remind_of_carts(shop, actor, partial(past.pass_time, shop))
        past.get_restricted(outlet, second, timedelta(days=2, hours=4))
        past.send_campaign(_FIRST_LOOK, shop, timedelta(hours=5))
        clock.move_to(now - timedelta(hours=3))
        refresh_statistics()
        welcome_visitors(shop, first, actor, partial(past.pass_time, shop))
        clock.move_to(now - timedelta(hours=2))
        past.send_order_updates(shop, {"tags": ["VIP"]}, range(4041, 4053))
        hold_conversations(shop, first, actor, partial(past.pass_time, shop))

    # The history was sent faster than the demo's numbers go.
    Channel.objects.update(throughput="STANDARD")
    plan_a_split_test(shop, actor)
    add_rules(actor)
    connect_shopify(actor)
    for plan, channel in [(_RESTART, outlet), (_READY, shop)]:
        past.draft(plan, channel)
    write_template_drafts(shop)


def refresh_statistics() -> None:
    """Autovacuum cannot see into the demo's one transaction, and without statistics its queries are slow."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


class _Past:
    def __init__(self, sandbox: Sandbox, clock: Any, now: datetime, actor: Actor) -> None:
        self.sandbox, self.clock, self.now, self.actor = sandbox, clock, now, actor

    def connect(self, number: Number) -> Channel:
        number.sends_per_second = math.inf
        credentials: dict[str, Any] = number.credentials()
        return connect_channel(self.actor, **credentials, is_sandbox=True, set_webhook=False)

    def import_list(self, sample: SampleList) -> None:
        import_now(sample.as_file(), sample.file_name, ListDetails(sample.name, "IN", sample.opt_in_source), self.actor)

    def draft(self, plan: _Plan, channel: Channel) -> Campaign:
        template = Template.objects.get(name=plan.template)
        values: dict[str, Any] = {**plan._asdict(), "channel": channel, "template": template}
        return drafts.create_draft(self.actor, **values)

    def send_campaign(self, plan: _Plan, channel: Channel, ago: timedelta) -> None:
        self.clock.move_to(self.now - ago)
        launching.launch(campaign := self.draft(plan, channel), self.actor)
        assert campaign.batch is not None
        # The default waves, and then the rest.
        for _ in range(4):
            if campaign.batch.deliveries.filter(status=Status.QUEUED).exists():
                self._send_a_wave(channel)

    def send_order_updates(self, channel: Channel, to: audience.Audience, orders: range) -> None:
        template = Template.objects.get(name="order_update")
        for order, contact in zip(orders, audience.members(to).order_by("pk"), strict=False):
            singles.send_message(channel, contact.phone, template=template, variables={"1": _NAME, "2": f"#{order}"})
        self._send_a_wave(channel)

    def get_restricted(self, channel: Channel, number: Number, ago: timedelta) -> None:
        """A bought list passes two trial waves, and Meta steps in during the third. It has relented by today."""
        self.clock.move_to(self.now - ago)
        self.import_list(bought_list())
        self.sandbox.crowd = _STRANGERS
        launching.launch(self.draft(_MISTAKE, channel), self.actor)
        self._send_a_wave(channel)
        self._send_a_wave(channel)
        self._rate(channel, number, "RED")
        number.restrict(by="response")
        self._send_a_wave(channel)
        self.sandbox.crowd = REALISTIC
        self.send_order_updates(channel, _CARD_HOLDERS, range(4021, 4027))
        number.lift_restriction()
        self.clock.move_to(self.now - timedelta(hours=6))
        self._rate(channel, number, "GREEN")

    def pass_time(self, channel: Channel, time: timedelta) -> None:
        drain(channel, seconds=60)
        self.clock.shift(time)
        for webhook in self.sandbox.take_webhooks():
            intake.receive(channel.webhook_key, webhook.body, webhook.signature)
        while apply_due_items(timezone.now()) or waves.advance_trials(timezone.now()):
            pass

    def _rate(self, channel: Channel, number: Number, quality: str) -> None:
        number.quality_rating = number.account.templates_named(_MISTAKE.template)[0].quality = quality
        sync_everything(channel, by_person=False)
        days.count_days(channel, timezone.now())

    def _send_a_wave(self, channel: Channel) -> None:
        """Send what is due, hear what came of it, and let the longest wait between trial waves go by."""
        self.pass_time(channel, timedelta(minutes=61))
        days.count_days(channel, timezone.now())
