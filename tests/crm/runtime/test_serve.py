import json
import os
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest
from cryptography.fernet import Fernet

from crm.runtime.parts import QUEUE_SLOTS
from tests.crm.runtime import probe
from tests.product import Product, free_port, still_running, wait_until

LONG_AGO = 1_000_000_000
NEW_WORKSPACE = ["--owner", "owner@example.com", "--country", "IN", "--timezone", "Asia/Kolkata", "--json"]


@pytest.fixture(scope="module")
def shared_product():
    product = Product(env=probe.ENV)
    yield product
    product.close()


@pytest.fixture
def product(shared_product):
    """Running and healthy, whatever the last test did to it."""
    if shared_product.process is None or shared_product.process.poll() is not None:
        shared_product.start()
    wait_until(shared_product.is_healthy, "health")
    yield shared_product
    print(shared_product.log())


def wake(product, task, queue, name):
    product.get(f"/webhooks/probe/{task}/{queue}/{name}").raise_for_status()


def notes(product, name, count=1):
    """Wait for `count` runs of the note task, and return the worker and the database connection of each."""
    path = product.data_dir / f"{name}.note"
    wait_until(lambda: path.exists() and path.read_text().count("\n") >= count, f"the task {name}")
    return [line.split() for line in path.read_text().splitlines()]


def test_it_runs_every_part_with_no_configuration(product):
    assert set(product.children()) == {"web", "sending", "webhooks", "general", "postgres"}
    assert product.get("/healthz").json() == {"ready": True, "waiting_for": []}
    assert product.get("/static/admin/css/base.css").status_code == 200
    (product.data_dir / "sweep.wanted").touch()
    assert notes(product, "beat")[0][0] == "general"


def test_the_data_and_the_keys_are_private(product):
    modes = [stat.S_IMODE((product.data_dir / name).stat().st_mode) for name in (".", "secret.key", "master.key")]
    assert modes == [0o700, 0o600, 0o600]
    assert product.children()["postgres"].net_connections("tcp") == []


def test_a_webhook_of_three_megabytes_arrives_whole(product):
    response = httpx.post(f"{product.url}/webhooks/probe", content=b"x" * 3_200_000, trust_env=False, timeout=60)
    assert response.json()["body_bytes"] == 3_200_000


def test_a_worker_keeps_its_database_connections_between_tasks(product):
    for count in range(1, 6):
        wake(product, "note", "webhooks", "reuse")
        runs = notes(product, "reuse", count)
    assert len({connection for _, connection in runs}) <= 2


def test_the_web_server_gives_back_the_connections_that_a_rush_needed(product):
    def connection_used(seconds):
        return product.get("/webhooks/probe/database", params={"seconds": seconds}).json()["pid"]

    with ThreadPoolExecutor(4) as clients:
        used = [psutil.Process(pid) for pid in set(clients.map(connection_used, [0.5] * 4))]
    assert len(used) > 1
    [kept] = wait_until(lambda: len(left := still_running(used)) == 1 and left, "all but one to be closed")
    assert connection_used(0) == kept.pid


def test_no_log_holds_a_token_or_a_message_whatever_fails(product):
    for how in ("thread", "cause", "row", "value"):
        address, headers = (
            f"{product.url}/webhooks/probe/fail/{how}/s3cret?t=s3cret",
            {"Authorization": "Bearer s3cret"},
        )
        with suppress(httpx.TransportError):
            httpx.post(address, content="Your biopsy is ready", headers=headers, trust_env=False, timeout=60)
    # Once in the web server, and once in a worker.
    errors = ("Nothing caught this", "\nKeyError", "UniqueViolation: table django_content_type", "InvalidTextRepr")
    wait_until(lambda: all(product.log().count(error) >= 2 for error in errors), "every failure to be logged")

    logs = product.log() + (product.data_dir / "postgres.log").read_text()

    assert "Internal Server Error: /webhooks/probe/fail/<how>/<secret>" in logs
    assert "biopsy" not in logs
    assert "s3cret" not in logs


def test_a_second_instance_on_the_same_data_is_refused(product):
    result = product.run("serve", f"--port={free_port()}")
    assert result.returncode == 1
    assert f"already running with the data in {product.data_dir.resolve()}, at {product.url}" in result.stderr
    assert product.is_healthy()


def test_another_installation_cannot_share_the_port(product, tmp_path):
    result = product.run("serve", f"--port={product.port}", env={"DATA_DIR": str(tmp_path)})
    assert result.returncode == 1
    assert f"Port {product.port} is already in use" in result.stderr


def test_create_workspace_works_beside_it_and_links_to_its_address(product):
    result = product.run("create-workspace", "Beside", *NEW_WORKSPACE)
    assert {"workspace", "api_key"} <= set(json.loads(result.stdout)), result.stderr
    assert product.url in result.stdout
    assert product.is_healthy()


def test_children_that_die_are_started_again(product):
    before = product.children()
    killed = ("web", "sending")
    doomed = [*before["web"].children(), *(before[name] for name in killed)]
    for name in killed:
        before[name].kill()
    wait_until(lambda: not still_running(doomed), "what the dead children started to end")
    wait_until(product.is_healthy, "health")
    assert {name for name, process in product.children().items() if process != before[name]} == set(killed)
    wake(product, "note", "sending", "revived")
    assert notes(product, "revived")[0][0] == "sending"


