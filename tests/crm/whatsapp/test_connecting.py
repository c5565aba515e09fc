from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from crm.errors import Refusal
from crm.events.alerts import open_alerts
from crm.sandbox import Sandbox, SandboxServer
from crm.whatsapp import subscription
from crm.whatsapp.connecting import connect_channel, register_channel, replace_credentials
from crm.whatsapp.holds import hold_channel
from crm.whatsapp.limits import LimitNotStated, read_limit
from crm.whatsapp.models import Account, Channel, Template
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import AuditEntry
from crm.workspaces.tenancy import in_workspace
from tests.conftest import make_workspace


def test_connecting_reads_the_number_and_its_templates_and_points_its_webhooks_here(connected, at_meta):
    channel = Channel.objects.get()
    assert (channel.display_name, channel.quality_rating, channel.meta_status) == ("Marigold", "GREEN", "CONNECTED")
    assert channel.health["can_send_message"] == "AVAILABLE"
    assert (channel.account.portfolio.meta_id, channel.account.currency) == (at_meta.portfolio_id, "INR")
    assert channel.account.portfolio.messaging_limit == 10_000
    assert set(Template.objects.values_list("name", "language")) == set(at_meta.account.templates)
    assert at_meta.webhook_url == subscription.webhook_url(channel)
    assert channel.warnings == {}
    assert AuditEntry.objects.get().action == "channel.connected"


def test_metas_handshake_finds_the_channel_while_it_is_being_connected(live_server, settings):
    settings.PUBLIC_URL = live_server.url
    with SandboxServer(Sandbox()) as server, in_workspace(make_workspace("shop")):
        settings.GRAPH_API_URL = server.url
        assert connect_channel(PRODUCT, **server.sandbox.add_number().credentials()).warnings == {}
        assert Channel.objects.get().webhook_verified_at


def test_secrets_are_encrypted_at_rest(connected, at_meta):
    stored = str([*Channel.objects.values(), *AuditEntry.objects.values()])
    assert at_meta.access_token not in stored and at_meta.app_secret not in stored
    assert Channel.objects.get().access_token == at_meta.access_token


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("access_token", "EAAwrong", "code 190"),
        ("access_token", "two\nlines", "unbroken"),
        ("app_secret", "", "unbroken"),
        ("phone_number_id", "+91 98765 43210", "not the phone number itself"),
        ("phone_number_id", "123", "Check the phone number ID"),
        ("waba_id", "123", "Check the WhatsApp Business Account ID"),
    ],
)
def test_a_wrong_value_is_named_and_nothing_is_stored(actor, at_meta, field, value, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        connect_channel(actor, **at_meta.credentials() | {field: value})
    assert refusal.value.field == field
    assert not Account.objects.exists()


def test_of_two_workspaces_racing_for_a_number_one_is_refused_without_learning_of_the_other(transactional_db, at_meta):
    start = Barrier(2)

    def connect(workspace):
        start.wait()
        try:
            with in_workspace(workspace):
                return connect_channel(PRODUCT, **at_meta.credentials())
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        outcomes = list(threads.map(connect, [make_workspace("alpha"), make_workspace("beta")]))
    [refusal] = [outcome for outcome in outcomes if isinstance(outcome, Refusal)]
    assert refusal.code == "already_connected"
    assert "Alpha" not in refusal.message and "Beta" not in refusal.message
    assert Channel.unscoped.count() == Account.unscoped.count() == 1


def test_a_sample_workspace_takes_only_sandbox_numbers(db, at_meta, settings):
    settings.SANDBOX_API_URL = settings.GRAPH_API_URL
    with in_workspace(make_workspace("sample", is_sample=True)):
        with pytest.raises(Refusal, match="sample workspace"):
            connect_channel(PRODUCT, **at_meta.credentials())
        channel = connect_channel(PRODUCT, **at_meta.credentials(), is_sandbox=True, set_webhook=False)
    assert channel.account.portfolio.is_sandbox
    assert at_meta.subscribed and at_meta.webhook_url is None


def test_when_meta_answers_only_the_two_needed_calls_the_rest_are_warnings(actor, stand_in):
    channel = connect_channel(actor, **stand_in.credentials)
    assert set(channel.warnings) == {"account", "subscription"}
    assert (channel.account.portfolio.meta_id, channel.account.portfolio.messaging_limit) == ("1001", 250)


def test_a_refused_health_check_is_only_a_warning(actor, stand_in):
    refused = (400, {"error": {"code": 100, "message": "No such field"}}, {})
    stand_in.answers["/2002"] = lambda path: refused if "health_status" in path else {"quality_rating": "GREEN"}
    channel = connect_channel(actor, **stand_in.credentials)
    assert channel.quality_rating == "GREEN" and "No such field" in channel.warnings["health"]


def test_a_number_that_meta_does_not_list_under_the_account_is_refused(actor, stand_in):
    stand_in.answers["/1001/phone_numbers"] = {"data": [{"id": "2003"}]}
    with pytest.raises(Refusal, match="does not list this number"):
        connect_channel(actor, **stand_in.credentials)


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("https://crm.example.com/x", True),
        ("http://crm.example.com/x", False),
        ("https://localhost/x", False),
        ("https://shop.local/x", False),
        ("https://192.168.1.4/x", False),
        ("https://[::1]/x", False),
    ],
)
def test_only_a_public_https_address_will_do_for_meta(url, public):
    assert subscription.is_public_https(url) is public


