import os
import subprocess
import sys
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection
from django.db.utils import load_backend
from django.utils import timezone

from crm import wakeups
from crm.runtime import configuration, joining
from crm.runtime.errors import CannotStart
from tests.environment import CLOSED_PORT
from tests.migrated import CHECKOUT


def test_a_machine_may_not_join_with_a_secret_key_of_its_own_making(db, settings, monkeypatch, caplog):
    cache.clear()
    joining.check_secret_key()
    joining.check_secret_key()
    settings.SECRET_KEY = "generated on the second machine"

    with pytest.raises(CannotStart, match="Give every machine the same SECRET_KEY"):
        joining.check_secret_key()

    monkeypatch.setenv("SECRET_KEY", settings.SECRET_KEY)
    joining.check_secret_key()
    joining.check_secret_key()
    assert caplog.text.count("SECRET_KEY has changed") == 1


@pytest.mark.parametrize(("minutes", "warnings"), [(0, 0), (5, 1), (-5, 1)])
def test_a_wrong_clock_is_warned_of(db, caplog, minutes, warnings):
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        joining.check_clock()

    assert caplog.text.count("Run NTP") == warnings


def test_an_outside_database_is_asked_to_drop_a_machine_that_vanishes(db, monkeypatch, settings):
    monkeypatch.setenv("DATABASE_URL", "postgres://me@127.0.0.1/crm")
    engine = configuration.database(settings.DATA_DIR)["ENGINE"]
    outside = load_backend(engine).DatabaseWrapper(connection.settings_dict)

    with outside.temporary_connection() as cursor:
        cursor.execute("SELECT name FROM pg_settings WHERE source = 'session'")
        assert {("jit",), ("tcp_keepalives_idle",)} <= set(cursor.fetchall())


def test_the_certificate_of_redis_is_checked():
    # In a process of its own, as Celery takes the address from the environment, whatever the settings say.
    script = "from crm.celery import app; print(app.connection_for_write().ssl)"
    env = os.environ | {"CELERY_BROKER_URL": f"rediss://127.0.0.1:{CLOSED_PORT}/0"}
    env["DJANGO_SETTINGS_MODULE"] = "crm.settings"

    assert "'required'" in subprocess.check_output([sys.executable, "-c", script], env=env, cwd=CHECKOUT, text=True)


def test_only_the_first_request_waits_for_a_broker_that_hangs(db, monkeypatch, django_capture_on_commit_callbacks):
    now, tries = [100.0], []

    def hang(*_, **__):
        tries.append(now[0])
        now[0] += 2
        raise TimeoutError

    monkeypatch.setattr(wakeups, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(wakeups, "_resting_until", 0.0)
    for pause in (0, 1, 1, 20):
        now[0] += pause
        with django_capture_on_commit_callbacks(execute=True):
            wakeups.wake(SimpleNamespace(name="task", apply_async=hang))

    assert tries == [100, 124]


def test_a_load_balancer_may_ask_for_health_by_a_machines_own_address(client, settings):
    settings.ALLOWED_HOSTS, by_address = ["crm.example.com"], {"Host": "10.0.0.7:8000"}

    assert client.get("/healthz", headers=by_address).json()["ready"]
    assert client.get("/", headers=by_address).status_code == 400
