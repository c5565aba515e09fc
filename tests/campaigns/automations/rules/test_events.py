import io
from datetime import timedelta

from django.utils import timezone

from campaigns.automations.rules.actions import ACTIONS
from campaigns.automations.rules.models import ApiEvent, Firing
from campaigns.automations.sequences.models import Enrolment
from contacts.checkouts.models import Checkout
from contacts.erasing import erase_contacts
from contacts.importing.imports import ListDetails, import_now
from contacts.importing.tasks import run_imports
from contacts.merging import merge_contacts
from contacts.models import Contact
from crm.events.alerts import open_alerts
from crm.events.models import Event
from crm.events.outbox import handle_due_events
from deliveries.models import Delivery
from tests.campaigns.automations.rules.conftest import from_event, say, tag
from tests.shop import NAME, phone


def tagged(name):
    return sorted(Contact.objects.filter(tags__contains=[name]).values_list("phone", flat=True))


def order(api, person, name="a", **more):
    body = {"external_id": name, "number": f"#{name}", "phone": phone(person), "total": 5, "currency": "INR"}
    api.ok("POST", "orders/", body | more)


def checkout(api, person, **more):
    body = {"external_id": f"c{person}", "phone": phone(person), "link": f"https://shop.example/c/{person}?k=1"}
    return api.ok("POST", "checkouts/", body | {"products": ["Kurta", "Diya"]} | more)


def cart_reminder(rules):
    variables = {"first_name": NAME, "discount": from_event("products"), "button.0": from_event("checkout_path")}
    return rules.add({"type": "abandoned_checkout"}, rules.template("festive_sale", **variables))


def test_nothing_is_published_for_rules_while_none_listens(rules, shop, api):
    rules.add({"type": "tag", "tag": "VIP"}, tag("Seen"))
    rules.add({"type": "order"}, tag("Seen"), is_on=False)
    shop.contact(1, tags=["Other"], opted_in=False)
    order(api, 1)
    checkout(api, 1)
    shop.message(1)
    assert not Event.objects.filter(subscriber__contains=".rules.").exists()


def test_an_order_or_an_event_reported_again_fires_nothing_again(rules, shop, api):
    rules.add({"type": "order"}, rules.template("order_update", **{"1": NAME, "2": from_event("order_number")}))
    rules.add({"type": "event", "name": "paid"}, rules.template("order_update", **{"1": NAME, "2": from_event("n")}))
    event, answers = {"name": "paid", "phone": phone(1), "external_id": "k", "data": {"n": 12}}, []
    for _ in range(2):
        order(api, 1)
        answers.append(api.call("POST", "events/", event).status_code)
        shop.work()

    assert answers == [201, 200]
    assert [row.variables["2"] for row in shop.rows()] == ["#a", "12"]
    assert len(shop.sent_to) == 2
    assert api.call("POST", "events/", event | {"phone": phone(2)}).status_code == 400
    assert Contact.objects.count() == 1


def test_an_import_and_a_backfill_start_nothing_until_their_count_is_confirmed(rules, shop, api, actor):
    welcome = rules.add({"type": "opt_in"}, tag("Welcomed"))
    vip = rules.add({"type": "tag", "tag": "VIP"}, tag("Noticed"))
    thanks = rules.add({"type": "order"}, tag("Thanked"))
    rows = "phone,tags\n" + "".join(f"{phone(number)},VIP\n" for number in (1, 2, 3))
    import_now(io.BytesIO(rows.encode()), "list.csv", ListDetails("Till", "IN", "At the till"), actor)
    order(api, 1, is_backfill=True)
    order(api, 2, "b", placed_at=(timezone.now() - timedelta(days=3)).isoformat())
    shop.contact(4)
    shop.contact(4, name="Saying yes again")
    handle_due_events()

    assert (tagged("Welcomed"), tagged("Noticed"), tagged("Thanked")) == ([phone(4)], [], [])
    assert [api.ok("GET", f"rules/{each}/")["counts"]["unconfirmed"] for each in (welcome, vip, thanks)] == [3, 3, 2]
    assert open_alerts().count() == 3
    assert "now 3, not 2" in api.call("POST", f"rules/{welcome}/confirm/", {"count": 2}).json()["error"]["message"]

    rules.write(3, "STOP")
    api.ok("POST", f"rules/{welcome}/confirm/", {"count": 3})
    api.ok("POST", f"rules/{vip}/dismiss/", {"count": 3})
    api.ok("POST", f"rules/{thanks}/confirm/", {"count": 2})
    handle_due_events()
    assert tagged("Welcomed") == [phone(1), phone(2), phone(4)]
    assert (tagged("Noticed"), tagged("Thanked")) == ([], [phone(1), phone(2)])
    assert not open_alerts().exists()


