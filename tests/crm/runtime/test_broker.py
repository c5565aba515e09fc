import os
from queue import Empty

import pytest
from celery import Celery


@pytest.fixture
def app(tmp_path):
    with Celery(set_as_current=False, fixups=[]) as app:
        app.conf.update(
            broker_transport="crm.runtime.broker:Transport",
            broker_transport_options={"folder": str(tmp_path)},
            task_default_queue="general",
        )
        yield app


def take_all(app, queue="general"):
    taken = []
    with app.connection_for_read() as connection, connection.SimpleQueue(queue, no_ack=True) as messages:
        while True:
            try:
                taken.append(messages.get_nowait())
            except Empty:
                return taken


def test_repeats_of_a_waiting_task_merge_and_keep_its_place(app, tmp_path):
    app.send_task("send", [1])
    os.utime(next(tmp_path.rglob("*.task")), (1, 1))
    app.send_task("send", [2])
    for _ in range(20):
        latest = app.send_task("send", [1], expires=60)

    first, second = take_all(app)

    assert (first.payload[0], second.payload[0]) == ([1], [2])
    assert first.headers["id"] == latest.id
    assert list((tmp_path / "general").iterdir()) == []


def test_tasks_that_differ_in_name_time_or_queue_stay_apart(app):
    app.send_task("send")
    app.send_task("sweep")
    app.send_task("send", countdown=30)
    app.send_task("send", queue="sending")
    assert (len(take_all(app)), len(take_all(app, "sending"))) == (3, 1)


def test_a_task_that_was_taken_can_be_queued_again(app):
    for _ in range(2):
        app.send_task("send")
        assert len(take_all(app)) == 1


def test_a_damaged_file_is_dropped_and_blocks_nothing(app, tmp_path):
    app.send_task("send")
    next(tmp_path.rglob("*.task")).write_text("")
    app.send_task("sweep")
    assert [message.headers["task"] for message in take_all(app)] == ["sweep"]
