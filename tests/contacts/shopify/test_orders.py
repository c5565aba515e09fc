import random
from datetime import timedelta
from decimal import Decimal

from django.db import transaction

from contacts.checkouts.models import Checkout
from contacts.checkouts.recording import unbought
from contacts.models import Contact
from contacts.orders.models import Order, OrderLine
from contacts.shopify.models import Fulfilment, Progress
from crm.events.outbox import handle_due_events
from tests.campaigns.automations.rules.conftest import from_event
from tests.contacts.shopify.storefront import (
    CONSENT,
    address,
    ago,
    checkout,
    consent,
    customer,
    fulfilment,
    item,
    order,
    product,
    tags,
    ticked,
)
from tests.shop import NAME, phone


def ready_made(rules, name, *then):
    recipe = next(each for each in rules.api.ok("GET", "rules/ready-made/")["results"] if each["name"] == name)
    return rules.add(recipe["when"], *then or recipe["then"])


def update(rules, value):
    return rules.template("order_update", **{"1": NAME, "2": from_event(value)})


def told(shop):
    return [(each.address, each.variables["2"]) for each in shop.rows() if each.delivered_at]


def test_any_order_of_arrival_and_any_repeat_ends_the_same(store, clock):
    clock.shift(timedelta(hours=1))
    placed = {"created_at": ago(minutes=40)}
    story = [
        ("customers/create", customer(phone=None, first_name="A", updated_at=ago(minutes=59))),
        ("customers/update", customer(updated_at=ago(minutes=58))),
        ("customer.tags_added", tags("VIP", "New", at=ago(minutes=57))),
        ("customer.tags_removed", tags("New", at=ago(minutes=56))),
        (CONSENT, consent("unsubscribed", at=ago(minutes=55))),
        (CONSENT, consent("subscribed", at=ago(minutes=54))),
        ("products/create", product(updated_at=ago(minutes=53))),
        ("products/update", product(category={"name": "Tunics"}, updated_at=ago(minutes=52))),
        ("checkouts/update", checkout(updated_at=ago(minutes=45))),
        ("orders/create", order(**placed, updated_at=ago(minutes=40))),
        ("orders/updated", order(**placed, updated_at=ago(minutes=30), current_total_price="1490.00")),
        ("fulfillments/create", fulfilment(updated_at=ago(minutes=20))),
        ("fulfillments/update", fulfilment(shipment_status="delivered", updated_at=ago(minutes=10))),
    ]
    chance = random.Random(7)
    for arrivals in [story, story[::-1], *(chance.sample(story * 2, len(story) * 2) for _ in range(2))]:
        with transaction.atomic():
            for topic, body in arrivals:
                store.post(topic, body)
            handle_due_events()
            buyer, parcel = Contact.objects.get(), Fulfilment.objects.get()
            assert (buyer.name, buyer.tags, buyer.marketing) == ("Asha Rao", ["VIP"], "opted_in")
            assert (parcel.order.total, parcel.progress) == (Decimal(1490), Progress.DELIVERED)
            assert OrderLine.objects.get().category == "Tunics"
            assert Checkout.objects.get().completed
            transaction.set_rollback(True)


def test_the_buyers_own_number_is_found_and_a_gifts_recipient_is_left_alone(store):
    guest = {"customer": None, "checkout_token": None}
    british = address("07400 123456", country_code="GB")
    gift = address("98000 00009", "Ravi Nair")
    assert store.tell("orders/create", order(number=1, **guest, billing_address=british, shipping_address=gift)) == ""
    assert "no usable phone" in store.tell("orders/create", order(number=2, **guest, shipping_address=gift))
    store.tell("orders/create", order(number=3, **guest, phone="555", shipping_address=address("098000 00003")))
    store.tell("customers/create", customer(4))
    store.tell("orders/create", order(number=4, customer=customer(4, phone=None)))
    assert "test order" in store.tell("orders/create", order(5, 5, test=True))
    assert dict(Order.objects.values_list("number", "contact__phone")) == {
        "#1001": "+447400123456",
        "#1003": phone(3),
        "#1004": phone(4),
    }
    assert Contact.objects.count() == 3


def test_a_gifts_order_does_not_go_to_the_recipient_whom_its_checkout_named_first(store):
    gift = {"customer": None, "shipping_address": address(phone(9), "Ravi Nair")}
    store.tell("checkouts/create", checkout(**gift))
    assert "no usable phone" in store.tell("orders/create", order(**gift, note_attributes=ticked()))
    assert Checkout.objects.get().completed and Contact.objects.get().marketing == "none"

    # A known buyer may give their own number for a gift.
    store.tell("customers/create", customer(2))
    own_number = {"customer": customer(2, phone=None), "shipping_address": address(phone(2), "Ravi Nair")}
    store.tell("orders/create", order(2, 2, **own_number))
    assert Order.objects.get().contact.phone == phone(2)


