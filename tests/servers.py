"""Outside servers, which a test starts for itself on 127.0.0.1."""

import logging
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from functools import cache

import httpx

from tests.environment import cleanup
from tests.product import free_port, wait_until


@contextmanager
def redis_server():
    """Yields its address. It keeps nothing."""
    assert shutil.which("redis-server"), "This test needs Redis. Install it, as with `apt-get install redis-server`."
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--loglevel", "warning"]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(command, cwd=folder) as process:
        try:
            wait_until(lambda: _listens(port) or process.poll() is not None, "Redis to start")
            assert process.poll() is None
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.kill()


def new_bucket():
    """The S3_ settings of an empty bucket. With its own address and keys, boto looks for no others."""
    endpoint, name = _s3_server(), uuid.uuid4().hex
    httpx.put(f"{endpoint}/{name}", trust_env=False, timeout=60).raise_for_status()
    return {
        "S3_BUCKET": name,
        "S3_PREFIX": "wellsent",
        "S3_ENDPOINT_URL": endpoint,
        "S3_ACCESS_KEY_ID": "test-key",
        "S3_SECRET_ACCESS_KEY": "test-secret",
    }


@cache
def _s3_server():
    # Importing it takes a second, which most test processes need not spend.
    from moto.server import ThreadedMotoServer  # noqa: PLC0415

    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    cleanup.callback(server.stop)
    return f"http://127.0.0.1:{server.get_host_and_port()[1]}"


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
