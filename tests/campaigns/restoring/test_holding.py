from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.automations.rules import timers
from campaigns.automations.rules.models import Firing
from campaigns.automations.sequences import advancing
from campaigns.outgoing import trying
from campaigns.outgoing.models import Call, Endpoint
from campaigns.restoring.holding import hold_everything
from contacts.models import FieldDefinition
from contacts.orders.models import Order
from crm.events.alerts import open_alerts
from crm.events.models import Alert
from crm.events.outbox import handle_due_events
from deliveries.assistant import turns
from deliveries.assistant.models import Answer, Assistant
from deliveries.models import Delivery
from tests.contacts.shopify.storefront import Storefront, order
from tests.shop import VARIABLES, phone, text_from

NOTHING = {"messages": 0, "events": 0, "assistant_turns": 0, "webhook_calls": 0}
HELD = {"messages": 3, "events": 6, "assistant_turns": 1, "webhook_calls": 1}


def work(shop, clock, **later):
    clock.shift(timedelta(**later))
    for _ in range(2):
        advancing.advance(timezone.now())
        shop.work()
        clock.shift(turns.PAUSE)
        while turns.take_next_turn(timezone.now()):
            pass
    shop.send()


def reached(shop):
    return sorted(int(address[-5:]) for address in shop.sent_to)


@pytest.fixture
def restored(shop, api, clock):
    """Each numbered person has a message of another kind on its way."""
    channel = str(shop.channel.pk)
    update = {"template": str(shop.template("order_update").pk), "variables": VARIABLES["order_update"]}
    answer = [{"type": "send", "text": "Here it is."}]
    FieldDefinition.objects.create(key="birthday", label="Birthday", type="date")
    shop.contact(1, tags=["sale"])
    shop.contact(2, tags=["later"])
    shop.contact(10, fields={"birthday": "1990-03-02"})
    made = {
        "sending": shop.launch(audience={"tags": ["sale"]}).pk,
        "scheduled": shop.launch(audience={"tags": ["later"]}, start_at=timezone.now() + timedelta(minutes=1)).pk,
    }
    steps = [{"wait_seconds": 0, **update}]
    made["sequence"] = api.ok("POST", "sequences/", {"name": "Welcome", "channel": channel, "steps": steps})["id"]
    api.ok("POST", f"sequences/{made['sequence']}/enrol/", {"phones": [phone(3)]})
    advancing.advance(timezone.now())
    made["single"] = shop.message(4, "order_update").pk
    made["in_flight"] = shop.message(11, "order_update").pk
    Delivery.objects.filter(pk=made["in_flight"]).update(status="sending", attempted_at=timezone.now())

    api.ok("POST", "rules/", {"name": "Menu", "when": {"type": "keyword", "keywords": ["menu"]}, "then": answer})
    birthday = {"type": "date", "field": "birthday", "yearly": True}
    api.ok("POST", "rules/", {"name": "Birthday", "when": birthday, "then": [{"type": "send", **update}]})
    shop.tell(messages=[text_from(5, "menu"), text_from(6, "menu")])
    handle_due_events()
    # As one of a crowd waits for its step.
    crowded = Firing.objects.get(contact__phone=phone(6))
    Delivery.objects.filter(address=phone(6)).delete()
    Firing.objects.filter(pk=crowded.pk).update(result="waiting", steps=[])
    timers.run_at(crowded.rule, timezone.now() + timedelta(seconds=1))

    Assistant.objects.create(mode="automatic")
    Answer.objects.create(questions=["When are you open?"], text="From ten.")
    shop.tell(messages=[text_from(7, "When are you open?")])
    handle_due_events()
    shop.tell(messages=[text_from(8, "menu")])
    assert shop.post({"entry": [shop.entry(messages=[text_from(9, "STOP")])]}).status_code == 200
    endpoint = Endpoint.objects.create(name="Shop", url="https://shop.example/")
    Call.objects.create(endpoint=endpoint, event_id="1", type="message.received", body="{}")

    made["lines"] = hold_everything(timezone.now() - timedelta(hours=1))
    return made


def test_nothing_sends_after_a_restore_until_a_person_says_so(restored, shop, api, clock):
    work(shop, clock, minutes=2)

    assert shop.sent_to == []
    assert not trying.endpoints_with_work(timezone.now()).exists()
    for route in ("campaigns/{sending}/", "campaigns/{scheduled}/", "sequences/{sequence}/"):
        assert api.ok("GET", route.format(**restored))["status"] == "paused"
    assert api.ok("GET", f"deliveries/{restored['in_flight']}/")["status"] == "unknown"
    assert api.ok("GET", f"deliveries/{restored['single']}/")["reason_code"] == "restored"
    assert api.ok("GET", "held-work/") == HELD

    shop.message(12, "order_update")
    api.ok("POST", f"campaigns/{restored['sending']}/resume/")
    api.ok("POST", f"sequences/{restored['sequence']}/turn-on/")
    work(shop, clock)
    assert reached(shop) == [1, 3, 12]

    assert api.ok("POST", "held-work/release/") == HELD
    assert api.ok("POST", "held-work/release/") == NOTHING
    work(shop, clock)
    assert reached(shop) == [1, 3, 4, 5, 6, 7, 8, 9, 12]
    assert trying.endpoints_with_work(timezone.now()).exists()


def test_cancelling_drops_what_was_held_and_a_date_rule_carries_on(restored, shop, api, clock, signed_in):
    # The backup of a restored workspace, in which nobody had decided.
    hold_everything(timezone.now())
    admin, page = signed_in("admin"), open_alerts().get().link
    assert "Cancel all 11" in admin.get(page).text

    assert "Nothing else is held" in admin.post(f"{page}cancel/", follow=True).text

    assert api.ok("POST", "held-work/release/") == NOTHING
    work(shop, clock, hours=23)
    assert reached(shop) == [10]
    assert Delivery.objects.get(pk=restored["single"]).status == "cancelled"
    assert Call.objects.get().state == "failed"


def test_a_workspace_that_can_send_is_told_what_happened_and_what_to_do(other_workspace, restored):
    alert = Alert.unscoped.get(incident="restored")

    assert restored["lines"] == [
        "shop: 2 campaigns paused, 1 sequence paused, 3 other messages held, 8 automatic steps held, "
        "1 message in flight and now unknown."
    ]
    assert alert.title == "This workspace was restored from a backup of 1 Mar 2027, 11:00 IST"
    for words in ("may have gone since the backup", "Opt-outs since then are missing", "resume or cancel"):
        assert words in alert.advice


def test_an_order_that_shopify_had_told_of_is_kept_and_its_message_is_not_sent(shop, api, client, clock):
    update = {"type": "send", "template": str(shop.template("order_update").pk), "variables": VARIABLES["order_update"]}
    api.ok("POST", "rules/", {"name": "Thanks", "when": {"type": "order"}, "then": [update]})
    assert Storefront(api, client).post("orders/create", order()).status_code == 200

    hold_everything(timezone.now())
    assert api.ok("POST", "held-work/cancel/") == NOTHING | {"events": 1}

    work(shop, clock)
    assert (Order.objects.count(), shop.sent_to) == (1, [])
