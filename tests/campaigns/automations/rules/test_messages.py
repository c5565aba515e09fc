import time
from datetime import timedelta

import pytest

from contacts.consent_settings.models import ConsentSettings
from contacts.models import Contact
from crm.events.outbox import handle_due_events, publish
from crm.workspaces.models import Membership
from deliveries import answerers
from deliveries.models import Conversation, Delivery, InboundMessage
from tests.campaigns.automations.rules.conftest import from_event, keyword, say, tag
from tests.shop import NAME, phone


def texts():
    return list(Delivery.objects.order_by("pk").values_list("text", flat=True))


def test_a_keyword_is_answered_once_however_often_its_event_is_replayed(rules, shop):
    send = {"type": "send", "channel": str(shop.channel.pk), "text": "Hi {{first_name|there}}: {{event.text}}"}
    rule = rules.add(keyword("Price", "💰"), send)
    for text in ["PRICE!", "priceless", "what price {{phone}}", "💰"]:
        shop.number.receive_text(phone(1), text)
    Contact.objects.filter(pk=shop.contact(1).pk).update(name="Mira Rao")
    shop.work()
    first, second = InboundMessage.objects.order_by("pk")[:2]
    publish("message.received", inbound_id=first.pk, reading="none")
    shop.work()

    assert texts() == ["Hi Mira: PRICE!", "Hi Mira: 💰"]
    assert shop.sent_to == [phone(1)] * 2
    assert rules.results(rule) == ["fired", "fired"]
    assert answerers.is_answered(first)
    assert not answerers.is_answered(second)

    rules.api.ok("PATCH", f"rules/{rule}/", {"when": keyword("price", anywhere=True)})
    rules.write(1, "what price {{phone}}")
    assert texts()[2:] == ["Hi Mira: what price {{phone}}"]


def test_the_ready_made_welcome_and_away_messages_know_when_to_keep_quiet(rules, api, clock):
    welcome, away, *_ = api.ok("GET", "rules/ready-made/")["results"]
    welcome, away = (api.ok("POST", "rules/", each)["id"] for each in (welcome, away))
    rules.write(1, "hello")
    clock.shift(timedelta(hours=7))
    rules.write(1, "anyone?")
    rules.write(1, "hello?")
    rules.write(2, "STOP")

    assert [text[:12] for text in texts()[:2]] == ["Hi there, th", "Thanks for y"]
    assert [row.key[:8] for row in Delivery.objects.filter(address=phone(2))] == ["opt-out:"]
    assert rules.results(away) == ["fired", "too_soon", "fired"]
    assert "opting out" in rules.log(welcome)[1]["steps"][0]["words"]


@pytest.mark.parametrize(
    ("label", "named", "marketing"),
    [("Cancel", [], "opted_in"), ("No thanks", ["No thanks"], "opted_out"), ("Stop offers", [], "opted_out")],
)
def test_a_rules_own_button_opts_out_only_if_that_is_its_purpose(rules, shop, api, label, named, marketing):
    ConsentSettings.objects.create(opt_out_keywords=["cancel"])
    buttons = [{"type": "QUICK_REPLY", "text": each} for each in ("Cancel", "No thanks", "Stop offers")]
    body = [{"type": "BODY", "text": "Keep order {{1}}?"}, {"type": "BUTTONS", "buttons": buttons}]
    shop.number.add_template("confirm", category="UTILITY", components=body)
    api.ok("POST", f"channels/{shop.channel.pk}/sync/")
    asks = rules.add(
        {"type": "order"}, rules.template("confirm", **{"1": from_event("order_number")}) | {"opt_out_buttons": named}
    )
    rules.add({"type": "button", "labels": ["cancel"], "rule": asks}, say("{{event.order_number}} is cancelled."))
    shop.contact(1)
    api.ok("POST", "orders/", {"external_id": "a", "number": "#7", "phone": phone(1), "total": 5, "currency": "INR"})
    shop.work()
    shop.number.tap_button(phone(1), label, Delivery.objects.get().wamid)
    shop.work()

    person = api.ok("GET", "contacts/")["results"][0]
    assert (person["marketing"], person["opt_out_review"]) == (marketing, False)
    assert ("#7 is cancelled." in texts()) == (label == "Cancel")


