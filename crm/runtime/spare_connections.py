"""The web server's threads share their database connections, so that there are only as many as requests at once.

Left to Django, each thread would keep one for good, and each is a PostgreSQL process. Its own pool hands them out in
turn, which keeps them all in use.
"""

import threading
import time
from typing import Any

from django.core import signals
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

KEPT_SECONDS = 5


class SpareConnections:
    def __init__(self) -> None:
        # With when each was given back, the latest last.
        self._spare: list[tuple[float, BaseDatabaseWrapper]] = []
        self._lock = threading.Lock()

    def install(self) -> None:
        # After Django's own receiver, which drops a broken or old connection and has the next use check it.
        signals.request_finished.connect(self.take_back, weak=False)
        signals.request_started.connect(self.lend, weak=False)
        threading.Thread(target=self._keep_closing, daemon=True).start()

    def lend(self, **_: Any) -> None:
        with self._lock:
            if self._spare and not connections.all(initialized_only=True):
                connections[DEFAULT_DB_ALIAS] = self._spare.pop()[1]

    def take_back(self, **_: Any) -> None:
        for connection in connections.all(initialized_only=True):
            del connections[connection.alias]
            if not connection.allow_thread_sharing:
                connection.inc_thread_sharing()
            with self._lock:
                self._spare.append((time.monotonic(), connection))

    def close_unused(self) -> None:
        """All but the latest."""
        with self._lock:
            while len(self._spare) > 1 and time.monotonic() - self._spare[0][0] >= KEPT_SECONDS:
                self._spare.pop(0)[1].close()

    def _keep_closing(self) -> None:
        while True:
            time.sleep(KEPT_SECONDS)
            self.close_unused()
