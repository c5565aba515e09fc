"""A Redis and a disk of the run's own, which it may break."""

import errno
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import redis

from tests.product import free_port, wait_until

DISK_MEGABYTES = 256


class Unavailable(Exception):
    """This machine cannot run the scenario."""


class Redis:
    """It saves nothing, so it comes back empty."""

    def __init__(self) -> None:
        if not shutil.which("redis-server"):
            raise Unavailable("it needs redis-server on PATH")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis to start")

    def freeze(self) -> None:
        """As when the network swallows packets: connections stay open, and nothing answers."""
        self._process.send_signal(signal.SIGSTOP)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


@contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="wellsent-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_MEGABYTES}m,mode=700", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            raise Unavailable("it needs the right to mount a tmpfs, which root has on Linux")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk: Path) -> Iterator[None]:
    """Take every free byte of a `small_disk`, and each one that comes free, until the block ends."""
    assert shutil.disk_usage(disk).total <= DISK_MEGABYTES * 2**20, f"{disk} is not a small disk of our own"
    ballast, enough = disk / "ballast", threading.Event()

    def keep_full() -> None:
        while not enough.wait(0.01):
            _fill(descriptor)

    descriptor = os.open(ballast, os.O_WRONLY | os.O_CREAT)
    filler = threading.Thread(target=keep_full)
    _fill(descriptor)
    filler.start()
    try:
        yield
    finally:
        enough.set()
        filler.join()
        os.close(descriptor)
        ballast.unlink()


def _fill(descriptor: int) -> None:
    try:
        while True:
            os.write(descriptor, bytes(2**16))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
