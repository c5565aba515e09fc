import re
from pathlib import Path

from django.utils import timezone

from campaigns import launching
from campaigns.outgoing import campaign_ends, hearing
from campaigns.outgoing.models import Call, EventType
from crm.events.models import Event
from crm.events.outbox import handle_due_events
from crm.whatsapp import holds
from crm.whatsapp.limits import set_limit
from crm.whatsapp.models import Account
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import in_workspace
from tests.campaigns.outgoing.receiver import Receiver
from tests.conftest import ApiClient
from tests.shop import Shop, phone, text_from

MANUAL = Path("docs/webhooks.md").read_text()


def assert_as_documented(receiver):
    """A body is a promise, so its fields are exactly those in its row of the manual's table."""
    for event in receiver.events:
        assert list(event) == ["id", "type", "timestamp", "workspace", "data"]
        row = re.search(rf"^\|[^|]*`{event['type']}`[^|]*\|[^|]*\|(.*)\|$", MANUAL, re.MULTILINE)
        assert set(re.findall(r"`(\w+)`", row[1])) == set(event["data"])


def test_the_manual_names_every_type():
    assert [each for each in EventType.values if f"`{each}`" not in MANUAL] == []


def test_without_an_endpoint_that_wants_it_no_event_is_written(shop, api, receiver, settings):
    receiver.subscribe(api, settings, events=["delivery.failed"])
    api.ok("POST", "webhook-endpoints/", {"url": receiver.url, "is_on": False})
    shop.contact(1)
    shop.launch()
    shop.send()
    shop.hear()
    shop.tell(messages=[text_from(1, "Hello")])
    holds.hold_channel(shop.channel, 131048)
    assert not Event.objects.filter(subscriber__startswith="campaigns.outgoing").exists()


def test_a_campaigns_outcomes_arrive_as_the_api_shows_them(shop, api, receiver, settings, monkeypatch):
    monkeypatch.setattr(hearing, "NEWS_PER_STEP", 2)
    for number in range(1, 8):
        shop.contact(number, opted_in=number < 3)
    receiver.subscribe(api, settings)
    campaign = shop.launch()
    shop.send()
    read, capped, *_ = shop.rows(campaign)
    shop.report(read, "read")
    shop.report(capped, "failed", 131049)
    receiver.hear()

    outcomes = ["delivery.delivered", "delivery.failed", "delivery.read", *["delivery.suppressed"] * 5]
    assert receiver.types == ["campaign.ended", *outcomes]
    for event in receiver.events:
        if event["type"] in outcomes:
            assert event["data"] == api.ok("GET", f"deliveries/{event['data']['id']}/") | {"campaign": str(campaign.pk)}
    [failed] = receiver.of("delivery.failed")
    assert (failed["phone"], failed["outcome"], failed["error_code"]) == (phone(2), "capped", 131049)
    assert failed["reason"]
    assert {each["reason_code"] for each in receiver.of("delivery.suppressed")} == {"no_opt_in"}
    assert {each["webhook-id"] for each in receiver.headers} == {event["id"] for event in receiver.events}
    assert_as_documented(receiver)


def test_a_stop_arrives_as_a_reply_and_as_a_change_of_consent(shop, api, receiver, settings):
    contact = shop.contact(1, name="Mīrā")
    campaign = shop.launch()
    shop.work()
    receiver.subscribe(api, settings, events=["message.received", "consent.changed"])
    shop.tell(messages=[text_from(1, "STOP")])
    receiver.hear()

    [reply], [consent] = receiver.of("message.received"), receiver.of("consent.changed")
    assert (reply["text"], reply["reading"], reply["name"]) == ("STOP", "opt_out", "Mīrā")
    assert (reply["answers"], reply["campaign"]) == (str(shop.rows(campaign)[0].pk), str(campaign.pk))
    assert (consent["action"], consent["marketing"], consent["contact"]) == ("opted_out", "opted_out", str(contact.pk))
    assert_as_documented(receiver)


def test_an_opt_out_is_told_of_a_number_that_is_no_contact_unless_it_has_been_erased(shop, api, receiver, settings):
    leaver = shop.contact(2)
    receiver.subscribe(api, settings, events=["consent.changed"])
    for number in (1, 2):
        api.ok("POST", "opt-outs/", {"phone": phone(number)})
    api.ok("DELETE", f"contacts/{leaver.pk}/")
    receiver.hear()
    [told] = receiver.of("consent.changed")
    assert (told["contact"], told["phone"], told["marketing"], told["blocked"]) == (None, phone(1), "opted_out", False)
    assert api.ok("GET", "contacts/")["results"] == []
    assert_as_documented(receiver)


def test_an_end_is_told_once_and_again_after_a_retry(shop, api, receiver, settings, clock):
    shop.contact(1)
    campaign = shop.launch()
    receiver.subscribe(api, settings, events=["campaign.ended"])
    api.ok("PATCH", f"webhook-endpoints/{receiver.id}/", {"name": "Asks for a second look"})
    receiver.hear()
    assert (receiver.events, Event.objects.filter(subscriber=campaign_ends.LOOK).count()) == ([], 1)

    def work_and_hear():
        shop.send()
        clock.shift(campaign_ends.LOOK_AGAIN_AFTER)
        receiver.hear()
        return [(each["status"], each["ended_before"]) for each in receiver.of("campaign.ended")]

    assert work_and_hear() == [("done", False)]
    shop.report(shop.rows(campaign)[0], "failed", 131000)
    launching.queue_step(campaign, timezone.now())
    assert work_and_hear() == [("done", False)]
    assert launching.retry_failed(campaign, PRODUCT) == 1
    assert work_and_hear() == [("done", False), ("done", True)]

    launching.cancel(shop.launch("order_update"), PRODUCT)
    assert work_and_hear()[2:] == [("cancelled", False)]
    assert receiver.of("campaign.ended")[2]["counts"]["cancelled"] == 1
    assert not Event.objects.exists()


