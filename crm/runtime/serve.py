"""`wellsent serve` and `wellsent demo`. This process loads the product, then only forks and watches its parts."""

import json
import os
import pkgutil
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from crm.runtime.address import LOOPBACK, Address, reserved
from crm.runtime.child import STOP_SIGNALS, Family
from crm.runtime.configuration import worker_idle_seconds
from crm.runtime.data_folder import (
    broker_folder,
    default_data_dir,
    last_listen_url,
    open_data_dir,
    remember_listen_url,
    remember_parts,
)
from crm.runtime.errors import CannotStart
from crm.runtime.loading import load_product
from crm.runtime.locks import locked
from crm.runtime.parts import ALL_PARTS, PARTS_VARIABLE, QUEUE_SLOTS
from crm.runtime.postgres.cluster import embedded_cluster
from crm.runtime.pulse import Pulse, parts_not_well
from crm.runtime.queues import Bell
from crm.runtime.supervisor import Child, Database, RestingWorker, Supervised, report, stop_together

# Together they stay under the ten seconds that a container is given to stop.
WORKER_GRACE_SECONDS = 6
SERVER_GRACE_SECONDS = 1.5
TRIES_TO_START = 3


def serve(host: str, port: int, *, parts: tuple[str, ...] = ALL_PARTS, as_demo: bool = False) -> None:
    """Run the product until Ctrl-C or SIGTERM."""
    if parts != ALL_PARTS and not (os.environ.get("DATABASE_URL") and os.environ.get("CELERY_BROKER_URL")):
        raise CannotStart(
            "With --only, the parts meet in PostgreSQL and Redis. Set DATABASE_URL and CELERY_BROKER_URL."
        )
    os.environ[PARTS_VARIABLE] = " ".join(parts)
    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal is no reason to stop.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    data_dir = open_data_dir()
    with _only_instance(data_dir) as family_lock, ExitStack() as shutdown:
        product = _Product(data_dir, parts, Family(family_lock), shutdown)
        with reserved(host, port) if "web" in parts else nullcontext() as address:
            os.environ.update(DATA_DIR=str(data_dir), LISTEN_URL=address.url if address else "")
            print(f"Starting Wellsent, with its data in {data_dir}", flush=True)
            product.prepare(with_sandbox=as_demo)
            greeting = f"Wellsent is ready at {address.url}" if address else f"Wellsent is ready: {', '.join(parts)}"
            if as_demo and address:
                greeting = product.prepare_demo(address)
        remember_parts(data_dir, parts)
        if address:
            remember_listen_url(data_dir, address.url)
        product.start(address)
        product.wait_until_healthy(address)
        print(f"{greeting}\nPress Ctrl-C to stop.", flush=True)
        while True:
            product.watch(0.5)


def demo(port: int) -> None:
    os.environ["DATA_DIR"] = os.environ.get("DATA_DIR") or str(default_data_dir("wellsent-demo"))
    # These would lead the sample shop into a real installation.
    for name in ("DATABASE_URL", "CELERY_BROKER_URL", "PUBLIC_URL", "S3_BUCKET"):
        os.environ.pop(name, None)
    serve(LOOPBACK, port, as_demo=True)


def _stop(number: int, frame: FrameType | None) -> NoReturn:
    # A second Ctrl-C must not interrupt the shutdown.
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise SystemExit(0)


def _is_stopping() -> bool:
    return signal.getsignal(signal.SIGTERM) == signal.SIG_IGN


@contextmanager
def _only_instance(data_dir: Path) -> Iterator[int]:
    with ExitStack() as held:
        try:
            held.enter_context(locked(data_dir / "run" / "serve.lock", wait=False))
        except BlockingIOError:
            raise CannotStart(
                f"Wellsent is already running with the data in {data_dir}, at {last_listen_url(data_dir)}. "
                "Stop it first, or give this one another DATA_DIR."
            ) from None
        # Waits for the children of a supervisor that was killed, which are ending themselves.
        yield held.enter_context(locked(data_dir / "run" / "children.lock"))


