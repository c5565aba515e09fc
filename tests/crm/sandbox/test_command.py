import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

import crm
from crm.sandbox import Sandbox
from tests.crm.sandbox.harness import PATIENCE


@contextmanager
def command(port, as_json):
    # Django is made unimportable, as the sandbox must run without it.
    script = f"import sys; sys.modules['django'] = None; from crm.sandbox.command import run; run({port}, {as_json})"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(crm.__file__).parents[1], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_prints_a_ready_number_on_one_line_and_stops_cleanly(stop):
    with command(0, as_json=True) as process:
        ready = json.loads(process.stdout.readline())
        headers = {"Authorization": f"Bearer {ready['access_token']}"}
        number = httpx.get(f"{ready.pop('url')}/{ready['phone_number_id']}", headers=headers, trust_env=False).json()
        process.send_signal(stop)

        assert (process.communicate(timeout=PATIENCE), process.returncode) == (("", ""), 0)
    assert number["verified_name"] == "Marigold & Co"
    assert ready == Sandbox().add_number().credentials()


def test_without_json_it_says_how_to_use_the_number():
    with command(0, as_json=False) as process:
        lines = [process.stdout.readline() for _ in range(10)]
    assert Sandbox().add_number().access_token in "".join(lines)
    assert "GRAPH_API_URL=http://127.0.0.1:" in lines[-1]


def test_a_taken_port_is_refused_in_one_line(cloud):
    with command(cloud.server.port, as_json=True) as process:
        output, error = process.communicate(timeout=PATIENCE)

    assert (output, process.returncode) == ("", 1)
    assert (
        error
        == f"The sandbox cannot listen on port {cloud.server.port}: address already in use. Choose another port.\n"
    )
