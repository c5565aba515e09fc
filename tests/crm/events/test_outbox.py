from datetime import timedelta

import pytest

from crm.events import outbox, subscribers
from crm.events.models import Event
from crm.workspaces.tenancy import current_workspace, in_workspace

heard = []


def listen(number):
    heard.append((current_workspace().slug, number))
    if number == "faulty" and not outbox.event_being_handled().tries:
        outbox.publish("tested", number="undone with the fault")
        raise ValueError


@pytest.fixture(autouse=True)
def listening(monkeypatch):
    monkeypatch.setitem(subscribers._subscribers, "tested", {f"{__name__}.listen": ""})
    heard.clear()


def test_a_handler_that_fails_is_undone_holds_up_nothing_and_is_tried_again_later(workspace, clock):
    for number in ("faulty", 1):
        outbox.publish("tested", number=number)
    outbox.handle_due_events()
    assert Event.objects.get().tries == 1
    clock.shift(timedelta(seconds=2))
    outbox.handle_due_events()
    assert [number for _, number in heard] == ["faulty", 1, "faulty"]
    assert not Event.objects.exists()


def test_one_workspaces_flood_lets_anothers_event_through(workspace, other_workspace, monkeypatch):
    monkeypatch.setattr(outbox, "EVENTS_PER_TURN", 1)
    for number in range(3):
        outbox.publish("tested", number=number)
    with in_workspace(other_workspace):
        outbox.publish("tested", number=0)
    outbox.handle_due_events()
    assert heard == [("shop", 0), ("rival", 0), ("shop", 1), ("shop", 2)]


def test_an_event_that_is_deleted_while_its_handler_fails_stays_deleted(workspace, monkeypatch):
    # The fault is logged after the handler is undone, and before its event is put off.
    monkeypatch.setattr(outbox.logger, "exception", lambda *_: Event.objects.all().delete())
    outbox.publish("tested", number="faulty")
    outbox.handle_due_events()
    assert heard == [("shop", "faulty")] and not Event.objects.exists()
