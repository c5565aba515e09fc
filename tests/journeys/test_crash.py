import json
from collections import Counter

import httpx

from tests.product import PATIENCE_SECONDS, wait_until
from tests.shop import phone

PEOPLE, KILLED_AT, ONE_SECONDS_WORTH = 400, 100, 80


def test_a_campaign_goes_on_by_itself_after_its_worker_is_killed_and_nobody_gets_it_twice(meta, product):
    owner = ["--owner=owner@shop.example", "--country=IN", "--timezone=Asia/Kolkata", "--json"]
    made = product.run("manage", "create_workspace", "Sample Shop", *owner)
    assert made.returncode == 0, made.stderr
    headers = {"Authorization": f"Bearer {json.loads(made.stdout)['api_key']}"}
    number = meta.sandbox.add_number()

    def call(method, route, **options):
        address = f"{product.url}/api/v1/{route}"
        response = httpx.request(method, address, headers=headers, trust_env=False, timeout=PATIENCE_SECONDS, **options)
        assert response.is_success, response.text
        return response.json()

    call("PATCH", "workspace/", json={"quiet_hours": None, "warm_up": None, "trial_waves": None})
    channel = call("POST", "channels/", json=number.credentials())
    number.app.webhook_url = channel["webhook_url"]
    file = "\n".join(["Phone", *map(phone, range(PEOPLE))]).encode()
    job = call("POST", "imports/", files={"file": ("list.csv", file)}, data={"source": "Till", "opt_in_source": "Till"})
    wait_until(lambda: call("GET", f"imports/{job['id']}/")["status"] == "done", "the import")
    [template] = [each for each in call("GET", "templates/")["results"] if each["name"] == "weekly_offer"]
    draft = {"name": "Sale", "channel": channel["id"], "template": template["id"], "audience": {}}
    campaign = f"campaigns/{call('POST', 'campaigns/', json=draft | {'variables': {'1': 'there'}})['id']}/"

    worker = product.children()["sending"]
    doomed = [worker, *worker.children(recursive=True)]

    def kill_the_worker(send):
        if send.ordinal == KILLED_AT:
            for process in doomed:
                process.kill()

    meta.sandbox.latency, meta.sandbox.on_call = 0.5, kill_the_worker
    call("POST", f"{campaign}launch/")

    def settled_counts():
        counts = call("GET", campaign)["counts"]
        is_all_out = counts["total"] == PEOPLE and not counts["queued"] and number.calls
        return is_all_out and counts["delivered"] == len(number.messages) > PEOPLE - ONE_SECONDS_WORTH and counts

    wait_until(settled_counts, "the rest to be sent")
    # The last of them may have been claimed, but not yet handed to Meta.
    last = phone(PEOPLE - 1)
    wait_until(lambda: any(message.to == last for message in number.messages), "the last person's message")
    counts = wait_until(settled_counts, "every status")

    assert product.children()["sending"].pid != worker.pid
    assert set(Counter(send.to for send in number.calls).values()) == {1}
    # Those whose answer died with the worker are settled by their statuses. One that never left stays in doubt.
    assert counts["delivered"] + counts["sending"] + counts["unknown"] == PEOPLE