@pytest.mark.parametrize(
    ("word", "limit"),
    [("TIER_50", 50), ("TIER_2K", 2000), (100000, 100_000), ("TIER_UNLIMITED", None), ("UNLIMITED", None), (-1, None)],
)
def test_metas_words_for_a_limit_become_numbers(word, limit):
    assert read_limit(word) == limit


@pytest.mark.parametrize("word", ["TIER_NOT_SET", "UNTIERED", None, True, 0, 10**12, {}])
def test_a_limit_that_is_not_stated_never_reads_as_unlimited(word):
    with pytest.raises(LimitNotStated):
        read_limit(word)


def test_registering_takes_one_call_for_each_pin_and_lifts_its_hold(actor, meta):
    number = meta.add_number(registered=False, pin="123456")
    channel = connect_channel(actor, **number.credentials())
    hold_channel(channel, 133010)
    with pytest.raises(Refusal, match="six digits"):
        register_channel(channel, "12345", actor)
    with pytest.raises(Refusal, match="133005"):
        register_channel(channel, "000000", actor)
    assert (len(number.register_attempts), channel.meta_status) == (1, "PENDING")
    register_channel(channel, "123456", actor)
    assert (len(number.register_attempts), channel.meta_status, channel.sending) == (2, "CONNECTED", "open")


def test_a_new_token_is_checked_and_then_lifts_the_token_hold(connected, at_meta, actor):
    old_token, new_token = at_meta.access_token, at_meta.renew_token()
    hold_channel(connected, 190)
    with pytest.raises(Refusal, match="code 190"):
        replace_credentials(connected, actor, access_token="EAAwrong", app_secret="other")
    assert (Channel.objects.get().access_token, Channel.objects.get().sending) == (old_token, "held")
    replace_credentials(connected, actor, access_token=new_token)
    channel = Channel.objects.get()
    assert (channel.access_token, channel.app_secret, channel.sending) == (new_token, at_meta.app_secret, "open")
    assert not open_alerts()


@pytest.mark.parametrize("code", [131042, 131048])
def test_a_new_token_does_not_lift_any_other_hold(connected, at_meta, actor, code):
    hold_channel(connected, code)
    replace_credentials(connected, actor, access_token=at_meta.renew_token())
    assert Channel.objects.get().sending == "held"
