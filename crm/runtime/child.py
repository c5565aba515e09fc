"""`python -m crm.runtime.child PART ...` is how the supervisor starts each of its processes.

A process imports only what its part needs, which is why the parts are named by their dotted paths.
"""

import os
import pkgutil
import signal
import sys
import threading
import warnings
from typing import Any

from crm.runtime.errors import CannotStart
from crm.runtime.parts import QUEUE_SLOTS

WEB_THREADS = 8


def end_with_supervisor() -> None:
    """Standard input is a pipe from the supervisor, which closes however that ends. Then nothing may go on sending."""

    def watch() -> None:
        os.read(0, 1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def web_application() -> Any:
    """Granian calls this in the process that it starts to answer requests."""
    end_with_supervisor()
    return pkgutil.resolve_name("crm.wsgi:application")


def run_web(address: str, port: str) -> None:
    pkgutil.resolve_name("granian:Granian")(
        "crm.runtime.child:web_application",
        factory=True,
        interface="wsgi",
        address=address,
        port=int(port),
        # Each thread holds a database connection.
        blocking_threads=WEB_THREADS,
        websockets=False,
        log_level="error",
    ).serve()


def run_celery(*arguments: str) -> None:
    # The checks ran before the migration, and would load every view into a process that shows no page.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # The danger behind this warning is pickled tasks, which we do not accept.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    pkgutil.resolve_name("crm.celery:app").start(["--quiet", *arguments])


def run_worker(queue: str) -> None:
    run_celery(
        "worker",
        f"--queues={queue}",
        f"--hostname={queue}@%h",
        "--pool=threads",
        f"--concurrency={QUEUE_SLOTS[queue]}",
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    )


def main(part: str, *arguments: str) -> None:
    end_with_supervisor()
    if part == "web":
        run_web(*arguments)
    elif part in QUEUE_SLOTS:
        run_worker(part)
    elif part == "beat":
        run_celery("beat")
    elif part == "prepare":
        pkgutil.resolve_name("crm.runtime.prepare:prepare_to_serve")()
    else:
        pkgutil.resolve_name("crm.cli:main")([part, *arguments])


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except CannotStart as error:
        sys.exit(str(error))
