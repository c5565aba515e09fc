from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_celery_beat.models import IntervalSchedule, PeriodicTask

from crm.celery import app
from crm.runtime import roll_call, scheduler, worker
from crm.runtime.pulse import Pulse
from crm.sweeps import tasks_with_work
from crm.whatsapp.disconnecting import disconnect_channel
from crm.whatsapp.refreshing import refresh_due_channels
from crm.workspaces.audit import PRODUCT
from deliveries import sweeps
from deliveries.health.silence import watch_for_silence
from tests.shop import phone, text_from


@pytest.fixture(autouse=True)
def every_task():
    app.loader.import_default_modules()


def due():
    return {task.name.rpartition(".")[2] for task in tasks_with_work(timezone.now())}


def test_one_query_finds_whatever_is_due_and_nothing_once_it_is_done(shop, clock, django_assert_num_queries):
    refresh_due_channels()
    with django_assert_num_queries(1):
        assert due() == set()

    shop.contact(1)
    shop.launch(start_at=timezone.now() + timedelta(seconds=30))
    shop.work()
    assert due() == set()
    clock.shift(30)
    assert due() == {"queue_campaigns"}
    shop.work()
    assert (shop.sent_to, due()) == ([phone(1)], set())

    shop.post({"entry": [shop.entry(messages=[text_from(1, "Thanks")])]})
    assert due() == {"sweep"}
    shop.work()
    assert due() == set()

    shop.message(1, text="You are welcome")
    assert due() == {"sweep", "let_overtake"}
    clock.shift(timedelta(days=10))
    assert due() == {"sweep", "let_overtake", "settle_stragglers", "refresh_channels"}
    sweeps.settle_stragglers(timezone.now())
    refresh_due_channels()
    assert due() == set()


def test_a_disconnected_number_wakes_no_worker(shop, clock):
    clock.shift(timedelta(days=1))
    assert due() == {"refresh_channels"}
    disconnect_channel(shop.channel, PRODUCT)
    assert due() == set()


def test_silence_is_watched_from_when_it_begins_until_its_alert_is_closed(shop, clock):
    shop.message(shop.contact(1))
    shop.send()
    assert "watch_for_silence" not in due()
    clock.shift(timedelta(minutes=11))
    assert "watch_for_silence" in due()
    watch_for_silence(timezone.now())
    shop.hear()
    assert "watch_for_silence" in due()
    watch_for_silence(timezone.now())
    assert "watch_for_silence" not in due()


def test_every_chore_is_a_task_and_none_is_frequent_enough_to_keep_a_worker_awake(settings):
    for chore in settings.CELERY_BEAT_SCHEDULE.values():
        assert chore["task"] in app.tasks
        assert chore["schedule"] >= 300


def test_a_chore_keeps_its_time_across_a_restart_and_a_retired_one_is_forgotten(db, clock, monkeypatch):
    woken = []
    monkeypatch.setattr(scheduler, "wake", lambda task: woken.append(task.name))
    monkeypatch.setattr(connection, "close", lambda: None)
    often = IntervalSchedule.objects.create(every=2, period=IntervalSchedule.SECONDS)
    PeriodicTask.objects.create(name="retired", task="deliveries.tasks.sweep", interval=often)

    for wait, expected in [(0, 0), (200, 0), (200, 1), (200, 1), (200, 2)]:
        clock.shift(wait)
        scheduler.Chores(app).wake_due()
        assert woken.count("deliveries.tasks.count_days") == expected

    assert "deliveries.tasks.sweep" not in woken


def test_sending_and_webhooks_each_have_a_queue_that_no_other_work_can_fill():
    queues = {name: app.amqp.router.route({}, name)["queue"].name for name in app.tasks}
    assert {name.rpartition(".")[2]: queue for name, queue in queues.items() if queue != "general"} == {
        "send": "sending",
        "upload_files": "sending",
        "apply_webhooks": "webhooks",
        "sweep": "webhooks",
    }


def test_across_machines_a_part_is_absent_once_it_stops_answering(db, clock, client):
    roll_call.call()
    for queue in ("sending", "webhooks", "general"):
        roll_call.answer(queue)
    assert client.get("/healthz/workers").status_code == 200

    clock.shift(61)
    roll_call.call()
    roll_call.answer("general")

    response = client.get("/healthz/workers")
    assert (response.status_code, response.json()["waiting_for"]) == (503, ["sending", "webhooks"])
    assert client.get("/healthz").status_code == 200


def test_a_worker_whose_every_slot_is_stuck_gives_no_pulse(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    (tmp_path / "run").mkdir()
    monkeypatch.setattr(worker, "JAMMED_AFTER_SECONDS", 0)
    vitals, pulse = worker.Vitals("webhooks", rest_after=0), Pulse(tmp_path, "webhooks")

    monkeypatch.setattr(worker.state, "active_requests", {"one", "another"})
    vitals.look()
    assert not pulse.last_given()

    worker.state.active_requests.pop()
    vitals.look()
    assert pulse.last_given()


def test_a_resting_worker_is_well_until_a_task_has_been_kept_waiting(tmp_path, clock):
    queue = tmp_path / "run" / "queues" / "general"
    queue.mkdir(parents=True)
    pulse = Pulse(tmp_path, "general")
    assert not pulse.is_well()
    pulse.allow_rest()
    (queue / "a.task").touch()
    clock.move_to((queue / "a.task").stat().st_mtime + 5)
    assert pulse.is_well()
    clock.shift(60)
    assert not pulse.is_well()