def test_it_is_not_healthy_while_a_worker_is_missing(product):
    supervisor = psutil.Process(product.process.pid)
    supervisor.suspend()
    try:
        product.children()["webhooks"].kill()
        wait_until(lambda: not product.is_healthy(), "the loss to show")
        response = product.get("/healthz")
    finally:
        supervisor.resume()
    assert (response.status_code, response.json()["waiting_for"]) == (503, ["webhooks"])


def test_a_frozen_worker_fails_every_health_check_until_it_works_again(product):
    assert product.run("health").stdout == "Working: web, beat, sending, webhooks, general\n"
    worker = product.children()["sending"]
    worker.suspend()
    try:
        wait_until(lambda: worker.status() == psutil.STATUS_STOPPED, "the worker to freeze")
        os.utime(product.data_dir / "run" / "ready-sending.lock", (LONG_AGO, LONG_AGO))
        responses = [product.get(path) for path in ("/healthz", "/healthz/workers")]
        command = product.run("health")
    finally:
        worker.resume()
    assert [(each.status_code, each.json()["waiting_for"]) for each in responses] == [(503, ["sending"])] * 2
    assert (command.returncode, command.stderr) == (1, "Not working: sending\n")
    wait_until(lambda: product.get("/healthz/workers").is_success, "its pulse")


def test_work_goes_on_after_postgresql_is_killed(product):
    wake(product, "note", "webhooks", "before-crash")
    notes(product, "before-crash")
    server = product.children()["postgres"]
    doomed = [server, *server.children()]
    server.kill()
    wait_until(lambda: not still_running(doomed) and product.is_healthy(), "a new server")
    wake(product, "note", "webhooks", "after-crash")
    assert notes(product, "after-crash")[0][0] == "webhooks"
    (product.data_dir / "beat.note").unlink(missing_ok=True)
    (product.data_dir / "sweep.wanted").touch()
    notes(product, "beat")


def test_a_full_queue_delays_no_other_and_ctrl_c_lets_its_tasks_finish(product):
    for slot in range(QUEUE_SLOTS["general"]):
        wake(product, "work_until_stopped", "general", f"slot{slot}")
        notes(product, f"slot{slot}-started")
    wake(product, "note", "webhooks", "stop-reply")
    notes(product, "stop-reply")
    everything = product.descendants()

    os.killpg(product.process.pid, signal.SIGINT)

    assert product.process.wait() == 0
    assert still_running(everything) == []
    assert len(list(product.data_dir.glob("slot*-finished.note"))) == QUEUE_SLOTS["general"]


def test_nothing_outlives_a_killed_supervisor(product):
    wake(product, "work_until_stopped", "sending", "orphan")
    notes(product, "orphan-started")
    everything = product.descendants()
    product.stop(signal.SIGKILL)
    wait_until(lambda: not still_running(everything), "the orphans to end")
    with socket.socket() as client:
        assert client.connect_ex(("127.0.0.1", product.port)) != 0


def test_it_starts_again_after_everything_is_killed_and_replays_no_old_task(product):
    product.children()["webhooks"].suspend()
    wake(product, "note", "webhooks", "stale")
    everything = product.descendants()
    product.process.send_signal(signal.SIGSTOP)
    for process in everything:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    product.stop(signal.SIGKILL)

    product.start()

    wake(product, "note", "webhooks", "fresh")
    notes(product, "fresh")
    assert not (product.data_dir / "stale.note").exists()


def test_sigterm_ends_everything_and_then_the_wrong_master_key_is_refused(product):
    everything = product.descendants()
    assert product.stop() == 0
    assert still_running(everything) == []

    result = product.run("serve", f"--port={product.port}", env={"MASTER_KEY": Fernet.generate_key().decode()})

    assert result.returncode == 1
    assert "The master key does not open this database" in result.stderr
    assert "Traceback" not in result.stderr
    assert not (product.data_dir / "postgres" / "postmaster.pid").exists()


def test_a_worker_has_a_process_only_while_there_is_work(shared_product, monkeypatch):
    product = shared_product
    if product.process:
        product.stop()
    monkeypatch.setitem(product.env, "WORKER_IDLE_SECONDS", "1")
    product.start()
    assert set(product.children()) == {"web", "postgres"}

    wake(product, "work_until_stopped", "general", "long")
    notes(product, "long-started")
    for count in (1, 2):
        wake(product, "note", "sending", "rested")
        assert notes(product, "rested", count)[-1][0] == "sending"
        wait_until(lambda: "sending" not in product.children(), "the worker to rest")
        assert product.is_healthy()

    assert set(product.children()) == {"web", "general", "postgres"}
    assert "stopped" not in product.log()
    assert product.stop() == 0
    notes(product, "long-finished")
    assert "is not running" in product.run("health").stderr


def test_a_part_that_cannot_start_at_all_ends_the_start(shared_product):
    product = shared_product
    if product.process:
        product.stop()
    result = product.run("serve", f"--port={product.port}", env={"PROBE_BREAKS_WEB": "1"})
    assert result.returncode == 1
    assert "its web process keeps stopping" in result.stderr