def test_an_import_that_waits_for_a_rule_can_still_be_undone(rules, api, actor):
    rule = rules.add({"type": "opt_in"}, tag("Welcomed"))
    job = import_now(io.BytesIO(f"phone\n{phone(1)}\n".encode()), "list.csv", ListDetails("Till", "IN", "Till"), actor)
    handle_due_events()
    assert rules.results(rule) == ["unconfirmed"]
    api.ok("POST", f"imports/{job.pk}/undo/")
    run_imports()
    assert (Contact.objects.count(), api.ok("GET", f"rules/{rule}/")["counts"]["unconfirmed"]) == (0, 0)


def test_rules_that_feed_each_other_are_stopped(rules, shop):
    there = rules.add({"type": "tag", "tag": "A"}, tag("B"), {"type": "untag", "tag": "A"})
    back = rules.add({"type": "tag", "tag": "B"}, tag("A"), {"type": "untag", "tag": "B"})
    echo = rules.add({"type": "delivery", "outcomes": ["left_out"]}, say("The window is closed, so this is left out"))
    shop.contact(1, tags=["A"], opted_in=False)
    shop.message(1)
    handle_due_events()
    assert (rules.results(there), rules.results(back)) == (["fired", "loop"], ["fired"])
    assert rules.results(echo) == ["fired", "loop"]


def test_every_way_of_being_left_out_is_announced(rules, shop, clock):
    rule = rules.add({"type": "delivery", "outcomes": ["left_out"]}, tag("Left out"))
    shop.contact(1, opted_in=False)
    shop.launch()
    shop.work()
    for person in (2, 3):
        shop.contact(person)
        shop.message(person)
    rules.write(2, "STOP")
    Contact.objects.filter(phone=phone(3)).update(retired_at=timezone.now())
    rules.work()
    assert tagged("Left out") == [phone(1), phone(2), phone(3)]
    assert rules.results(rule) == ["fired"] * 3


def test_a_cart_reminder_waits_for_quiet_stops_on_purchase_and_counts_carts_without_an_opt_in(rules, shop, api, clock):
    rule = cart_reminder(rules)
    for person in (1, 2, 3, 4, 5):
        shop.contact(person, opted_in=person != 4)
        checkout(api, person)
    handle_due_events()
    clock.shift(timedelta(minutes=30))
    order(api, 2)
    checkout(api, 3, completed=True)
    checkout(api, 3, active_at=(timezone.now() - timedelta(minutes=5)).isoformat())
    checkout(api, 5)
    shop.work()
    assert not shop.sent_to

    clock.shift(timedelta(minutes=30))
    shop.work()
    assert shop.sent_to == [phone(1)]
    assert shop.rows()[0].variables == {"first_name": "there", "discount": "Kurta and 1 more", "button.0": "c/1?k=1"}
    assert api.ok("GET", f"rules/{rule}/")["skipped_for_no_opt_in"] == 1
    assert [line["reason"] for line in rules.log(rule) if line["result"] == "lapsed"] == ["They bought."] * 2

    checkout(api, 1)
    clock.shift(timedelta(hours=2))
    shop.work()
    assert shop.sent_to == [phone(1), phone(5)]


