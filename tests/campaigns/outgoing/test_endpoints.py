import re
import threading
from ipaddress import ip_network
from pathlib import Path

import pytest
from standardwebhooks import Webhook

from campaigns.outgoing import endpoints
from campaigns.outgoing.calling import call_due
from campaigns.outgoing.models import Call, Endpoint
from crm.workspaces.models import AuditEntry

PAGES = "/w/shop/settings/webhooks/"


def test_an_admin_adds_an_endpoint_tests_it_and_replays_a_failure(signed_in, receiver, settings):
    browser, entered = signed_in("admin"), {"url": f"{receiver.url}?token=hush", "name": "<b>ERP</b>"}
    assert "No webhooks yet" in browser.get(PAGES).text
    assert "private or local network" in browser.post(f"{PAGES}new/", entered).text
    settings.WEBHOOK_ALLOWED_NETWORKS = [ip_network("127.0.0.1")]
    page = browser.post(f"{PAGES}new/", entered | {"events": ["delivery.read"]}, follow=True).text
    receiver.secret = re.search(r'value="(whsec_[^"]+)"', page)[1]
    endpoint = Endpoint.objects.get()
    assert receiver.secret.removeprefix("whsec_") not in endpoint.encrypted_secret

    receiver.answer = lambda event: (500, {}, b"<script>broken</script>")
    call_page = browser.post(f"{endpoint.link}test/").url
    assert "Calling it now" in browser.get(call_page).text
    receiver.hear()
    assert "&lt;script&gt;broken" in browser.get(call_page).text
    assert "It answered 500" in browser.get(f"{endpoint.link}?state=failed").text
    receiver.answer = lambda event: 200
    browser.post(f"{call_page}replay/")
    receiver.hear()
    assert "The endpoint took it" in browser.get(call_page).text
    assert "No such calls" in browser.get(f"{endpoint.link}?state=failed").text

    assert "It is off" in browser.post(f"{endpoint.link}edit/", entered, follow=True).text
    assert "&lt;b&gt;ERP" in browser.get(PAGES).text
    browser.post(f"{endpoint.link}delete/")
    assert not Call.objects.exists()
    assert AuditEntry.objects.filter(action__startswith="webhook.").count() == 4
    assert "hush" not in str(list(AuditEntry.objects.values()))


def test_after_a_rotation_both_secrets_work_for_a_day(receiver, api, settings, clock):
    hook = f"webhook-endpoints/{receiver.subscribe(api, settings).id}/"

    def verifies(secret):
        receiver.secret, receiver.rejected = secret, []
        api.ok("POST", f"{hook}test/")
        call_due()
        return not receiver.rejected

    first, second = receiver.secret, api.ok("POST", f"{hook}rotate-secret/")["secret"]
    assert (verifies(first), verifies(second)) == (True, True)
    clock.shift(endpoints.OLD_SECRET_LASTS)
    assert (verifies(first), verifies(second)) == (False, True)
    third = api.ok("POST", f"{hook}rotate-secret/", {"keep_old": False})["secret"]
    assert (verifies(second), verifies(third)) == (False, True)
    assert "whsec_" not in api.call("GET", hook).text + api.call("GET", "webhook-endpoints/").text


def test_the_api_refuses_what_it_does_not_know_and_too_many_endpoints(api, monkeypatch):
    monkeypatch.setattr(endpoints, "MAX_ENDPOINTS", 1)

    def refusal(**given):
        return api.call("POST", "webhook-endpoints/", {"url": "https://shop.test/"} | given).json()["error"]["message"]

    assert "events.0" in refusal(events=["delivery.eaten"])
    assert "takes only url, name, events, is_on" in refusal(event=["delivery.read"])
    made = api.ok("POST", "webhook-endpoints/", {"url": "https://shop.test/", "events": ["delivery.read"]})
    assert "Delete one first" in refusal()
    changed = api.ok("PATCH", f"webhook-endpoints/{made['id']}/", {"is_on": False})
    assert (changed["status"], changed["events"], changed["name"]) == ("off", ["delivery.read"], "shop.test")


@pytest.mark.usefixtures("clock")
def test_the_manuals_receiver_takes_our_calls_and_no_others(api, settings, monkeypatch, capsys):
    example = {"__name__": "example"}
    monkeypatch.setenv("WEBHOOK_SECRET", "whsec_" + "A" * 32)
    exec(re.search(r"```python\n(.*?)```", Path("docs/webhooks.md").read_text(), re.DOTALL)[1], example)
    settings.WEBHOOK_ALLOWED_NETWORKS = [ip_network("127.0.0.1")]
    with example["ThreadingHTTPServer"](("127.0.0.1", 0), example["Receiver"]) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        made = api.ok("POST", "webhook-endpoints/", {"url": f"http://127.0.0.1:{server.server_port}/"})
        call = api.ok("POST", f"webhook-endpoints/{made['id']}/test/")["id"]
        call_due()
        example["verifier"] = Webhook(made["secret"])
        for _ in range(2):
            api.ok("POST", f"webhook-calls/{call}/replay/")
            call_due()
        server.shutdown()
    assert [each["status_code"] for each in api.ok("GET", f"webhook-calls/{call}/")["attempts"]] == [204, 204, 401]
    assert capsys.readouterr().out == f"webhook.test {{'endpoint': '{made['id']}'}}\n"
