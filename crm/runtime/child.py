"""The supervisor's children are forks of it, so each starts in a moment and shares the code that it has loaded."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from crm.runtime import PACKAGE_ROOT
from crm.runtime.errors import CannotStart
from crm.runtime.parts import PART_VARIABLE

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Family:
    """Every child holds `lock`, by which the next supervisor can tell when the last of them has gone."""

    def __init__(self, lock: int) -> None:
        self._lock = lock
        # Only the supervisor keeps the other end, which closes however it ends.
        self._lifeline, _ = os.pipe()

    def fork(self, name: str, run: Callable[[], object], output: Path | None) -> int:
        """Return the id of the child, which is also that of its process group. Call this with no threads running."""
        _flush()
        if output:
            output.write_bytes(b"")
        # Until the child has put the supervisor's handlers away.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            return os.fork() or self._live(name, run, output)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def _live(self, name: str, run: Callable[[], object], output: Path | None) -> NoReturn:
        code = 1
        try:
            self._leave_home(name, output)
            run()
            code = 0
        except CannotStart as error:
            print(error, file=sys.stderr)
        except SystemExit as ending:
            if isinstance(ending.code, str):
                print(ending.code, file=sys.stderr)
            else:
                code = ending.code or 0
        except BaseException:
            logger.exception("The %s process failed.", name)
        finally:
            _flush()
            # Returning would run the supervisor's own shutdown.
            os._exit(code)

    def _leave_home(self, name: str, output: Path | None) -> None:
        # Ctrl-C then reaches only the supervisor, which stops things in order.
        os.setsid()
        signal.set_wakeup_fd(-1)
        for number in (*STOP_SIGNALS, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(os.open(output, os.O_WRONLY) if output else 2, 1)
        first, second = sorted((self._lock, self._lifeline))
        for start, end in ((3, first), (first + 1, second), (second + 1, os.sysconf("SC_OPEN_MAX"))):
            os.closerange(start, end)
        os.chdir(PACKAGE_ROOT)
        os.environ[PART_VARIABLE] = name
        # The name that `top` and `ps -e` show, on Linux.
        with suppress(OSError):
            Path("/proc/self/comm").write_text(name)
        threading.Thread(target=self._end_with_supervisor, daemon=True).start()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def _end_with_supervisor(self) -> None:
        """Nothing may go on sending without it."""
        os.read(self._lifeline, 1)
        os.killpg(0, signal.SIGKILL)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