def test_a_cart_reminder_that_waits_out_the_night_is_withdrawn_if_they_buy(rules, shop, api, clock):
    api.ok("PATCH", "workspace/", {"quiet_hours": {"start": "12:30", "end": "15:00"}})
    shop.workspace.refresh_from_db()
    rule = cart_reminder(rules)
    shop.contact(1)
    checkout(api, 1)
    clock.shift(timedelta(hours=1))
    shop.work()
    assert Delivery.objects.get().status == "queued"
    order(api, 1)
    clock.shift(timedelta(hours=3))
    shop.work()
    assert (Delivery.objects.get().status, shop.sent_to) == ("cancelled", [])
    assert "withdrawn" in rules.log(rule)[0]["reason"]


def test_a_birthday_fires_on_its_day_and_days_lost_to_downtime_wait_for_a_person(rules, shop, clock):
    clock.shift(timedelta(days=-2))
    for person, born in enumerate(["1992-02-29", "1990-03-01", "1985-03-03", "1990-07-01"], start=1):
        shop.contact(person, fields={"Birthday": born})
    rule = rules.add({"type": "date", "field": "birthday", "yearly": True}, tag("Greeted"))
    assert rules.api.ok("GET", f"rules/{rule}/dry-run/")["people"] == 3

    clock.shift(timedelta(hours=21, minutes=59))
    handle_due_events()
    assert tagged("Greeted") == []
    clock.shift(timedelta(minutes=1))
    handle_due_events()
    assert tagged("Greeted") == [phone(1)]
    clock.shift(timedelta(days=3))
    handle_due_events()
    assert rules.results(rule) == ["fired", "unconfirmed", "fired"]


def test_a_paused_rule_hears_nothing_and_holds_its_messages_and_a_deleted_one_cancels_them(rules, shop, api):
    rule = rules.add({"type": "order"}, rules.template("hello_world"))
    order(api, 1)
    handle_due_events()
    api.ok("PATCH", f"rules/{rule}/", {"is_on": False})
    order(api, 2, "b")
    shop.work()
    assert not shop.sent_to
    api.ok("PATCH", f"rules/{rule}/", {"is_on": True})
    shop.work()
    order(api, 3, "c")
    handle_due_events()
    api.ok("DELETE", f"rules/{rule}/")
    shop.work()
    assert shop.sent_to == [phone(1)]


def test_a_rule_starts_a_sequence_and_tells_the_team_once(rules, shop, api):
    steps = [{"wait_seconds": 60, "template": str(shop.template("hello_world").pk)}]
    sequence = api.ok("POST", "sequences/", {"name": "Hello", "channel": str(shop.channel.pk), "steps": steps})["id"]
    rule = rules.add({"type": "order"}, {"type": "enrol", "sequence": sequence}, {"type": "notify", "text": "Sold"})
    order(api, 1)
    order(api, 1, "b")
    handle_due_events()
    assert Enrolment.objects.get().cause == f"rule:{rule}"
    assert [alert.title for alert in open_alerts()] == ["Sold"]
    assert "already" in rules.log(rule)[1]["steps"][0]["words"]


def test_a_fault_in_one_firing_undoes_it_and_holds_up_no_other(rules, api, monkeypatch):
    rule = rules.add({"type": "order"}, tag("Bought"), {"type": "untag", "tag": "New"})
    with monkeypatch.context() as patch:
        patch.setattr(ACTIONS["untag"], "perform", lambda *_: 1 / 0)
        order(api, 1)
        handle_due_events()
    order(api, 2, "b")
    handle_due_events()
    assert (rules.results(rule), tagged("Bought")) == (["broken", "fired"], [phone(2)])


def test_a_persons_log_events_and_checkouts_follow_a_merge_and_go_with_erasure(rules, shop, api, actor):
    rules.add({"type": "event", "name": "seen"}, tag("Seen"))
    keep, drop = shop.contact(1), shop.contact(2)
    api.ok("POST", "events/", {"name": "seen", "phone": phone(2)})
    checkout(api, 2)
    handle_due_events()
    merge_contacts(keep.pk, drop.pk, actor)
    assert [model.objects.get().contact_id for model in (Firing, ApiEvent, Checkout)] == [keep.pk] * 3
    erase_contacts(Contact.objects.all(), actor)
    assert not any(model.objects.exists() for model in (Firing, ApiEvent, Checkout))
