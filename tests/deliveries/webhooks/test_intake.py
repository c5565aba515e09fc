import json

import pytest

from contacts.models import Contact
from crm.workspaces.tenancy import in_workspace
from deliveries.models import InboundMessage, WebhookItem
from deliveries.webhooks.intake import Post, receive_all
from tests.shop import Shop, phone, signature, status_of, text_from


@pytest.fixture
def rival(shop, other_workspace, sandbox, client):
    with in_workspace(other_workspace):
        return Shop(sandbox, client, app_secret="another-secret")


def stop_from(shop):
    return shop.entry(messages=[text_from(1, "STOP")])


def opted_out(shop):
    with in_workspace(shop.workspace):
        return [contact.phone for contact in Contact.objects.all() if contact.marketing == "opted_out"]


def test_the_handshake_echoes_the_challenge_as_text_for_the_right_token_only(shop, client):
    address = f"/webhooks/whatsapp/{shop.channel.webhook_key}/"
    asked = {"hub.mode": "subscribe", "hub.challenge": "<b>7</b>"}
    assert client.get(address, asked | {"hub.verify_token": "wrong é"}).status_code == 403
    answer = client.get(address, asked | {"hub.verify_token": shop.channel.verify_token})
    assert (answer.status_code, answer.content, answer["Content-Type"][:10]) == (200, b"<b>7</b>", "text/plain")


@pytest.mark.parametrize("signed", ["", "sha256=", "sha256=" + "0" * 64, "é", signature(b"{}", "guess")])
def test_a_bad_signature_changes_nothing(shop, signed):
    assert shop.post({"entry": [stop_from(shop)]}, signed).status_code == 403
    shop.apply()
    shop.channel.refresh_from_db()
    assert (WebhookItem.objects.count(), Contact.objects.count(), shop.channel.last_webhook_at) == (0, 0, None)


def test_an_unknown_address_is_refused_even_with_a_good_signature(shop):
    shop.channel.webhook_key = "unknown"
    assert shop.post({"entry": [stop_from(shop)]}).status_code == 403


@pytest.mark.parametrize("body", [b"", b"not json", b"[]", b"\xff\xfe\x00", b"[" * 100_000])
def test_a_signed_body_that_is_not_a_json_object_is_a_400(shop, body):
    assert shop.post(body).status_code == 400


def test_a_body_of_3_mb_is_taken_and_a_far_larger_one_refused(shop):
    assert shop.post({"entry": [stop_from(shop)], "padding": "x" * 3 * 2**20}).status_code == 200
    assert shop.post(b" " * 5 * 2**20).status_code == 413


@pytest.mark.parametrize("escaped", [True, False])
def test_the_signature_is_over_the_bytes_as_they_came(shop, escaped):
    body = json.dumps({"entry": [shop.entry(messages=[text_from(1, "Olá 🙏")])]}, ensure_ascii=escaped, indent=1)
    assert shop.post(body.encode()).status_code == 200
    shop.apply()
    assert InboundMessage.objects.get().text == "Olá 🙏"


def test_it_is_stored_before_it_is_answered_and_applied_afterwards(shop):
    shop.post({"entry": [stop_from(shop)]})
    assert (WebhookItem.objects.get().state, opted_out(shop)) == ("pending", [])
    shop.apply()
    shop.channel.refresh_from_db()
    assert (WebhookItem.objects.get().state, opted_out(shop)) == ("applied", [phone(1)])
    assert shop.channel.last_webhook_at


def test_metas_test_event_with_made_up_ids_shows_that_webhooks_arrive(shop):
    entry = {
        "id": "0",
        "changes": [{"field": "messages", "value": {"metadata": {"phone_number_id": "1"}, "messages": [{}]}}],
    }
    assert shop.post({"entry": [entry]}).status_code == 200
    shop.channel.refresh_from_db()
    assert shop.channel.last_webhook_at
    assert not WebhookItem.objects.exists()


def test_one_body_for_two_workspaces_reaches_only_the_one_whose_secret_signed_it(shop, rival):
    body = json.dumps({"entry": [stop_from(shop), stop_from(rival)]}).encode()
    assert shop.post(body).status_code == 200
    shop.apply()
    assert (opted_out(shop), opted_out(rival)) == ([phone(1)], [])
    assert shop.post(body, signature(body, rival.number.app_secret)).status_code == 200
    shop.apply()
    assert opted_out(rival) == [phone(1)]


def test_workspaces_that_share_an_app_each_get_their_own_events(shop, other_workspace, sandbox, client):
    shop.contact()
    with in_workspace(other_workspace):
        client_of_agency = Shop(sandbox, client, app_secret=shop.number.app_secret)
        client_of_agency.contact()
    shop.post({"entry": [shop.entry(messages=[text_from(1, "Thanks")]), stop_from(client_of_agency)]})
    shop.apply()
    assert (opted_out(shop), opted_out(client_of_agency)) == ([], [phone(1)])
    assert [message.text for message in InboundMessage.objects.all()] == ["Thanks"]


def test_another_workspaces_secret_does_not_sign_our_events(shop, rival):
    body = json.dumps({"entry": [stop_from(shop)]}).encode()
    assert shop.post(body, signature(body, rival.number.app_secret)).status_code == 403
    assert rival.post(body).status_code == 200
    assert not WebhookItem.unscoped.exists()


def test_another_workspace_cannot_report_on_our_message(shop, rival):
    shop.contact()
    sent = shop.message()
    shop.send()
    sent.refresh_from_db()
    rival.tell(statuses=[status_of(sent, "failed", 131050)])
    sent.refresh_from_db()
    assert (sent.status, opted_out(shop), opted_out(rival)) == ("accepted", [], [])


def test_posts_that_are_stored_together_are_each_judged_alone(shop, rival):
    ours, theirs = (json.dumps({"entry": [stop_from(each)]}).encode() for each in (shop, rival))
    key, secret = shop.channel.webhook_key, shop.channel.app_secret
    posts = [
        Post.read(key, theirs, signature(theirs, secret)),
        Post.read(key, ours, signature(ours, secret)),
        Post.read(key, ours, signature(ours, "another-secret")),
        Post.read("unknown", theirs, signature(theirs, "another-secret")),
        Post.read(rival.channel.webhook_key, b"[]", signature(b"[]", "another-secret")),
    ]
    assert [reply.status for reply in receive_all(posts)] == [200, 200, 403, 403, 400]
    assert list(WebhookItem.unscoped.values_list("channel", flat=True)) == [shop.channel.pk]
