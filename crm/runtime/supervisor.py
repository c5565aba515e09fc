"""Starts child processes, starts again those that die, and stops them."""

import os
import signal
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from crm.runtime.child import Family
from crm.runtime.errors import CannotStart
from crm.runtime.parts import RESTING_EXIT_CODE
from crm.runtime.postgres.cluster import Cluster
from crm.runtime.pulse import Pulse

FIRST_DELAY_SECONDS = 0.5
LONGEST_DELAY_SECONDS = 30
STEADY_AFTER_SECONDS = 30
# Well after the health checks have noticed, as a task that is only slow should get to finish.
REPLACE_AFTER_SECONDS = 300
# A worker that is only cut off from Redis may be sending, and this is longer than a call to Meta can take.
STALLED_GRACE_SECONDS = 40


def report(news: str) -> None:
    # A full disk must not end the supervisor.
    with suppress(OSError):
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
            if self._has_died():
                self.deaths += 1
                delay = self._back_off.delay_after(now - self._started_at)
                self._restart_at = now + delay
                report(f"The {self.name} process stopped. Starting it again in {delay:g} s.")
        elif now >= self._restart_at:
            self._start_again()

    def _has_died(self) -> bool:
        return not self.is_alive()

    def _start_again(self) -> None:
        self._started_at, self._restart_at = time.monotonic(), None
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
    """One part, in a process group of its own. With a `pulse`, it is replaced if that stops for long."""

    def __init__(
        self,
        family: Family,
        name: str,
        run: Callable[[], object],
        *,
        output: Path | None = None,
        pulse: Pulse | None = None,
    ) -> None:
        super().__init__()
        self.name = name
        self.exit_code: int | None = None
        self._family = family
        self._run = run
        self._output = output
        self._pulse = pulse
        self._pid: int | None = None
        self._last_pulse = self._last_pulse_seen_at = 0.0
        self._kill_at: float | None = None

    def begin(self) -> None:
        self.start()

    def start(self) -> None:
        self.exit_code, self._kill_at, self._last_pulse_seen_at = None, None, time.monotonic()
        self._pid = self._family.fork(self.name, self._run, self._output)

    def is_alive(self) -> bool:
        if self._pid:
            ended, status = os.waitpid(self._pid, os.WNOHANG)
            if ended:
                self._bury(ended, status)
        return self._pid is not None

    def keep_alive(self) -> None:
        if self._pid:
            self._end_if_stalled()
        super().keep_alive()

    def ask_to_stop(self) -> None:
        if self._pid:
            os.kill(self._pid, signal.SIGTERM)

    def kill(self) -> None:
        """End the child and whatever it started."""
        if self._pid:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(self._pid, signal.SIGKILL)
                self._bury(*os.waitpid(self._pid, 0))

    def _bury(self, pid: int, status: int) -> None:
        self._pid, self.exit_code = None, os.waitstatus_to_exitcode(status)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)

    def _end_if_stalled(self) -> None:
        if self._kill_at is not None:
            if time.monotonic() >= self._kill_at:
                self.kill()
        elif self._seconds_without_pulse() > REPLACE_AFTER_SECONDS:
            report(f"The {self.name} process has stalled.")
            self.ask_to_stop()
            self._kill_at = time.monotonic() + STALLED_GRACE_SECONDS

    def _seconds_without_pulse(self) -> float:
        """By a clock that stands still while the machine sleeps."""
        if self._pulse is None:
            return 0
        if (given := self._pulse.last_given()) != self._last_pulse:
            self._last_pulse, self._last_pulse_seen_at = given, time.monotonic()
        return time.monotonic() - self._last_pulse_seen_at


class RestingWorker(Child):
    """A worker that has a process only while its queue has work, so that an idle installation is small."""

    _pulse: Pulse

    def begin(self) -> None:
        self.exit_code = RESTING_EXIT_CODE
        self._pulse.allow_rest()

    def keep_alive(self) -> None:
        super().keep_alive()
        if self.exit_code == RESTING_EXIT_CODE and self._pulse.has_work_waiting():
            self._start_again()
        elif self._restart_at is not None:
            self._pulse.forbid_rest()

    def _has_died(self) -> bool:
        return not self.is_alive() and self.exit_code != RESTING_EXIT_CODE


def stop_together(children: Sequence[Child], grace_seconds: float) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + grace_seconds
    while any(child.is_alive() for child in children) and time.monotonic() < deadline:
        time.sleep(0.02)
    for child in children:
        child.kill()
