"""Running the baseline on the product's database, once the product has stopped."""

import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from benchmarks.speed.rig import Meta, Result, Stopwatch, is_listening, running, until
from benchmarks.speed.stand_in import STATUSES
from crm.runtime.prepare import load_django
from tests.product import free_port

_PROGRAM = "benchmarks.speed.task_per_message"
# One for each core. With the web server's threads they fill PostgreSQL's 100 connections.
WORKERS, WEB_THREADS = 2, 4
WARM_UP_MESSAGES = 400


def program() -> Any:
    """It has models, so it cannot be imported before Django is loaded."""
    load_django()
    return pkgutil.resolve_name(_PROGRAM)


def web_application() -> Any:
    return program().webhook


class Baseline:
    def __init__(self, meta: Meta, number: str, web_port: int) -> None:
        self._meta, self._number, self._webhook_url = meta, number, f"http://127.0.0.1:{web_port}/"
        self._program, self._runs = program(), 0
        self._program.turn_off_triggers()
        self.with_webhooks(WARM_UP_MESSAGES)

    def sending(self, messages: int) -> Result:
        self._meta.begin()
        return self._run(messages, "accepted", "accepted", messages)

    def with_webhooks(self, messages: int) -> Result:
        self._meta.begin(webhook_url=self._webhook_url)
        return self._run(messages, "read", "acknowledged", messages * len(STATUSES))

    def _run(self, messages: int, last_status: str, counter: str, last_count: int) -> Result:
        self._runs += 1
        ids = self._program.queue_rows(self._number, messages, f"baseline:{self._runs}")
        watch = Stopwatch(self._meta)
        with self._program.app.producer_or_acquire() as producer:
            for delivery_id in ids:
                self._program.send_one.apply_async((delivery_id, self._number), producer=producer)
        until(lambda: self._meta.count(counter) >= last_count, every=0.25)
        until(lambda: self._program.count(ids, last_status) == len(ids), patience=60)
        result = watch.stop(len(ids))
        self._meta.check(len(ids))
        return result


@contextmanager
def running_baseline(meta: Meta, number: str) -> Iterator[Baseline]:
    redis_port, web_port = free_port(), free_port()
    os.environ |= {"BASELINE_BROKER_URL": f"redis://127.0.0.1:{redis_port}", "CELERY_SKIP_CHECKS": "1"}
    web = ["--interface=wsgi", f"--port={web_port}", f"--workers={WORKERS}", f"--blocking-threads={WEB_THREADS}"]
    with ExitStack() as started:
        started.enter_context(running("redis-server", "--bind", "127.0.0.1", "--port", str(redis_port), "--save", ""))
        started.enter_context(
            running(sys.executable, "-m", "granian", *web, "--factory", f"{__name__}:web_application")
        )
        for _ in range(WORKERS):
            started.enter_context(running(sys.executable, "-W", "ignore", "-m", __name__))
        until(lambda: is_listening(redis_port) and is_listening(web_port), patience=120)
        yield Baseline(meta, number, web_port)


if __name__ == "__main__":
    program().work()
