"""The sending path under load and faults. Threads here have their own connections, as workers do."""

import os
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from campaigns import launching
from campaigns.models import Campaign
from campaigns.progress import progress_of
from crm.events.alerts import open_alerts
from crm.whatsapp.models import Channel
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace
from deliveries import sweeps
from deliveries.models import Delivery, Line
from deliveries.sending import dispatch, pacing
from deliveries.sending.claiming import claim
from deliveries.sending.lanes import open_lanes
from tests.shop import Shop, phone, status_of, text_from

committing = pytest.mark.django_db(transaction=True)


def as_a_worker(shop, work):
    try:
        with in_workspace(Workspace.objects.get(pk=shop.workspace.pk)):
            return work()
    finally:
        connection.close()


def drain_all(shop):
    channel = Channel.objects.get(pk=shop.channel.pk)
    while open_lanes(channel, timezone.now()):
        dispatch.drain(channel, seconds=2)


def counts(campaign):
    return {status: count for status, count in progress_of(campaign).totals.counts.items() if count}


def on_call(shop, number, work):
    """Run `work` as that call reaches Meta, and hold the later calls until it is done."""
    seen, turn = [], threading.Lock()

    def hook(call):
        with turn:
            seen.append(call)
            if len(seen) == number:
                as_a_worker(shop, work)

    shop.sandbox.on_call = hook


@committing
@pytest.mark.parametrize("lease", ["held", "lost"])
def test_two_workers_and_a_slow_meta_make_exactly_one_call_for_each_of_3000(shop, monkeypatch, lease):
    if lease == "lost":
        # As if each worker had stalled past its lease, unaware that the other had taken over.
        monkeypatch.setattr(pacing, "take_lease", lambda *_: "lease")
        monkeypatch.setattr(pacing, "keep_lease", lambda *_: Line())
        monkeypatch.setattr(pacing, "release_lease", lambda *_: None)
    shop.crowd(3000)
    shop.sandbox.latency = 0.2
    campaign = shop.launch()
    with ThreadPoolExecutor() as workers:
        for worker in [workers.submit(as_a_worker, shop, lambda: drain_all(shop)) for _ in range(2)]:
            worker.result()
    assert (len(shop.number.calls), len(set(shop.sent_to))) == (3000, 3000)
    assert counts(campaign) == {"total": 3000, "accepted": 3000}


@committing
def test_two_campaigns_on_two_numbers_racing_for_the_same_people_reach_each_once(shop, sandbox, client):
    shop.crowd(400)
    shops = [shop, Shop(sandbox, client)]
    for each in shops:
        each.launch()
    with ThreadPoolExecutor() as workers:
        list(workers.map(lambda each: as_a_worker(each, lambda: drain_all(each)), shops))
    assert sorted(shops[0].sent_to + shops[1].sent_to) == [phone(number) for number in range(1, 401)]


def test_when_the_worker_dies_the_rest_go_and_those_in_flight_read_unknown(shop, clock):
    shop.crowd(100)
    campaign = shop.launch()
    pacing.take_lease(shop.channel, timezone.now())
    in_flight = claim(shop.channel, 40, timezone.now())

    assert sweeps.channels_with_work(timezone.now()) == []
    clock.shift(pacing.LEASE)
    assert sweeps.channels_with_work(timezone.now()) == [shop.channel]
    shop.work()
    assert (counts(campaign)["sending"], progress_of(campaign).status) == (40, "sending")

    clock.shift(timedelta(seconds=60))
    shop.work()
    assert counts(campaign) == {"total": 100, "delivered": 60, "unknown": 40}
    assert launching.retry_failed(campaign, PRODUCT) == 0
    assert set(shop.sent_to).isdisjoint(call.body["to"] for call in in_flight)


def test_a_dropped_connection_is_never_resent_and_a_later_status_settles_it(shop, clock):
    shop.contact()
    shop.number.drop_connections()
    sent = shop.message()
    shop.send()
    sent.refresh_from_db()
    assert sent.status == "unknown"
    clock.shift(timedelta(hours=1))
    shop.work()
    assert (shop.rows()[0].status, len(shop.number.calls)) == ("delivered", 1)


def test_when_meta_cannot_be_reached_messages_stay_queued_and_go_later(shop, clock, settings):
    shop.crowd(3)
    campaign = shop.launch()
    working, settings.GRAPH_API_URL = settings.GRAPH_API_URL, os.environ["GRAPH_API_URL"]  # A port that refuses.
    shop.work()
    assert (counts(campaign), open_alerts().count()) == ({"total": 3, "queued": 3}, 1)
    settings.GRAPH_API_URL = working
    clock.shift(timedelta(minutes=1))
    shop.work()
    assert (counts(campaign), open_alerts().count()) == ({"total": 3, "delivered": 3}, 0)


def test_130429_on_calls_200_to_250_slows_down_and_finishes_without_failures(shop, clock):
    shop.crowd(1000)
    shop.number.refuse_calls(130429, 200, 250)
    campaign = shop.launch()
    shop.work()
    assert pacing.allowed_rate(shop.channel, Line.objects.get(), timezone.now()) == 500
    clock.shift(timedelta(seconds=10))
    shop.work()
    assert pacing.allowed_rate(shop.channel, Line.objects.get(), timezone.now()) == 1000
    assert counts(campaign) == {"total": 1000, "delivered": 1000}
    assert (len(shop.number.calls), max(Counter(shop.sent_to).values())) == (1051, 1)


