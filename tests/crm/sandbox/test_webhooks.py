import hashlib
import hmac
import json

import pytest

from crm.sandbox.courier import is_loopback
from tests.crm.sandbox.harness import MIRA, NOW, PATIENCE, changes_in, code_of, items_in, running_cloud


def signature(secret, body):
    return "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()


def subscribe(cloud, address=None, verify_token="secret"):
    override = {"override_callback_uri": address, "verify_token": verify_token} if address else None
    return cloud.call("POST", f"{cloud.number.waba_id}/subscribed_apps", json=override)


def test_an_override_needs_a_subscription_and_a_handshake(pushing, endpoint):
    assert code_of(subscribe(pushing, endpoint.url)) == 100
    subscribe(pushing)
    assert code_of(subscribe(pushing, endpoint.url, "wrong")) == 2200
    assert code_of(subscribe(pushing, endpoint.url + "/" + "x" * 200)) == 100
    assert pushing.number.webhook_url is None

    assert subscribe(pushing, endpoint.url).json() == {"success": True}
    [app] = pushing.call("GET", f"{pushing.number.waba_id}/subscribed_apps").json()["data"]
    assert (app["whatsapp_business_api_data"]["id"], app["override_callback_uri"]) == (
        pushing.number.app_id,
        endpoint.url,
    )
    assert [query["hub.mode"] for query in endpoint.handshakes] == ["subscribe", "subscribe"]


def test_a_webhook_is_signed_and_repeated_until_answered_with_200(pushing, endpoint):
    endpoint.answers = [500, 307]
    pushing.number.webhook_url = endpoint.url + "/hook"
    pushing.number.receive_text(MIRA, "Olá")

    [(path, body, header)] = {endpoint.posts.get(timeout=PATIENCE) for _ in range(3)}

    assert (path, header) == ("/hook", signature(pushing.number.app_secret, body))
    assert rb"Ol\u00e1" in body


def test_a_webhook_that_was_not_taken_counts_as_pending(pushing, endpoint):
    endpoint.answers = [500] * 100
    pushing.number.webhook_url = endpoint.url
    pushing.number.receive_text(MIRA, "Hi")
    endpoint.posts.get(timeout=PATIENCE)
    assert pushing.server.pending_webhooks == 1


def test_statuses_can_arrive_before_the_send_is_answered(pushing, endpoint):
    pushing.number.webhook_url = endpoint.url
    pushing.number.webhooks_before_response = True

    wamid = pushing.send().json()["messages"][0]["id"]

    assert wamid.encode() in endpoint.posts.get_nowait()[1]


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("http://127.0.0.1:8000/hook", True),
        ("https://localhost/hook", True),
        ("http://[::1]:8000/", True),
        ("https://shop.example/hook", False),
        ("http://127.0.0.1.shop.example/", False),
        ("http://127.0.0.1@shop.example/", False),
        ("http://192.0.2.1/", False),
        ("ftp://127.0.0.1/", False),
        ("http://[", False),
    ],
)
def test_only_this_machine_counts_as_loopback(address, allowed):
    assert is_loopback(address) is allowed


def test_an_address_that_is_not_loopback_is_never_called(pushing, endpoint, monkeypatch):
    monkeypatch.setattr("crm.sandbox.courier.is_loopback", lambda address: False)
    pushing.number.webhook_url = endpoint.url
    pushing.number.webhooks_before_response = True

    assert code_of(subscribe(pushing, endpoint.url)) == 2200
    assert pushing.send().status_code == 200
    assert (endpoint.handshakes, endpoint.posts.qsize()) == ([], 0)


def test_a_sandbox_that_does_not_push_makes_no_handshake(cloud, endpoint):
    subscribe(cloud)
    subscribe(cloud, endpoint.url)
    assert (cloud.number.webhook_url, endpoint.handshakes) == (endpoint.url, [])


def test_the_number_beats_the_account_which_beats_the_app_but_not_for_account_events(cloud):
    number = cloud.number

    def addresses():
        number.receive_text(MIRA, "Hi")
        [message] = cloud.sandbox.take_webhooks()
        number.set_messaging_limit("TIER_2K")
        [event] = cloud.sandbox.take_webhooks()
        return message.url, event.url

    assert addresses() == (None, None)
    subscribe(cloud)
    subscribe(cloud, "https://account.example")
    assert addresses() == ("https://account.example", "https://account.example")
    number.app.webhook_url = "https://app.example"
    assert addresses() == ("https://account.example", "https://app.example")
    subscribe(cloud)
    assert addresses() == ("https://app.example", "https://app.example")
    subscribe(cloud, "https://account.example")
    override = {"override_callback_uri": "https://number.example", "verify_token": "secret"}
    cloud.call("POST", number.phone_number_id, json={"webhook_configuration": override})
    assert addresses() == ("https://number.example", "https://app.example")
    cloud.call("DELETE", f"{number.waba_id}/subscribed_apps")
    assert addresses() == (None, None)


def test_updates_are_batched_per_app_and_each_is_signed_by_its_own(cloud):
    same_app, other_app = cloud.sandbox.add_number(app_secret=cloud.number.app_secret), cloud.sandbox.add_number()
    for number in (cloud.number, same_app, other_app):
        cloud.send(number=number)

    shared, alone = cloud.sandbox.take_webhooks()

    assert [entry["id"] for entry in json.loads(shared.body)["entry"]] == [cloud.number.waba_id, same_app.waba_id]
    assert [len(change["value"]["statuses"]) for change in changes_in([shared])] == [2, 2]
    assert shared.signature == signature(same_app.app_secret, shared.body)
    assert alone.signature == signature(other_app.app_secret, alone.body)


def test_a_failed_status_has_metas_words_and_no_contacts(cloud):
    cloud.sandbox.recipient(MIRA).behaviour = "capped"
    cloud.send()

    [change] = changes_in(cloud.sandbox.take_webhooks())
    [error] = change["value"]["statuses"][0]["errors"]

    assert "contacts" not in change["value"]
    assert error.keys() == {"code", "title", "message", "error_data", "href"}
    assert "healthy ecosystem" in error["title"]


def test_account_events_have_a_time_and_no_metadata(cloud):
    cloud.number.set_template_status("weekly_offer", "PAUSED")
    cloud.number.recategorise("order_update", "MARKETING")
    cloud.number.set_messaging_limit("TIER_2K")

    [webhook] = cloud.sandbox.take_webhooks()
    events = {change["field"]: change["value"] for change in changes_in([webhook])}

    assert [entry["time"] for entry in json.loads(webhook.body)["entry"]] == [NOW] * 3
    assert b"metadata" not in webhook.body
    assert events["message_template_status_update"]["other_info"]["title"] == "FIRST_PAUSE"
    assert events["template_category_update"]["previous_category"] == "UTILITY"
    assert events["business_capability_update"]["max_daily_conversations_per_business"] == 2000


def test_webhooks_can_be_repeated_and_shuffled_by_the_seed():
    def statuses(**shape):
        with running_cloud() as cloud:
            cloud.sandbox.shape_webhooks(batch_size=3, **shape)
            for n in range(6):
                cloud.send(biz_opaque_callback_data=str(n))
            webhooks = cloud.sandbox.take_webhooks()
        assert {len(items_in([webhook], "statuses")) for webhook in webhooks} == {3}
        return [(item["biz_opaque_callback_data"], item["status"]) for item in items_in(webhooks, "statuses")]

    in_order, mixed = statuses(), statuses(repeat=1, shuffle=True)
    assert mixed != in_order * 2
    assert sorted(mixed) == sorted(in_order * 2)
    assert mixed == statuses(repeat=1, shuffle=True)
