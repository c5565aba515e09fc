from datetime import timedelta

from django.utils import timezone

from contacts import consent as ledger
from contacts import identity
from contacts.checkouts.models import Checkout
from contacts.erasing import erase_contacts
from contacts.models import ConsentRecord, Contact, Route, Standing
from contacts.orders.models import Order
from contacts.orders.recording import record_order
from contacts.shopify.agreeing import SUBSCRIBED, TICKED
from contacts.shopify.models import Customer, Store, Webhook
from contacts.traces.models import Trace
from crm.events.alerts import open_alerts
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import ApiKey, AuditEntry
from tests.contacts.shopify.storefront import (
    BIG,
    CONSENT,
    DOMAIN,
    address,
    ago,
    checkout,
    consent,
    customer,
    fulfilment,
    order,
    privacy,
    ticked,
)
from tests.shop import phone


def marketing(person=1):
    return identity.find(phone(person)).marketing


def test_only_whatsapp_consent_or_the_tick_box_opts_somebody_in(store):
    subscribed = {"state": "subscribed"}
    store.tell("customers/update", customer(email_marketing_consent=subscribed, sms_marketing_consent=subscribed))
    store.tell("customers_marketing_consent/update", {"phone": phone(1), "sms_marketing_consent": subscribed})
    store.tell("checkouts/update", checkout(note_attributes=[{"name": "sms_opt_in", "value": "yes"}, *ticked("false")]))
    store.tell("orders/create", order())
    for state in ("pending", "never_subscribed", None):
        store.tell(CONSENT, consent(state))
    assert marketing() == "none" and not ConsentRecord.objects.exists()

    store.tell(CONSENT, consent("subscribed"))
    store.tell("checkouts/create", checkout(2, note_attributes=ticked("on")))
    store.tell("orders/create", order(2, 2, note_attributes=ticked("on")))
    store.tell("orders/create", order(3, 3, note_attributes=ticked(True)))
    assert [marketing(person) for person in (1, 2, 3)] == ["opted_in"] * 3
    assert list(ConsentRecord.objects.filter(action="opted_in").values_list("route", flat=True)) == ["shopify"] * 3


def test_an_orders_tick_does_not_pass_to_a_number_that_it_is_given_later(store, clock):
    placed = {"created_at": ago(), "note_attributes": ticked()}
    store.tell("orders/create", order(**placed))
    for _ in range(2):
        clock.shift(3600)
        store.tell("orders/updated", order(**placed, customer=customer(phone=phone(2))))
    assert (marketing(1), marketing(2)) == ("opted_in", "none")


def test_an_opt_out_gives_way_only_to_their_own_later_yes(store, clock):
    store.tell("checkouts/create", checkout(note_attributes=ticked()))
    clock.shift(3600)
    ledger.staff_opt_out(Contact.objects.get(), PRODUCT)
    clock.shift(3600)
    store.tell("orders/create", order(note_attributes=ticked()))
    store.tell(CONSENT, consent("subscribed", at=ago(minutes=90)))
    store.tell(CONSENT, consent("subscribed", collected_from="other"))
    assert marketing() == "opted_out"
    store.tell(CONSENT, consent("subscribed", at=ago(minutes=5)))
    store.tell(CONSENT, consent("unsubscribed", at=ago(minutes=10)))
    assert marketing() == "opted_in"
    store.tell(CONSENT, consent("unsubscribed") | {"phone_number": None})
    assert marketing() == "opted_out"

    store.tell(CONSENT, consent("unsubscribed", 2))
    assert identity.find(phone(2)) is None
    store.tell("checkouts/create", checkout(2, note_attributes=ticked()))
    assert marketing(2) == "opted_out"


def test_an_opt_out_without_a_number_waits_for_the_customers(store, clock):
    for person in (1, 2, 3):
        assert store.tell(CONSENT, consent("unsubscribed", person) | {"phone_number": None}) == ""
    clock.shift(60)
    for name in ("Asha", "Aasha"):
        store.tell("customers/update", customer(1, first_name=name))
    store.tell("orders/create", order(2, 2, note_attributes=ticked()))
    store.tell(CONSENT, consent("subscribed", 3))
    assert [marketing(person) for person in (1, 2, 3)] == ["opted_out", "opted_out", "opted_in"]
    assert ConsentRecord.objects.filter(action="opted_out").count() == 3


def test_an_opt_out_that_is_still_waiting_outlives_an_erasure(store, shop):
    store.tell("customers/create", customer())
    store.post(CONSENT, consent("unsubscribed") | {"phone_number": None})
    erase_contacts(Contact.objects.all(), PRODUCT)
    assert shop.contact(1).marketing == "opted_out"


def test_unticking_the_box_takes_back_the_opt_in_that_it_gave(store, clock):
    began = {"created_at": ago()}
    for attributes, expected in [(ticked(), "opted_in"), (ticked("no"), "none"), (ticked(), "opted_in"), ([], "none")]:
        clock.shift(60)
        store.tell("checkouts/update", checkout(**began, note_attributes=attributes))
        assert marketing() == expected
    store.tell("checkouts/update", checkout(**began, updated_at=ago(seconds=30), note_attributes=ticked()))
    assert marketing() == "none"
    assert [line.action for line in ledger.ledger(Contact.objects.get())] == ["withdrawn", "opted_in"] * 2

    store.tell("checkouts/create", checkout(2, note_attributes=ticked()))
    store.tell("orders/create", order(2, 2, note_attributes=ticked("no")))
    store.tell("checkouts/update", checkout(2, note="late", note_attributes=ticked()))
    assert marketing(2) == "none"


