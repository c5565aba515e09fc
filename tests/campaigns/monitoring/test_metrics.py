import re

import pytest

from tests.shop import text_from

TOKEN = "a-token-for-prometheus"


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = TOKEN

    def figures():
        response = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        samples = [line for line in response.text.splitlines() if not line.startswith("#")]
        # So no name, number or text can be among them.
        assert all(re.fullmatch(r'wellsent_\w+(\{\w+="([a-zA-Z_]+|\d{1,7})"\})? [\d.]+', line) for line in samples)
        return {name.removeprefix("wellsent_"): float(value) for name, value in map(str.split, samples)}

    return figures


def test_metrics_are_off_without_a_token_and_closed_to_any_other(client, settings, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    for wrong in ("", "Bearer ", f"Bearer {TOKEN}x", "Bearer é"):
        assert client.get(f"/metrics?token={TOKEN}", headers={"Authorization": wrong}).status_code == 401


def test_a_monitor_may_call_the_machine_by_any_name(client, settings, db):
    settings.METRICS_TOKEN, settings.ALLOWED_HOSTS = TOKEN, ["crm.example.com"]
    headers = {"Host": "web-2:8000", "Authorization": f"Bearer {TOKEN}"}
    assert [client.get(path, headers=headers).status_code for path in ("/healthz", "/metrics", "/")] == [200, 200, 400]


def test_the_figures_follow_messages_and_what_waits_to_be_applied(shop, scrape, clock):
    first, _, _ = [shop.message(shop.contact(number)) for number in (1, 2, 3)]
    assert scrape()['messages{status="queued"}'] == 3

    shop.send()
    first.refresh_from_db()
    shop.report(first, "failed", 131026)
    shop.post({"entry": [shop.entry(messages=[text_from(2, "STOP")])]})
    clock.shift(90)

    figures = scrape()
    assert figures['messages{status="queued"}'] == 0
    assert (figures['recent_messages{status="accepted"}'], figures['recent_failures{code="131026"}']) == (2, 1)
    assert (figures['backlog{work="replies"}'], figures['backlog_seconds{work="replies"}']) == (1, 90)
    assert (figures['numbers{sending="open"}'], figures['part_up{part="sending"}']) == (1, 0)

    shop.apply()
    clock.shift(300)
    figures = scrape()
    assert (figures['recent_messages{status="accepted"}'], figures['backlog{work="replies"}']) == (0, 0)
