import httpx

from tests.crm.runtime import probe
from tests.environment import CLOSED_PORT
from tests.product import Product, still_running, wait_until


def answers(url):
    try:
        return httpx.get(url, trust_env=False)
    except httpx.TransportError:
        return None


def test_the_demo_keeps_to_its_own_data_and_supervises_its_sandbox(tmp_path):
    elsewhere = f"127.0.0.1:{CLOSED_PORT}"
    env = probe.ENV | {
        "DATA_DIR": "",
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": "",
        "DATABASE_URL": f"postgres://{elsewhere}/real",
        "CELERY_BROKER_URL": f"redis://{elsewhere}/0",
    }
    with Product("demo", env=env, first_start=True) as demo:
        sandbox_url = demo.get("/webhooks/probe").json()["sandbox"]
        assert f"ready at {demo.url}/in/\n  Email:    a@example.com\n  Password: {sandbox_url}\n" in demo.log()
        assert [key.parent.name for key in tmp_path.rglob("master.key")] == ["wellsent-demo"]

        sandbox = demo.children()["sandbox"]
        sandbox.kill()
        wait_until(lambda: not still_running([sandbox]), "the sandbox to end")
        assert "error" in wait_until(lambda: answers(f"{sandbox_url}/1"), "a sandbox at the same address").json()
        everything = demo.descendants()
    assert still_running(everything) == []