def test_each_change_in_a_numbers_health_is_told_as_it_stood(shop, api, receiver, settings):
    receiver.subscribe(api, settings)
    before = api.ok("GET", f"channels/{shop.channel.pk}/")
    shop.number.quality_rating, shop.number.messaging_limit = "RED", "TIER_250"
    for _ in range(2):
        api.ok("POST", f"channels/{shop.channel.pk}/sync/")
        holds.hold_channel(shop.channel, 131048)
    holds.resume_channel(shop.channel, PRODUCT)
    holds.end_recovery(shop.channel, PRODUCT)
    receiver.hear()

    def told(change, field):
        return [(each["previous"][field], each[field]) for each in receiver.of(f"number.{change}")]

    assert told("quality_changed", "quality_rating") == [("GREEN", "RED")]
    assert told("limit_changed", "messaging_limit") == [(before["messaging_limit"], 250)]
    assert told("held", "sending") == [("open", "held")]
    assert told("resumed", "sending") == [("held", "recovering")]
    assert told("recovered", "sending") == [("recovering", "open")]
    [held] = receiver.of("number.held")
    assert held["hold_code"] == 131048
    assert held["advice"]
    assert_as_documented(receiver)


def test_a_hold_for_metas_code_0_is_explained_like_any_other(shop, api, receiver, settings):
    receiver.subscribe(api, settings)
    holds.hold_channel(shop.channel, 0)
    receiver.hear()
    [held] = receiver.of("number.held")
    assert (held["hold_code"], "access token" in held["reason"]) == (0, True)


def test_disconnecting_a_number_is_told_once_as_a_hold_that_connecting_it_again_lifts(shop, api, receiver, settings):
    receiver.subscribe(api, settings)
    for _ in range(2):
        api.ok("POST", f"channels/{shop.channel.pk}/disconnect/")
    credentials = ("phone_number_id", "waba_id", "access_token", "app_secret")
    api.ok("POST", "channels/", {name: getattr(shop.number, name) for name in credentials})
    receiver.hear()

    [held], [resumed] = receiver.of("number.held"), receiver.of("number.resumed")
    assert (held["previous"], held["sending"], held["hold_code"]) == ({"sending": "open"}, "held", None)
    assert "disconnected" in held["reason"]
    assert (resumed["previous"], resumed["sending"], resumed["reason"]) == ({"sending": "held"}, "open", "")


def test_another_workspace_hears_only_of_its_own_number(shop, api, receiver, settings, other_workspace):
    portfolio = shop.channel.account.portfolio_id
    with in_workspace(other_workspace):
        rival = Shop(shop.sandbox, shop.client)
        Account.objects.update(portfolio=portfolio)
    receiver.subscribe(api, settings)
    with Receiver() as theirs:
        theirs.subscribe(ApiClient(other_workspace), settings)
        shop.contact(1)
        set_limit(portfolio, None, timezone.now())
        receiver.hear()
    assert receiver.types == ["consent.changed", "number.limit_changed"]
    assert [(event["workspace"], event["data"]["id"]) for event in theirs.events] == [("rival", str(rival.channel.pk))]


def test_a_rule_calls_the_endpoint_that_it_names(shop, api, receiver, settings):
    receiver.subscribe(api, settings, events=[])
    then = [{"type": "tag", "tag": "Lead"}, {"type": "webhook", "endpoint": receiver.id}]
    rule = {"name": "Leads", "when": {"type": "keyword", "keywords": ["price"]}, "then": then}
    assert api.call("POST", "rules/", rule | {"then": [{"type": "webhook", "endpoint": "0"}]}).status_code == 400
    rule_id = api.ok("POST", "rules/", rule)["id"]
    shop.tell(messages=[text_from(1, "Price")])
    receiver.hear()
    [fired] = receiver.of("rule.fired")
    assert (fired["rule"], fired["trigger"], fired["phone"], fired["tags"]) == (rule_id, "keyword", phone(1), ["Lead"])
    assert_as_documented(receiver)

    api.ok("DELETE", f"webhook-endpoints/{receiver.id}/")
    shop.tell(messages=[text_from(2, "Price")])
    handle_due_events()
    step = api.ok("GET", f"rules/{rule_id}/log/")["results"][0]["steps"][1]
    assert (step["done"], "has been deleted" in step["words"]) == (False, True)


def test_erasing_a_person_empties_the_log_and_the_queue_of_them(shop, api, receiver, settings):
    receiver.subscribe(api, settings)
    leaver, _ = shop.contact(1), shop.contact(2)
    shop.delivered_message(1)
    receiver.hear()
    shop.tell(messages=[text_from(1, "Queued")])
    handle_due_events()
    shop.tell(messages=[text_from(1, "Still in the outbox")])
    api.ok("DELETE", f"contacts/{leaver.pk}/")
    receiver.events.clear()
    receiver.hear()
    assert receiver.events == []
    assert [phone(2) in call.body for call in Call.objects.all()] == [True]
