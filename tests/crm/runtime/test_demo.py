import httpx

from crm.runtime.data_folder import default_data_dir
from tests.crm.runtime import probe
from tests.environment import CLOSED_PORT
from tests.migrated import copy_migrated_data
from tests.product import Product, still_running, wait_until


def answers(url):
    try:
        return httpx.get(url, trust_env=False)
    except httpx.TransportError:
        return None


def test_the_demo_keeps_to_its_own_data_and_supervises_its_sandbox(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "")
    elsewhere = f"127.0.0.1:{CLOSED_PORT}"
    env = probe.ENV | {
        "DATA_DIR": "",
        "DATABASE_URL": f"postgres://{elsewhere}/real",
        "CELERY_BROKER_URL": f"redis://{elsewhere}/0",
    }
    copy_migrated_data(default_data_dir("wellsent-demo"))
    with Product("demo", env=env, first_start=True) as demo:
        sandbox_url = demo.get("/webhooks/probe").json()["sandbox"]
        assert f"ready at {demo.url}/in/\n  Email:    a@example.com\n  Password: {sandbox_url}\n" in demo.log()
        assert [lock.parents[1].name for lock in tmp_path.rglob("serve.lock")] == ["wellsent-demo"]

        sandbox = demo.children()["sandbox"]
        sandbox.kill()
        wait_until(lambda: not still_running([sandbox]), "the sandbox to end")
        assert "error" in wait_until(lambda: answers(f"{sandbox_url}/1"), "a sandbox at the same address").json()
        everything = demo.descendants()
    assert still_running(everything) == []
