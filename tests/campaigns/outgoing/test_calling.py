import itertools
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.outgoing import calling, log, posting, tasks, trying
from campaigns.outgoing.models import Call, Endpoint, Priority
from campaigns.outgoing.queueing import News, tell_subscribers
from crm.events.models import Alert
from tests.campaigns.outgoing.receiver import Receiver


def announce(count=1, kind="delivery.read", **details):
    tell_subscribers(News(kind, timezone.now(), {"n": number}, **details) for number in range(count))


def states():
    return list(Call.objects.order_by("pk").values_list("state", flat=True))


def live_through_the_retries(receiver, clock):
    receiver.hear()
    for wait in trying.WAITS:
        clock.shift(wait)
        receiver.hear()


@pytest.fixture
def hook(receiver, api, settings):
    receiver.subscribe(api, settings)
    return f"webhook-endpoints/{receiver.id}/"


def test_a_failed_call_goes_again_later_with_the_same_id(receiver, hook, api, clock):
    receiver.answer = lambda event: (500, {}, b"Out of\x00 order")
    announce()
    receiver.hear()
    clock.shift(trying.WAITS[0] - timedelta(seconds=1))
    receiver.hear()
    assert (len(receiver.events), api.ok("GET", hook)["status"]) == (1, "failing")
    receiver.answer = lambda event: 200
    clock.shift(1)
    receiver.hear()

    assert receiver.events == [receiver.events[0]] * 2
    [call] = api.ok("GET", f"{hook}calls/?state=delivered")["results"]
    assert [(each["status_code"], each["text"]) for each in call["attempts"]] == [(200, ""), (500, "Out of order")]
    assert (call["body"], api.ok("GET", hook)["status"]) == (receiver.events[0], "on")
    assert not calling.has_work_soon()


def test_a_dead_endpoint_is_spared_ends_in_one_alert_and_loses_nothing(receiver, hook, api, clock):
    receiver.answer = lambda event: 503
    announce(60)
    live_through_the_retries(receiver, clock)
    assert len(receiver.events) < 40
    assert [alert.title for alert in Alert.objects.all()] == ["Webhooks to “127.0.0.1” have stopped"]

    receiver.answer = lambda event: 200
    receiver.events.clear()
    announce()
    api.ok("POST", f"{hook}test/")
    clock.shift(timedelta(days=1))
    receiver.hear()
    assert (receiver.types, api.ok("GET", hook)["status"]) == (["webhook.test"], "stopped")
    api.ok("POST", f"{hook}resume/")
    receiver.hear()
    assert states() == ["delivered"] * 62
    assert Alert.objects.get().closed_at


def test_one_lone_call_to_a_dead_endpoint_ends_in_the_same_alert(receiver, hook, clock):
    receiver.answer = lambda event: 404
    announce()
    live_through_the_retries(receiver, clock)
    assert (len(receiver.events), states()) == (10, ["pending"])
    assert "Check the address" in Alert.objects.get().advice


def test_a_failure_from_before_a_long_silence_is_not_held_against_it(receiver, hook, api, clock):
    receiver.answer = lambda event: 503
    announce()
    receiver.hear()
    # As when the person whom it was about is erased.
    Call.objects.all().delete()
    clock.shift(timedelta(days=3))
    announce()
    receiver.hear()
    assert (api.ok("GET", hook)["status"], Endpoint.objects.get().failing_since) == ("failing", timezone.now())
    assert not Alert.objects.exists()


def test_calls_that_alone_are_refused_are_given_up_and_can_be_replayed(receiver, hook, api, clock):
    receiver.answer = lambda event: 500 if event["type"] == "delivery.failed" else 200
    announce(2, "delivery.failed")
    for wait in [*trying.WAITS, timedelta(0)]:
        announce()
        receiver.hear()
        clock.shift(wait)
    assert states() == ["failed"] * 2 + ["delivered"] * 10
    assert Alert.objects.get().title.startswith("Some webhooks did not reach")

    receiver.answer = lambda event: 200
    assert api.ok("POST", f"{hook}replay-failed/") == {"replayed": 2}
    receiver.hear()
    assert set(states()) == {"delivered"}
    api.ok("POST", f"webhook-calls/{Call.objects.earliest('pk').pk}/replay/")
    receiver.hear()
    assert receiver.events[-1] in receiver.events[:3]
    assert Alert.objects.get().closed_at


