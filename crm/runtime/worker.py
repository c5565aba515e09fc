"""A queue's Celery worker, which gives a pulse while it can take work and ends when it has had none for a while."""

import os
import socket
import threading
import time
import warnings
from typing import Any

from celery import signals
from celery.apps.worker import Worker
from celery.worker import state
from django.conf import settings

from crm.celery import app
from crm.runtime.parts import QUEUE_SLOTS, RESTING_EXIT_CODE
from crm.runtime.pulse import Pulse

# With every slot taken and none given back for this long, whatever waits is not about to be done.
JAMMED_AFTER_SECONDS = 120
_LOOK_SECONDS = 1


class Vitals:
    def __init__(self, queue: str, rest_after: float) -> None:
        self._pulse = Pulse(settings.DATA_DIR, queue)
        self._slots = QUEUE_SLOTS[queue]
        self._rest_after = rest_after
        self._last_task_at = time.monotonic()

    def begin(self, sender: Any, **_: Any) -> None:
        self._pulse.begin()
        threading.Thread(target=self._keep_looking, args=[sender], daemon=True).start()

    def note_task(self, **_: Any) -> None:
        self._last_task_at = time.monotonic()

    def look(self) -> None:
        quiet_for = time.monotonic() - self._last_task_at
        if len(state.active_requests) < self._slots or quiet_for < JAMMED_AFTER_SECONDS:
            self._pulse.give()
        if 0 < self._rest_after < quiet_for and not state.reserved_requests and not _threads_of_tasks():
            self._pulse.allow_rest()
            os._exit(RESTING_EXIT_CODE)

    def _keep_looking(self, consumer: Any) -> None:
        """By way of the loop that takes tasks, so the pulse proves that it turns and no task is ever half taken."""
        while True:
            time.sleep(_LOOK_SECONDS)
            consumer.call_soon(self.look)


def run(queue: str, rest_after: float) -> None:
    # The danger behind this warning is pickled tasks, which we do not accept.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    vitals = Vitals(queue, rest_after)
    signals.worker_ready.connect(vitals.begin)
    signals.task_prerun.connect(vitals.note_task)
    signals.task_postrun.connect(vitals.note_task)
    worker = Worker(
        app=app,
        hostname=f"{queue}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="threads",
        concurrency=QUEUE_SLOTS[queue],
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    try:
        worker.start()
    finally:
        for thread in _threads_of_tasks():
            thread.join()


def _threads_of_tasks() -> list[threading.Thread]:
    """Those that tasks have started and left running."""
    others = [thread for thread in threading.enumerate() if thread is not threading.main_thread()]
    return [thread for thread in others if not thread.daemon and not thread.name.startswith("ThreadPoolExecutor")]