def test_unticking_leaves_every_other_answer_as_it_was(store, clock):
    for person in (1, 2, 3, 4):
        store.tell("customers/create", customer(person))
    ledger.record_opt_in(identity.find(phone(1)), "At the fair", route=Route.IMPORT, actor=PRODUCT)
    ledger.record_no(identity.find(phone(2)), route=Route.REPLY, at=timezone.now(), evidence="No", about="")
    store.tell("checkouts/create", checkout(3, token="earlier", note_attributes=ticked()))
    clock.shift(60)
    for person in (1, 2, 3, 4):
        store.tell("checkouts/create", checkout(person, note_attributes=ticked()))
    store.tell(CONSENT, consent("subscribed", 4))
    for person in (1, 2, 3, 4):
        store.tell("checkouts/update", checkout(person))
    answers = [(each.opt_in_source, bool(each.declined_at)) for each in Contact.objects.order_by("pk")]
    assert answers == [("At the fair", False), ("", True), (TICKED, False), (SUBSCRIBED, False)]


def test_a_tick_leaves_a_number_that_proves_not_to_be_the_buyers(store):
    def gift(person):
        return {"customer": None, "shipping_address": address(phone(person), "Ravi Nair"), "note_attributes": ticked()}

    for person in (1, 2, 3):
        store.tell("checkouts/create", checkout(person, **gift(person)))
    store.tell("checkouts/update", checkout(1, **gift(1), billing_address=address()))
    store.tell("orders/create", order(2, 2, **gift(2)))
    store.tell("checkouts/update", checkout(3, **gift(3), phone=phone(4)))
    assert [marketing(person) for person in (1, 2, 3, 4)] == ["none", "none", "none", "opted_in"]

    store.tell("checkouts/create", checkout(5, **gift(5) | {"customer": customer(5, phone=None)}))
    assert identity.find(phone(5)) is None


def test_only_shopping_again_brings_back_somebody_whom_staff_erased_long_ago(store, shop, clock):
    placed = {"created_at": ago(days=1)}
    store.tell("customers/create", customer(1))
    shop.contact(2)
    erase_contacts(Contact.objects.all(), PRODUCT)
    clock.shift(timedelta(days=20))
    Trace.objects.all().delete()
    for topic, body in [
        ("orders/updated", order(1, 1, **placed)),
        ("orders/updated", order(2, 2, **placed)),
        ("customers/update", customer(1)),
    ]:
        assert "erased" in store.tell(topic, body)
    assert not Contact.objects.exists()

    store.tell("orders/create", order(1, 3))
    store.tell("customers/update", customer(1, first_name="Aasha"))
    assert Contact.objects.get().name == "Aasha Rao"


def test_a_data_request_is_put_to_an_admin_with_all_that_is_held(store, shop, api, signed_in):
    store.tell("orders/create", order())
    store.tell("orders/create", order(2, 2))
    shop.handset(1).text("Where is my kurta?")
    shop.hear()
    store.tell("customers/data_request", privacy(orders_requested=[BIG + 1], data_request={"id": 55}))
    assert [alert.title for alert in open_alerts()] == ["A Shopify customer has asked for their data"]
    (asked,) = api.ok("GET", "shopify/data-requests/")["results"]
    download = signed_in("admin").get(f"/w/shop/settings/shopify/data-requests/{asked['id']}/").json()
    (held,) = download["contacts"]
    assert (held["phone"], [each["number"] for each in held["orders"]]) == (phone(1), ["#1001"])
    assert [each["text"] for each in held["messages_from_them"]] == ["Where is my kurta?"]
    assert not open_alerts()
    route = f"shopify/data-requests/{asked['id']}/data/"
    assert api.ok("GET", route)["contacts"][0]["phone"] == phone(1)
    ApiKey.objects.update(scopes=["orders:write"])
    assert api.call("GET", route).status_code == 403


def test_a_redacted_or_erased_customer_goes_and_late_news_does_not_bring_them_back(store, clock):
    for person in (1, 2, 3):
        store.tell("checkouts/create", checkout(person))
        store.tell("orders/create", order(person, person))
    store.tell(CONSENT, consent("unsubscribed"))
    late = [
        (topic, body)
        for person in (1, 2)
        for topic, body in [
            ("customers/update", customer(person)),
            ("checkouts/update", checkout(person, note="late")),
            ("fulfillments/create", fulfilment(person)),
            (CONSENT, consent("subscribed", person)),
        ]
    ]
    clock.shift(60)
    store.tell("customers/redact", privacy(orders_to_redact=[BIG + 1]))
    assert "Erased 1 contact " in AuditEntry.objects.get(action="shopify.customer_redacted").summary
    erase_contacts(Contact.objects.filter(phone=phone(2)), PRODUCT)
    assert all("erased" in store.tell(topic, body) for topic, body in late)
    clock.shift(timedelta(days=20))
    assert "erased" in store.tell("orders/updated", order(2, 2))
    assert [each.phone for each in Contact.objects.all()] == [phone(3)]
    assert (Order.objects.count(), Checkout.objects.count()) == (1, 1)
    assert Standing.objects.get().opted_out_at
    assert not Webhook.objects.exclude(body="").exists()


def test_redacting_the_shop_erases_what_came_from_it_and_keeps_the_rest(store, shop):
    known_before = shop.contact(1)
    record_order("till-1", phone=phone(1), total=5, currency="INR")
    for person in (1, 2, 3):
        store.tell("checkouts/create", checkout(person))
        store.tell("orders/create", order(person, person))
    on_another_list = shop.contact(3, source="Fair")
    assert store.post("shop/redact", {"shop_id": 9, "shop_domain": DOMAIN}).status_code == 200
    shop.work()
    assert set(Contact.objects.all()) == {known_before, on_another_list}
    assert [each.external_id for each in Order.objects.all()] == ["till-1"]
    assert not any(model.objects.exists() for model in (Checkout, Customer, Webhook, Store))
