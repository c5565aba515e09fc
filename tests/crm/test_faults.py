"""What callers and monitors are told when the database or the disk fails."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from kombu import Connection

from contacts import api as contacts_api
from crm.api import idempotency
from crm.runtime.broker import Transport
from tests.shop import phone


def test_a_call_that_the_database_fails_is_told_to_come_back_and_its_key_stays_used(api, monkeypatch):
    def fail(*_):
        raise OperationalError("the server closed the connection")

    def add():
        return api.call("POST", "contacts/", {"phone": phone(1)}, **{"Idempotency-Key": "first"})

    with monkeypatch.context() as broken:
        broken.setattr(contacts_api.ContactViewSet, "_show", fail)
        answer = add()

    assert (answer.status_code, answer.json()["error"]["code"], answer["Retry-After"]) == (503, "unavailable", "5")
    assert add().json()["error"]["code"] == "interrupted"


def test_a_call_that_was_carried_out_gets_its_answer_though_the_database_then_fails(api, monkeypatch):
    def fail(*_, **__):
        raise OperationalError("the server closed the connection")

    monkeypatch.setattr(idempotency, "settle", fail)
    monkeypatch.setattr(idempotency, "WAIT_SECONDS", 0)
    answers = [api.call("POST", "contacts/", {"phone": phone(1)}, **{"Idempotency-Key": "first"}) for _ in range(2)]

    assert [answer.status_code for answer in answers] == [201, 409]


def test_the_health_check_names_a_full_disk(client, monkeypatch):
    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))

    answer = client.get("/healthz")

    assert (answer.status_code, answer.json()["waiting_for"]) == (503, ["disk"])


def test_a_task_that_a_full_disk_refuses_leaves_no_file_behind(tmp_path, monkeypatch):
    def make_it_empty(path, _):
        path.touch()
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", make_it_empty)
    with Connection(transport=Transport, transport_options={"folder": str(tmp_path)}) as broker, pytest.raises(OSError):
        broker.channel()._put("general", {"headers": {}, "body": ""})

    assert list((tmp_path / "general").iterdir()) == []
