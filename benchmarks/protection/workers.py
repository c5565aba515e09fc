"""The product's workers as steps on a fast clock, which skips ahead whenever nothing is being sent."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import count

import time_machine
from django.db.models import Min
from django.utils import timezone

from benchmarks.protection.shop import FIRST_MONDAY, Shop, open_shop, refresh_statistics
from campaigns import launching
from campaigns.recovery.widening import advance_restarts
from crm.events.outbox import handle_due_events
from crm.sandbox import Model, Sandbox
from crm.sandbox.reputation import Reputation
from crm.whatsapp.message_pool import Answer, Call, MessagePool
from crm.whatsapp.refreshing import refresh_due_channels
from deliveries import days, sweeps
from deliveries.models import Delivery, Status, Trial, TrialState
from deliveries.sending.answers import record_answers
from deliveries.sending.claiming import claim
from deliveries.trials import waves
from deliveries.webhooks import intake
from deliveries.webhooks.applying import apply_due_items

SECOND, HOUR, DAY = timedelta(seconds=1), timedelta(hours=1), timedelta(days=1)
_JUDGING_SECONDS = 3  # about as often as the product's sweep
_FEWEST_CALLS_TO_ANALYSE = 500


class Workers:
    def __init__(self, shop: Shop, clock: time_machine.Traveller, pool: MessagePool) -> None:
        self.shop, self._clock, self._pool = shop, clock, pool
        self._analysed_at_calls = 0

    @property
    def reputation(self) -> Reputation:
        """Meta's side of the story, up to now. The product never sees it."""
        number = self.shop.number
        assert number.reputation is not None
        number.follow_reputation()
        return number.reputation

    def work_until(self, end: datetime) -> None:
        while timezone.now() < end:
            self._sweep()
            self._send(end)
            self._clock.shift(min(end, self._next_look(end)) - timezone.now())
        self._sweep()

    def _sweep(self) -> None:
        now = timezone.now()
        self._hear()
        handle_due_events()
        while launching.queue_due_campaigns(now) or sweeps.settle_stragglers(now):
            pass
        self._judge_lists()
        sweeps.let_overtake(now)
        refresh_due_channels()
        days.count_every_channels_days(now)
        advance_restarts(now)

    def _send(self, end: datetime) -> None:
        """A second's worth at a time, with the webhooks that fall due in between, until nothing is due."""
        channel = self.shop.channel
        for second in count(1):
            calls = claim(channel, channel.messages_per_second, timezone.now(), second)
            if calls is None:
                break
            if calls:
                record_answers(channel, self._call_meta(calls), timezone.now())
            self._clock.shift(SECOND)
            self._hear()
            if second % _JUDGING_SECONDS == 0:
                self._judge_lists()
            self._keep_statistics_fresh()
            if timezone.now() >= end:
                break
        if second > 1:
            self._judge_lists()

    def _call_meta(self, calls: list[Call]) -> list[Answer]:
        self._pool.submit(calls)
        answers: list[Answer] = []
        while self._pool.in_flight:
            time.sleep(0.005)
            answers += self._pool.answers()
        return answers

    def _hear(self) -> None:
        pass_on_webhooks(self.shop)
        while apply_due_items(timezone.now()):
            pass

    def _judge_lists(self) -> None:
        while waves.advance_trials(timezone.now()):
            pass

    def _keep_statistics_fresh(self) -> None:
        calls = len(self.shop.number.calls)
        if calls > max(_FEWEST_CALLS_TO_ANALYSE, 1.5 * self._analysed_at_calls):
            self._analysed_at_calls = calls
            refresh_statistics()

    def _next_look(self, end: datetime) -> datetime:
        now = timezone.localtime()
        queued = Delivery.objects.filter(status=Status.QUEUED)
        in_waves = Trial.objects.filter(state=TrialState.WAVES, next_wave_at__gt=now)
        if next_wave := in_waves.aggregate(at=Min("next_wave_at"))["at"]:
            return next_wave
        if queued.filter(parked=False).exists():
            return now.replace(minute=0, second=0) + HOUR
        return end


def pass_on_webhooks(shop: Shop) -> None:
    for webhook in shop.sandbox.take_webhooks():
        response = intake.receive(shop.channel.webhook_key, webhook.body, webhook.signature)
        if response.status_code != 200:
            raise RuntimeError(f"The product refused a webhook: {response.content!r}")


@contextmanager
def simulated_shop(
    seed: int, rules: Mapping[str, object], messaging_limit: str = "TIER_UNLIMITED"
) -> Iterator[tuple[Shop, Workers]]:
    """It opens at 10:00 on `FIRST_MONDAY`, with the model of Meta on."""
    with (
        time_machine.travel(FIRST_MONDAY.timestamp(), tick=False) as clock,
        open_shop(Sandbox(seed, model=Model()), rules, messaging_limit) as shop,
        MessagePool() as pool,
    ):
        yield shop, Workers(shop, clock, pool)
