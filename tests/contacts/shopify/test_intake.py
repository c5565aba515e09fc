from datetime import timedelta

from contacts.models import Contact
from contacts.orders.models import Order
from contacts.shopify.intake import is_signed
from contacts.shopify.models import Store, Webhook
from contacts.shopify.topics import KINDS
from crm.events.outbox import handle_due_events
from crm.workspaces.models import ApiKey
from tests.conftest import ApiClient
from tests.contacts.shopify import storefront as bodies
from tests.contacts.shopify.storefront import CONSENT, DOMAIN, Storefront, customer, order, tags

PAGE = "/w/shop/settings/shopify/"


def test_only_what_the_shop_signed_is_stored_and_it_is_applied_after_the_answer(store, api, other_workspace):
    assert is_signed(b'{"id":1}', "H19jdkTt0bdVHJbmH87mtfSa7ud+merMEAWsvbbRGkY=", "test-secret")
    rival = Storefront(ApiClient(other_workspace), store.client, signing_secret="theirs")
    refused = [
        store.post("orders/create", order(), secret="theirs"),
        store.post("orders/create", order(), secret=""),
        store.post("orders/create", order(), X_Shopify_Hmac_Sha256="é"),
        rival.post("orders/create", order()),
        store.post("orders/create", b"<order/>"),
        store.post("orders/create", order(), X_Shopify_Shop_Domain="another.myshopify.com"),
        store.post("shop/redact", {"shop_id": 1, "shop_domain": "another.myshopify.com"}),
    ]
    assert [each.status_code for each in refused] == [401, 401, 401, 401, 400, 403, 403]
    assert not Webhook.unscoped.exists()
    assert "signing secret" in api.ok("GET", store.route)["refusal"]

    assert store.post("orders/create", order()).status_code == 200
    assert not Order.objects.exists()
    handle_due_events()
    assert [(each.external_id, each.workspace.slug) for each in Order.unscoped.all()] == [
        ("shopify:820982911946154501", "shop")
    ]
    assert Webhook.objects.get().body == ""
    assert "no use" in store.tell("carts/update", {"token": "t", "line_items": []})


def test_a_body_is_taken_only_for_the_kind_that_it_is(store):
    samples = {
        "orders/create": order(),
        "checkouts/update": bodies.checkout(),
        "fulfillments/create": bodies.fulfilment(),
        "customers/update": customer(),
        "customer.tags_added": tags("VIP"),
        CONSENT: bodies.consent("subscribed"),
        "products/update": bodies.product(),
        "customers/data_request": bodies.privacy(orders_requested=[], data_request={"id": 1}),
        "customers/redact": bodies.privacy(orders_to_redact=[]),
        "shop/redact": {"shop_id": 9, "shop_domain": DOMAIN},
    }
    assert {KINDS[topic] for topic in samples} == set(KINDS.values())
    sms = {"id": 7001, "phone": "+919800000001", "sms_marketing_consent": {"state": "subscribed"}}
    draft = order(admin_graphql_api_id="gid://shopify/DraftOrder/1")
    for own_topic, body in [*samples.items(), ("", sms), ("", draft)]:
        taken_as = [topic for topic in samples if store.post(topic, body).status_code == 200]
        assert taken_as == ([own_topic] if own_topic else [])


def test_added_tags_cannot_be_played_again_as_removed_even_when_the_log_has_forgotten_them(store, clock):
    store.tell("customers/create", customer())
    added = tags("VIP")
    store.tell("customer.tags_added", added)
    store.tell("customer.tags_removed", added)
    assert Webhook.objects.count() == 2
    clock.shift(timedelta(days=32))
    store.tell("products/update", bodies.product())
    assert Webhook.objects.count() == 1
    store.tell("customer.tags_removed", added)
    assert Contact.objects.get().tags == ["VIP"]


def test_values_may_be_null_or_odd_and_the_webhook_is_still_settled(store):
    for topic, body in [("orders/updated", order()), ("checkouts/update", bodies.checkout())]:
        for odd in (None, [{"x": "\0"}], "9" * 300 + "\0"):
            optional = body.keys() - {"admin_graphql_api_id", "id", "token", "created_at", "total_price", "currency"}
            for keys in (optional, optional - {"customer"}, ["total_price"]):
                assert store.post(topic, body | dict.fromkeys(keys, odd)).status_code == 200
    handle_due_events()
    assert not Webhook.objects.filter(outcome="waiting").exists()
    assert Webhook.objects.filter(note="It has no readable “total_price”.").count() == 3


def test_an_apps_secret_works_beside_the_shops_and_for_an_hour_after_it_is_rotated(store, api, clock):
    api.ok("PATCH", store.route, {"app_secret": "old"})
    shown = api.ok("PATCH", store.route, {"app_secret": "new"})
    assert shown["has_app_secret"] and "app_secret" not in shown

    def accepted():
        secrets = ["test-secret", "old", "new"]
        return [each for each in secrets if store.post("orders/create", order(), secret=each).status_code == 200]

    assert accepted() == ["test-secret", "old", "new"]
    clock.shift(timedelta(minutes=61))
    assert accepted() == ["test-secret", "new"]
    assert api.call("POST", "shopify/shops/", {"domain": "second"}).status_code == 400
    ApiKey.objects.update(scopes=["orders:write"])
    assert api.call("PATCH", store.route, {"signing_secret": "mine"}).status_code == 403
    api.ok("DELETE", store.route)
    assert accepted() == []


def test_an_admin_sets_it_up_on_the_page_and_sees_the_last_event(clock, signed_in, client):
    admin = signed_in("admin")
    assert "ends in .myshopify.com" in admin.post(PAGE, {"domain": "www.marigold.example"}).text
    page = admin.post(PAGE, {"domain": "https://admin.shopify.com/store/Marigold/orders"}, follow=True)
    assert f"Waiting for the first event from {DOMAIN}" in page.text
    shopify = Storefront.__new__(Storefront)
    shopify.client, shopify.url = client, page.context["webhook_url"]
    assert shopify.post("orders/create", order(), secret="").status_code == 401
    assert "was turned away" in admin.get(PAGE).text

    settings = {"domain": DOMAIN, "cash_on_delivery_names": "COD, Pay at the door"}
    admin.post(PAGE, settings | {"signing_secret": " test-secret "})
    admin.post(PAGE, settings)
    assert Store.objects.get().cash_on_delivery_names == ["COD", "Pay at the door"]
    assert shopify.post("orders/create", order()).status_code == 200
    page = admin.get(PAGE)
    assert f"{DOMAIN} is connected" in page.text and "test-secret" not in page.text
    assert [each.topic for each in page.context["subscriptions"] if each.last_at] == ["orders/create"]
    assert shopify.url not in signed_in("viewer").get(PAGE).text


def test_a_shop_that_is_connected_anew_waits_for_its_own_first_event(store, api, client, clock, signed_in):
    store.tell("orders/create", order())
    api.ok("DELETE", store.route)
    clock.shift(60)
    assert api.ok("GET", Storefront(api, client).route)["last_event"] is None
    page = signed_in("admin").get(PAGE)
    assert "Waiting for the first event" in page.text
    assert not any(each.last_at for each in page.context["subscriptions"])
