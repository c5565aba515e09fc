from datetime import timedelta

from campaigns.automations.rules.models import Rule
from tests.campaigns.automations.rules.conftest import from_event
from tests.campaigns.outgoing.receiver import Receiver
from tests.contacts.shopify.storefront import CONSENT, checkout, consent, fulfilment, order, ticked
from tests.shop import NAME, phone

TICKS_THE_BOX, BUYS_UNASKED, ONLY_EMAIL_AND_SMS, STAYS_AWAY = 1, 2, 3, 4


def test_a_shop_goes_from_checkout_to_reminder_to_order_to_revenue_and_a_receiver_verifies_it(
    store, rules, shop, api, clock, settings
):
    def add(name, template, **variables):
        (recipe,) = [each for each in api.ok("GET", "rules/ready-made/")["results"] if each["name"] == name]
        return rules.add(recipe["when"], rules.template(template, **variables), name=name, repeat=recipe["repeat"])

    def after(**span):
        clock.shift(timedelta(**span))
        rules.work()
        receiver.hear()

    def revenue(rule):
        batch = Rule.objects.get(pk=rule).batches().get()
        return api.ok("GET", f"report/?batch={batch.pk}")["totals"]["revenue"]

    text = "Hi {{1}}, your cart is waiting at {{2}} whenever you are ready."
    shop.add_template("cart", [{"type": "BODY", "text": text, "example": {"body_text": [["Mira", "our shop"]]}}])
    reminder = add("Cart reminder", "cart", **{"1": NAME, "2": from_event("checkout_link")})
    confirmation = add("Order confirmation", "order_update", **{"1": NAME, "2": from_event("order_number")})
    add("Shipping update", "order_update", **{"1": NAME, "2": from_event("tracking_number")})

    with Receiver() as receiver:
        receiver.subscribe(api, settings)
        store.tell(CONSENT, consent("subscribed", STAYS_AWAY))
        for person in (TICKS_THE_BOX, BUYS_UNASKED):
            store.tell("checkouts/create", checkout(person, note_attributes=ticked()))
        for person in (ONLY_EMAIL_AND_SMS, STAYS_AWAY):
            store.tell("checkouts/create", checkout(person))
        after(minutes=30)
        assert shop.sent_to == []
        store.tell("orders/create", order(BUYS_UNASKED, 1, total_price="650.00"))
        after(minutes=29)
        assert len(shop.sent_to) == 1

        after(minutes=2)
        reminded = {each.address: each.variables["2"] for each in shop.rows() if each.is_marketing and each.wamid}
        assert reminded == {
            phone(person): f"https://marigold.example/checkouts/token{person}/recover?key=k"
            for person in (TICKS_THE_BOX, STAYS_AWAY)
        }
        counted = api.ok("GET", f"rules/{reminder}/")
        assert (counted["skipped_for_no_opt_in"], counted["counts"]["lapsed"]) == (1, 1)
        assert revenue(reminder) == []

        after(hours=3)
        bought = order(TICKS_THE_BOX, 2, note_attributes=ticked())
        for topic in ("orders/create", "orders/create", "orders/paid"):
            store.tell(topic, bought)
        shop.handset(STAYS_AWAY).text("STOP")
        after(minutes=1)
        store.tell("fulfillments/create", fulfilment(2))
        after(minutes=1)
        after(days=1)

    assert (revenue(reminder), revenue(confirmation)) == ([{"amount": "1790", "currency": "INR"}], [])
    theirs = [each.variables["2"] for each in shop.rows() if each.address == phone(TICKS_THE_BOX)]
    assert theirs[1:] == ["#1002", "7501"]

    assert len(receiver.events) == len(receiver.headers) == len({event["id"] for event in receiver.events})
    assert sorted(each["phone"] for each in receiver.of("delivery.delivered")) == [
        *[phone(TICKS_THE_BOX)] * 3,
        phone(BUYS_UNASKED),
        *[phone(STAYS_AWAY)] * 2,
    ]
    (left_out,) = receiver.of("delivery.suppressed")
    assert (left_out["phone"], left_out["reason_code"]) == (phone(ONLY_EMAIL_AND_SMS), "no_opt_in")
    assert [each["text"] for each in receiver.of("message.received")] == ["STOP"]
    changes = {(each["phone"], each["action"], each["route"]) for each in receiver.of("consent.changed")}
    assert changes >= {(phone(TICKS_THE_BOX), "opted_in", "shopify"), (phone(STAYS_AWAY), "opted_out", "reply")}
