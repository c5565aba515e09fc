"""The embedded Celery broker: a folder for each queue, and a file for each waiting task.

Kombu's own filesystem transport lets a worker read a half-written file, and piles up repeats while a worker is busy
or away. Our tasks are only wake-ups, so one file stands for all the waiting tasks that are alike.
"""

import hashlib
import os
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils import json

from crm.runtime.queues import ring, waiting_tasks, written_at

# Only a worker that is awake polls.
POLL_SECONDS = 0.05


class Channel(virtual.Channel):
    def _put(self, queue: str, message: dict[str, Any], **options: Any) -> None:
        folder, headers = self._folder(queue), message["headers"]
        likeness = [headers.get("task"), headers.get("eta"), message["body"]]
        path = folder / f"{hashlib.sha256(json.dumps(likeness).encode()).hexdigest()}.task"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = folder / f"{uuid.uuid4()}.draft"
        try:
            draft.write_text(json.dumps(message))
        except OSError:
            # A full disk still makes the file, and empty ones would pile up for as long as it stays full.
            draft.unlink(missing_ok=True)
            raise
        if first_written := written_at(path):
            # The newer task brings the later expiry, and takes over the older one's place in the queue.
            os.utime(draft, ns=(first_written, first_written))
        draft.replace(path)
        ring(folder.parent)

    def _get(self, queue: str, timeout: float | None = None) -> dict[str, Any]:
        for path in sorted(self._waiting(queue), key=written_at):
            # Of two workers that read the same file, only one can remove it. A power cut can leave one empty.
            with suppress(FileNotFoundError, ValueError):
                content = path.read_bytes()
                path.unlink()
                return json.loads(content)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._waiting(queue))

    def _purge(self, queue: str) -> int:
        waiting = self._waiting(queue)
        for path in waiting:
            path.unlink(missing_ok=True)
        return len(waiting)

    def _waiting(self, queue: str) -> list[Path]:
        return waiting_tasks(self._folder(queue))

    def _folder(self, queue: str) -> Path:
        return Path(self.connection.client.transport_options["folder"]) / queue


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "filesystem"
    polling_interval = POLL_SECONDS

    def drain_events(self, connection: Any, timeout: float | None = None, **options: Any) -> None:
        # A worker acknowledges tasks only between these calls, and takes no more until it has. Left at Celery's two
        # seconds, every burst would stall for that long.
        super().drain_events(connection, timeout=POLL_SECONDS)
