"""Starts child processes, starts again those that die, and stops them."""

import os
import signal
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from crm.runtime import PACKAGE_ROOT
from crm.runtime.errors import CannotStart
from crm.runtime.parts import PART_VARIABLE
from crm.runtime.postgres.cluster import Cluster

FIRST_DELAY_SECONDS = 0.5
LONGEST_DELAY_SECONDS = 30
STEADY_AFTER_SECONDS = 30


def report(news: str) -> None:
    print(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {news}", file=sys.stderr, flush=True)


class BackOff:
    """Says how long to wait before a restart: twice as long each time, unless the last run was a steady one."""

    def __init__(self) -> None:
        self._delay = 0.0

    def delay_after(self, seconds_run: float) -> float:
        longer = min(max(self._delay * 2, FIRST_DELAY_SECONDS), LONGEST_DELAY_SECONDS)
        self._delay = FIRST_DELAY_SECONDS if seconds_run >= STEADY_AFTER_SECONDS else longer
        return self._delay


class Supervised(ABC):
    name: str

    def __init__(self) -> None:
        self.deaths = 0
        self._back_off = BackOff()
        self._started_at = time.monotonic()
        self._restart_at: float | None = None

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def is_alive(self) -> bool: ...

    def keep_alive(self) -> None:
        now = time.monotonic()
        if self._restart_at is None:
            if not self.is_alive():
                self.deaths += 1
                delay = self._back_off.delay_after(now - self._started_at)
                self._restart_at = now + delay
                report(f"The {self.name} process stopped. Starting it again in {delay:g} s.")
        elif now >= self._restart_at:
            self._started_at, self._restart_at = now, None
            try:
                self.start()
            except (CannotStart, OSError) as error:
                report(str(error))


class Database(Supervised):
    name = "PostgreSQL"

    def __init__(self, cluster: Cluster) -> None:
        super().__init__()
        self._cluster = cluster

    def start(self) -> None:
        self._cluster.ensure_running()

    def is_alive(self) -> bool:
        return self._cluster.has_processes()


class Child(Supervised):
    """One part, in a process group of its own: Ctrl-C reaches only the supervisor, which then stops things in order.

    The child inherits `family_lock`, by which the next supervisor can tell when the last of these has gone.
    """

    def __init__(self, name: str, *arguments: str, family_lock: int, output: Path | None = None) -> None:
        super().__init__()
        self.name = name
        self.exit_code: int | None = None
        self._arguments = arguments
        self._family_lock = family_lock
        self._output = output
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self._output.open("wb") if self._output else os.fdopen(os.dup(2), "wb") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-m", "crm.runtime.child", self.name, *self._arguments],
                cwd=PACKAGE_ROOT,
                env=os.environ | {PART_VARIABLE: self.name},
                stdin=subprocess.PIPE,
                stdout=output,
                pass_fds=[self._family_lock],
                start_new_session=True,
            )

    def is_alive(self) -> bool:
        if self._process and self._process.poll() is not None:
            self.kill()
        return self._process is not None

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def kill(self) -> None:
        """End the child and whatever it started."""
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError, PermissionError), process:
                os.killpg(process.pid, signal.SIGKILL)
            self.exit_code = process.returncode


def stop_together(children: Sequence[Child], grace_seconds: float) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + grace_seconds
    while any(child.is_alive() for child in children) and time.monotonic() < deadline:
        time.sleep(0.02)
    for child in children:
        child.kill()
