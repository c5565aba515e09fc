from datetime import timedelta

from contacts import consent as ledger
from contacts import identity
from contacts.checkouts.models import Checkout
from contacts.erasing import erase_contacts
from contacts.models import ConsentRecord, Contact, Standing
from contacts.orders.models import Order
from contacts.orders.recording import record_order
from contacts.shopify.models import Customer, Store, Webhook
from crm.events.alerts import open_alerts
from crm.workspaces.audit import PRODUCT
from crm.workspaces.models import ApiKey, AuditEntry
from tests.contacts.shopify.storefront import (
    BIG,
    CONSENT,
    DOMAIN,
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