class _Product:
    """The running parts. `shutdown` stops them, last started first."""

    def __init__(self, data_dir: Path, parts: tuple[str, ...], family: Family, shutdown: ExitStack) -> None:
        self._data_dir = data_dir
        self._parts = parts
        self._family = family
        self._shutdown = shutdown
        self._rest_after = worker_idle_seconds()
        self._bell = Bell(broker_folder(data_dir))
        self._supervised: list[Supervised] = []

    def prepare(self, *, with_sandbox: bool) -> None:
        if cluster := embedded_cluster(self._data_dir):
            self._shutdown.enter_context(cluster.in_use())
            self._supervised.append(Database(cluster))
        if with_sandbox:
            os.environ["SANDBOX_API_URL"] = self._start_sandbox()
        load_product()
        self._run_to_end(Child(self._family, "prepare", _call("crm.runtime.prepare:prepare_to_serve")))

    def prepare_demo(self, address: Address) -> str:
        """Fill the sample shop, and return how to sign in."""
        print("Preparing the sample shop", flush=True)
        output = self._data_dir / "run" / "demo.out"
        self._run_to_end(Child(self._family, "manage", _command("manage", "prepare_demo"), output=output))
        sign_in = _last_json_line(output)
        return (
            f"\nThe demo is ready at {address.url}{sign_in['path']}\n"
            f"  Email:    {sign_in['email']}\n"
            f"  Password: {sign_in['password']}\n"
        )

    def start(self, address: Address | None) -> None:
        has_beat = "beat" in self._parts
        beat_pulse = Pulse(self._data_dir, "beat") if has_beat else None
        if address:
            web = Child(self._family, "web", partial(_run_web, address, with_beat=has_beat), pulse=beat_pulse)
            self._supervise([web], SERVER_GRACE_SECONDS)
        elif has_beat:
            beat = Child(self._family, "beat", _call("crm.runtime.scheduler:run"), pulse=beat_pulse)
            self._supervise([beat], SERVER_GRACE_SECONDS)
        self._supervise([self._worker(part) for part in self._parts if part in QUEUE_SLOTS], WORKER_GRACE_SECONDS)
        self._shutdown.callback(report, "Stopping.")

    def wait_until_healthy(self, address: Address | None) -> None:
        while parts_not_well(self._data_dir, self._parts) or (address and not address.is_healthy()):
            self.watch(0.1)
            for part in self._supervised:
                if part.deaths >= TRIES_TO_START:
                    raise CannotStart(f"Wellsent did not start: its {part.name} process keeps stopping. See above.")

    def watch(self, seconds: float) -> None:
        # Python drops an exception that is raised during a finalizer, as the signal's may have been.
        if _is_stopping():
            raise SystemExit(0)
        self._bell.wait(seconds)
        for part in self._supervised:
            part.keep_alive()

    def _start_sandbox(self) -> str:
        output = self._data_dir / "run" / "sandbox.out"
        with reserved(LOOPBACK, 0) as address:
            command = _command("sandbox", "--json", "--second-number", f"--port={address.port}")
        sandbox = Child(self._family, "sandbox", command, output=output)
        self._supervise([sandbox], SERVER_GRACE_SECONDS)
        while not output.read_text().endswith("\n"):
            if not sandbox.is_alive():
                raise CannotStart("The sandbox did not start.")
            time.sleep(0.05)
        return _last_json_line(output)["url"]

    def _worker(self, queue: str) -> Child:
        pulse, run = Pulse(self._data_dir, queue), _call("crm.runtime.worker:run", queue, self._rest_after)
        pulse.forbid_rest()
        kind = RestingWorker if self._rest_after else Child
        # Celery logs to standard error; the rest is its banners.
        return kind(self._family, queue, run, output=Path(os.devnull), pulse=pulse)

    def _supervise(self, children: list[Child], grace_seconds: float) -> None:
        self._shutdown.callback(stop_together, children, grace_seconds)
        for child in children:
            child.begin()
        self._supervised += children

    def _run_to_end(self, step: Child) -> None:
        self._shutdown.callback(step.kill)
        step.start()
        while step.is_alive():
            self.watch(0.05)
        if step.exit_code:
            raise CannotStart("Wellsent did not start.")


def _call(function: str, *arguments: object) -> Callable[[], object]:
    """By name, as the parts cannot be imported before Django is loaded."""
    return lambda: pkgutil.resolve_name(function)(*arguments)


def _command(*arguments: str) -> Callable[[], object]:
    return _call("crm.cli:main", list(arguments))


def _run_web(address: Address, *, with_beat: bool) -> None:
    if with_beat:
        pkgutil.resolve_name("crm.runtime.scheduler:start_beside")()
    pkgutil.resolve_name("crm.runtime.web:run")(address)


def _last_json_line(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text().splitlines()[-1])