def test_names_that_differ_in_a_vowel_sign_are_two_people_and_in_an_accent_one(store):
    for number, (buyer, recipient) in enumerate([("मीना राव", "मोना राव"), ("José Paz", "JOSE PAZ")], 1):
        addresses = {"billing_address": address(name=buyer), "shipping_address": address(phone(number), recipient)}
        store.tell("orders/create", order(number, number, customer=None, **addresses))
    assert Contact.objects.get().phone == phone(2)


def test_a_checkout_whose_number_comes_after_they_bought_in_another_is_not_abandoned(store, clock):
    began = ago()
    clock.shift(600)
    store.tell("orders/create", order(checkout_token="another"))
    clock.shift(600)
    store.tell("checkouts/update", checkout(created_at=began))
    store.tell("checkouts/create", checkout(token="next"))
    assert [each.external_id for each in unbought()] == ["shopify:next"]


def test_purchases_tags_and_cities_reach_segments_and_a_refund_counts_for_nothing(store, api, clock):
    store.tell("products/create", product())
    store.tell("orders/create", order(1, 1, line_items=[item("Renamed", 999, sku="KUR-M")]))
    store.tell("orders/create", order(2, 2))
    store.tell("orders/create", order(3, 3, line_items=[item("Brass diya", 502)]))
    store.tell("customers/update", customer(1, tags="VIP, Pune", default_address=address(city="Nashik")))
    clock.shift(60)
    store.tell("orders/updated", order(2, 2, financial_status="refunded", current_total_price="0.00"))

    def count(subject, operator, value):
        definition = {"match": "all", "conditions": [{"type": subject, "op": operator, "value": value}]}
        made = api.ok("POST", "segments/", {"name": f"{subject} {value}", "definition": definition})
        return api.ok("GET", f"segments/{made['id']}/")["count"]

    assert [count("category", "is", "Kurtas"), count("tag", "has", "VIP"), count("city", "is", "Nashik")] == [
        1,
        1,
        1,
    ]
    assert Order.objects.get(cancelled=True).total == 1790


def test_each_ready_made_rule_sends_once_for_its_own_event(store, rules, shop, api, clock):
    api.ok("PATCH", store.route, {"cash_on_delivery_names": ["Cash on Delivery (COD)", "pay at door"]})
    confirmation = ready_made(rules, "Order confirmation", update(rules, "order_number"))
    ready_made(rules, "Cash-on-delivery confirmation", update(rules, "total"))
    shipping = ready_made(rules, "Shipping update", update(rules, "tracking_link"))
    rules.add({"type": "fulfilment", "parcel": "delivered"}, update(rules, "carrier"))

    # The parcel is heard of first, and the order three times before any worker runs.
    store.tell("fulfillments/create", fulfilment(tracking_url=None))
    for topic, body in [("orders/create", order()), ("orders/create", order()), ("orders/paid", order(note="x"))]:
        store.post(topic, body)
    store.post("orders/create", order(2, 2, financial_status="pending", payment_gateway_names=["Pay_at_Door"]))
    store.post("orders/updated", order(3, 3, created_at=ago(days=7)))
    rules.work()
    assert sorted(told(shop)) == [
        (phone(1), "#1001"),
        (phone(1), "https://marigold.example/orders/1"),
        (phone(2), "#1002"),
        (phone(2), "1,790.00 INR"),
    ]
    assert rules.results(confirmation) == ["fired", "fired"]

    for step in ("in_transit", "delivered", "in_transit"):
        clock.shift(3600)
        store.tell("fulfillments/update", fulfilment(shipment_status=step))
    store.tell("fulfillments/update", fulfilment(3, shipment_status="in_transit", created_at=ago(days=6)))
    store.tell("fulfillments/create", fulfilment(2, status="pending"))
    rules.work()
    assert [each for each in told(shop) if each[1] == "Blue Dart"] == [(phone(1), "Blue Dart")]
    assert len(shop.sent_to) == 5 and rules.results(shipping) == ["fired"]
    assert api.ok("GET", f"rules/{shipping}/dry-run/")["events"] == 2


def test_cancelling_at_the_confirmation_tags_them_and_is_no_opt_out(store, rules, shop):
    buttons = [{"type": "QUICK_REPLY", "text": each} for each in ("Confirm order", "Cancel order")]
    body = {"type": "BODY", "text": "Please confirm your order."}
    shop.add_template("confirm", [body, {"type": "BUTTONS", "buttons": buttons}], "UTILITY")
    ready_made(rules, "Cash-on-delivery confirmation", rules.template("confirm"))
    ready_made(rules, "Cash on delivery: they cancel")
    store.tell("orders/create", order(financial_status="pending", payment_gateway_names=["cash_on_delivery"]))
    rules.work()
    shop.handset(1).choose(shop.rows()[0].wamid, "Cancel order")
    rules.work()
    buyer = Contact.objects.get()
    assert (buyer.tags, buyer.marketing) == (["Cancelled at confirmation"], "none")
