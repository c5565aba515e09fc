"""Runs the real `wellsent` command, as a user would."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from crm.runtime.parts import ALL_PARTS
from tests.migrated import CHECKOUT, copy_migrated_data

PATIENCE_SECONDS = 120


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what):
    """Return the first true value of `condition()`. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return value


def still_running(processes):
    running = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                running.append(process)
    return running


class Product:
    """`with Product("demo", env={...}) as product:` runs until the block ends, in a scratch DATA_DIR on a free port.

    `program` is the command to run in place of this checkout's `wellsent`. With `first_start` the folder is empty,
    as a new user's is. `only` is what `serve --only` takes. With `resting`, idle workers end their processes, as they
    do for users; otherwise each keeps one, for a test to hold on to.
    """

    def __init__(self, command="serve", *, env=None, program=None, first_start=False, only=None, resting=False):
        self._scratch = tempfile.TemporaryDirectory(prefix="wellsent-product-")
        self._folder = Path(self._scratch.name)
        self._command = [command, f"--only={only}"] if only else [command]
        self._program = program or [sys.executable, "-m", "crm.cli"]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
        self.env |= {"DATA_DIR": str(self._folder / "data"), "PYTHONPATH": "" if program else str(CHECKOUT)}
        self.env |= {"WORKER_IDLE_SECONDS": "" if resting else "0"} | (env or {})
        self.data_dir = Path(self.env["DATA_DIR"])
        if not first_start:
            copy_migrated_data(self.data_dir)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def start(self):
        """Start, or start again with the same data, and wait until it says that it is ready."""
        with (self._folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*self._program, *self._command, f"--port={self.port}"],
                env=self.env,
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_until(lambda: "is ready" in self.log() or self.process.poll() is not None, "the product to start")
        assert self.process.poll() is None, self.log()
        return self

    def stop(self, signal_number=signal.SIGTERM):
        """Return the exit code."""
        self.process.send_signal(signal_number)
        return self.process.wait(PATIENCE_SECONDS)

    def close(self):
        """Stop and remove the data. Pytest shows the printed log if the test failed."""
        if self.process:
            self.stop()
            print(self.log())
        self._scratch.cleanup()

    def run(self, *arguments, env=None, stdin=""):
        """Run another `wellsent` command on the same data, and return its CompletedProcess."""
        return subprocess.run(
            [*self._program, *arguments],
            env=self.env | (env or {}),
            cwd=self._folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, timeout=PATIENCE_SECONDS, **options)

    def is_healthy(self):
        try:
            return self.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def log(self):
        return (self._folder / "log").read_text()

    def children(self):
        """The supervised processes by name: web, sending, webhooks, general, postgres and the demo's sandbox.

        Beat has a process of its own only where there is no web process to share.
        """
        found = {}
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if (name := child.name()) in (*ALL_PARTS, "sandbox"):
                    found[name] = child
                elif servers := child.children():
                    found["postgres"] = servers[0]
        return found

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)