def test_a_long_run_of_refused_bodies_does_not_keep_back_those_behind_it(receiver, hook, clock):
    receiver.answer = lambda event: 500 if event["type"] == "delivery.failed" else 200
    announce(40, "delivery.failed")
    announce()
    for _ in range(3):
        receiver.hear()
        clock.shift(5)
    assert states()[-1] == "delivered"


def test_retry_after_and_gone_are_heeded(receiver, hook, api, clock):
    receiver.answer = lambda event: (429, {"Retry-After": "120"}, b"")
    announce()
    receiver.hear()
    announce()
    clock.shift(119)
    receiver.hear()
    assert len(receiver.events) == 1
    receiver.answer = lambda event: 410
    clock.shift(1)
    receiver.hear()
    assert (api.ok("GET", hook)["status"], Alert.objects.count()) == ("stopped", 1)


def test_a_hanging_endpoint_holds_a_few_calls_while_another_gets_everything(receiver, hook, api, settings):
    all_arrived, seen = threading.Event(), []

    def hang(event):
        all_arrived.wait(10)
        return 200

    def count(event):
        if len(quick.events) == 80:
            seen.append(len(receiver.events))
            all_arrived.set()
        return 200

    with Receiver() as quick:
        quick.subscribe(api, settings)
        receiver.answer, quick.answer = hang, count
        announce(80)
        receiver.hear()
    assert seen[0] == calling.FEWEST_AT_ONCE
    assert states() == ["delivered"] * 160
    assert calling.FEWEST_AT_ONCE < quick.connections <= calling.MOST_AT_ONCE


def test_a_silent_endpoint_times_out_and_an_endless_answer_is_cut_short(receiver, hook, api, monkeypatch):
    receiver.answer = lambda event: (200, {}, itertools.repeat(b"x" * 4096))
    endless = api.ok("POST", f"{hook}test/")["id"]
    receiver.hear()
    [attempt] = api.ok("GET", f"webhook-calls/{endless}/")["attempts"]
    assert (attempt["problem"], attempt["text"]) == ("", "x" * posting.MOST_BYTES_READ)

    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.05)
    over = threading.Event()
    receiver.answer = lambda event: over.wait(10) and 200
    silent = api.ok("POST", f"{hook}test/")["id"]
    receiver.hear()
    over.set()
    call = api.ok("GET", f"webhook-calls/{silent}/")
    assert (call["state"], api.ok("GET", hook)["status"]) == ("failed", "on")
    assert "did not answer" in call["attempts"][0]["problem"]


def test_single_events_go_before_bulk_and_a_crash_loses_none(receiver, hook, clock):
    announce(3, priority=Priority.BULK)
    announce(1, "consent.changed")
    [first] = trying.claim(Endpoint.objects.get(), 1, [], timezone.now())
    assert first.type == "consent.changed"
    receiver.hear()
    assert receiver.types == ["delivery.read"] * 3
    clock.shift(trying.LEASE)
    receiver.hear()
    assert states() == ["delivered"] * 4


@pytest.mark.django_db(transaction=True)
def test_the_task_gives_its_slot_back_while_the_call_is_in_flight(receiver, hook):
    returned = threading.Event()
    receiver.answer = lambda event: 200 if returned.wait(10) else 410
    announce()
    tasks.call_endpoints()
    [caller] = [thread for thread in threading.enumerate() if thread.name == "webhook-caller"]
    tasks.call_endpoints()
    returned.set()
    caller.join(20)
    assert (states(), len(receiver.events), caller.is_alive()) == (["delivered"], 1, False)


def test_the_log_keeps_delivered_calls_for_a_week_and_others_for_a_month(receiver, hook, clock):
    announce()
    receiver.hear()
    announce()
    for days, left in [(6, ["delivered", "pending"]), (2, ["pending"]), (23, [])]:
        clock.shift(timedelta(days=days))
        log.prune(timezone.now())
        assert states() == left