@committing
def test_cancelling_at_10_of_500_lets_calls_in_flight_finish_and_cancels_the_rest(shop):
    Channel.objects.update(throughput="STANDARD")
    shop.channel.refresh_from_db()
    shop.crowd(500)
    campaign = shop.launch()
    on_call(shop, 10, lambda: launching.cancel(Campaign.objects.get(), PRODUCT))
    shop.work()
    sent = len(shop.number.calls)
    assert 10 <= sent <= 10 + 80
    campaign.refresh_from_db()
    assert counts(campaign) == {"total": 500, "delivered": sent, "cancelled": 500 - sent}
    assert progress_of(campaign).status == "cancelled"


@committing
def test_a_failure_that_arrives_before_the_send_is_answered_is_kept(shop):
    shop.contact()
    shop.sandbox.recipient(phone(1)).behaviour = "silent"
    sent = shop.message()
    on_call(shop, 1, lambda: shop.tell(statuses=[status_of(sent, "failed", 131049)]))
    shop.work()
    sent.refresh_from_db()
    assert (sent.status, sent.error_code, sent.wamid) == ("failed", 131049, shop.number.messages[0].wamid)


def test_a_stop_that_is_stored_but_not_yet_applied_binds_the_next_message(shop):
    shop.crowd(3)
    campaign = shop.launch()
    shop.post({"entry": [shop.entry(messages=[text_from(2, "STOP")])]})
    shop.send()
    assert sorted(call.body["to"] for call in shop.number.calls if "template" in call.body) == [phone(1), phone(3)]
    assert shop.rows(campaign)[1].verdict["code"] == "opted_out"


def test_nothing_is_claimed_while_replies_lag(shop):
    shop.crowd(1)
    shop.launch()
    replies = [text_from(500, "Hello") for _ in range(100)] + [text_from(1, "STOP")]
    shop.post({"entry": [shop.entry(messages=replies)]})
    assert claim(shop.channel, 10, timezone.now()) == []
    shop.send()
    assert [call.body["type"] for call in shop.number.calls] == ["text"]  # Only the opt-out's confirmation.


def test_single_messages_go_first_and_campaigns_take_turns(shop):
    for number in range(1, 9):
        shop.contact(number, tags=["a" if number <= 4 else "b"])
    first, second = shop.launch(audience={"tags": ["a"]}), shop.launch(audience={"tags": ["b"]})
    shop.message(99, "order_update")
    claims = [claim(shop.channel, 2, timezone.now(), turn) for turn in range(3)]
    batches = [[Delivery.objects.get(pk=call.delivery_id).batch_id for call in calls] for calls in claims]
    assert batches == [[None, first.batch_id], [second.batch_id] * 2, [first.batch_id] * 2]


def test_a_single_message_is_claimed_alone_but_a_stream_of_them_does_not_shut_a_campaign_out(shop, monkeypatch):
    shop.crowd(3)
    shop.launch()
    claims = []

    def claim_behind_a_new_single(*arguments, **options):
        if len(claims) < 4:
            shop.message(90 + len(claims), "order_update")
        calls = claim(*arguments, **options)
        claims.append([call.is_prompt for call in calls or ()])
        return calls

    monkeypatch.setattr(dispatch, "claim", claim_behind_a_new_single)
    shop.send()
    assert claims[:4] == [[True], [True, False, False, False], [True], [True]]


def test_a_number_that_one_task_holds_is_not_sent_from_by_another(shop):
    shop.contact()
    shop.message()
    pacing.take_lease(shop.channel, timezone.now())
    assert (dispatch.drain(shop.channel, seconds=1), shop.number.calls) == (False, [])


def test_news_of_a_refused_call_does_not_fail_the_one_that_followed_it(shop, clock):
    shop.contact()
    shop.sandbox.recipient(phone(1)).refuse_with = (130429, 1)
    sent = shop.message()
    late_news = status_of(sent, "failed", 130429)
    shop.send()
    clock.shift(timedelta(minutes=1))
    shop.send()
    shop.tell(statuses=[late_news])
    clock.shift(timedelta(minutes=1))
    shop.work()
    assert (shop.sent_to, Delivery.objects.get().status) == ([phone(1)], "delivered")


def test_a_refused_call_that_arrived_after_all_is_not_sent_again(shop, clock):
    shop.contact()
    shop.sandbox.recipient(phone(1)).refuse_with = (131000, 1)
    sent = shop.message()
    arrived = status_of(sent, "delivered")
    shop.send()
    shop.tell(statuses=[arrived])
    clock.shift(timedelta(minutes=1))
    shop.work()
    assert (len(shop.number.calls), Delivery.objects.get().status) == (1, "delivered")


def test_the_pacer_never_allows_more_than_the_rate_in_any_second(monkeypatch):
    now = 0.0
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: now))
    pacer, calls = pacing.Pacer(), []
    for step in range(600):
        now += 0.3 if step % 50 == 49 else 0.02
        allowed = pacer.allowance(80)
        now += 0.09  # The claim takes most of a tick.
        calls += pacer.book(allowed, 80)
    assert all(later - earlier >= 1 for earlier, later in zip(calls, calls[80:], strict=False))
    assert len(calls) > 0.9 * 80 * now