def test_cancel_under_a_text_is_no_opt_out_but_typed_alone_it_still_goes_to_review(rules, shop):
    rules.add(keyword("book"), say("Tuesday at 5?", buttons=["Yes", "Cancel"]))
    rules.write(1, "book")
    question = Delivery.objects.get()
    shop.report(question, "delivered")
    tap = {"type": "button_reply", "button_reply": {"id": "rule-1", "title": "Cancel"}}
    rules.write(1, "", type="interactive", interactive=tap, context={"id": question.wamid})
    assert Contact.objects.get().known_standing.review_since is None
    rules.write(1, "Cancel")
    assert Contact.objects.get().known_standing.review_since


def test_a_robot_that_answers_every_answer_is_left_talking_to_itself(rules):
    rule = rules.add({"type": "message"}, say("Thanks"))
    for _ in range(11):
        rules.write(1, "This is an automatic reply")
    assert rules.results(rule) == ["fired"] * 10 + ["loop"]


def test_the_log_names_the_condition_that_failed_and_a_refused_action_stops_no_other(rules, shop, actor):
    conditions = [{"type": "tag", "op": "has", "value": "VIP"}, {"type": "consent", "op": "is", "value": "opted_in"}]
    member = Membership.objects.get(user=actor.user)
    rule = rules.add(
        keyword("help"),
        say("Hi {{first_name}}"),
        {"type": "set_field", "field": "Asked", "value": "{{event.text}}"},
        {"type": "assign", "member": str(member.pk)},
        condition={"match": "all", "conditions": conditions},
    )
    shop.contact(1)
    shop.contact(2, tags=["VIP"])
    rules.write(1, "help")
    rules.write(2, "Help")

    refused, fired = rules.log(rule)
    assert refused["reason"] == "Not true of them: Has the tag “VIP”."
    assert [step["done"] for step in fired["steps"]] == [False, True, True]
    assert "no value for {{first_name}}" in fired["steps"][0]["words"]
    assert Contact.objects.get(phone=phone(2)).fields == {"Asked": "Help"}
    assert Conversation.objects.get(assignee=member).contact.phone == phone(2)


def test_a_message_from_days_ago_waits_for_a_person(rules):
    rule = rules.add(keyword("price"), tag("Asked"))
    rules.write(1, "price", timestamp=str(int(time.time()) - 2 * 86400))
    assert rules.results(rule) == ["unconfirmed"]
    assert Contact.objects.get().tags == []


def test_a_131049_holds_a_rules_offers_until_the_hold_ends_and_hands_the_person_over(rules, shop, api, clock):
    offer = rules.add({"type": "event", "name": "viewed"}, rules.template("weekly_offer", **{"1": NAME}))
    hand_over = api.ok("POST", "rules/", api.ok("GET", "rules/ready-made/")["results"][3])["id"]
    shop.contact(1)
    shop.sandbox.recipient(phone(1)).fail_with = 131049

    def view_after(hours):
        clock.shift(timedelta(hours=hours))
        api.ok("POST", "events/", {"name": "Viewed", "phone": phone(1)})
        shop.work()
        handle_due_events()
        return api.ok("GET", f"deliveries/{rules.log(offer)[-1]['steps'][0]['delivery']}/")

    assert view_after(0)["error_code"] == 131049
    shop.sandbox.recipient(phone(1)).fail_with = None
    held = view_after(23)
    assert (held["status"], held["reason_code"]) == ("suppressed", "marketing_cap")
    assert "131049" in held["reason"]
    assert len(shop.sent_to) == 1
    assert view_after(2)["outcome"] == "received"
    assert rules.results(hand_over) == ["fired"]
    assert Contact.objects.get().tags == ["Reach another way"]
