"""A pretend Shopify shop, which signs its webhooks and posts them to the real address."""

import base64
import hmac
import json
from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from crm.events.outbox import handle_due_events
from tests.shop import phone

DOMAIN, SECRET = "marigold.myshopify.com", "test-secret"
CONSENT = "customers_whats_app_marketing_consent/update"
# Too large for a float to hold.
BIG = 820982911946154500


class Storefront:
    def __init__(self, api, client, **settings):
        self.api, self.client = api, client
        connected = api.ok("POST", "shopify/shops/", {"domain": DOMAIN, "signing_secret": SECRET} | settings)
        self.route, self.url = f"shopify/shops/{connected['id']}/", connected["webhook_url"]

    def post(self, topic, body, *, secret=SECRET, **headers):
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        usual = {
            "X-Shopify-Topic": topic,
            "X-Shopify-Shop-Domain": DOMAIN,
            "X-Shopify-Webhook-Id": str(uuid4()),
            "X-Shopify-Hmac-Sha256": base64.b64encode(hmac.digest(secret.encode(), raw, "sha256")).decode(),
        }
        given = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.client.post(self.url, raw, "application/json", headers=usual | given)

    def tell(self, topic, body):
        """Post a webhook and apply it. Returns why it was skipped, if it was."""
        response = self.post(topic, body)
        assert response.status_code == 200, response.content
        handle_due_events()
        last = self.api.ok("GET", self.route)["last_event"]
        assert last is None or last["outcome"] != "waiting"
        return last and last["note"]


def ago(**span):
    return timezone.localtime(timezone.now() - timedelta(**span)).isoformat(timespec="seconds")


def address(number=None, name="Asha Rao", **more):
    first, last = name.split()
    return {"first_name": first, "last_name": last, "phone": number, "country_code": "IN", "city": "Pune"} | more


def customer(person=1, **more):
    return {
        "id": 7000 + person,
        "admin_graphql_api_id": f"gid://shopify/Customer/{7000 + person}",
        "first_name": "Asha",
        "last_name": "Rao",
        "email": f"shopper{person}@example.com",
        "phone": phone(person),
        "updated_at": ago(),
        "default_address": address(),
    } | more


def item(title="Indigo kurta", product_id=501, **more):
    return {"title": title, "product_id": product_id, "sku": None, "quantity": 1, "price": "1790.00"} | more


def checkout(person=1, **more):
    return {
        "token": f"token{person}",
        "abandoned_checkout_url": f"https://marigold.example/checkouts/token{person}/recover?key=k",
        "phone": None,
        "customer": customer(person),
        "billing_address": None,
        "shipping_address": [],
        "created_at": ago(),
        "updated_at": ago(),
        "completed_at": None,
        "total_price": "1790.00",
        "currency": "INR",
        "line_items": [item()],
        "note_attributes": [],
        "buyer_accepts_marketing": True,
        "buyer_accepts_sms_marketing": True,
    } | more


def order(person=1, number=1, **more):
    return {
        "id": BIG + number,
        "admin_graphql_api_id": f"gid://shopify/Order/{BIG + number}",
        "name": f"#{1000 + number}",
        "token": f"order{number}",
        "checkout_token": f"token{person}",
        "phone": None,
        "customer": customer(person),
        "billing_address": address(),
        "shipping_address": address(),
        "created_at": ago(),
        "updated_at": ago(),
        "cancelled_at": None,
        "test": False,
        "total_price": "1790.00",
        "currency": "INR",
        "financial_status": "paid",
        "payment_gateway_names": ["razorpay"],
        "order_status_url": f"https://marigold.example/orders/{number}",
        "line_items": [item()],
        "note_attributes": [],
        "buyer_accepts_marketing": True,
    } | more


def fulfilment(number=1, **more):
    return {
        "id": 300 + number,
        "order_id": BIG + number,
        "status": "success",
        "shipment_status": None,
        "tracking_company": "Blue Dart",
        "tracking_number": "7501",
        "tracking_url": "https://carrier.example/7501",
        "created_at": ago(),
        "updated_at": ago(),
        "line_items": [item()],
    } | more


def product(**more):
    variants = [{"id": 1, "sku": None}, {"id": 2, "sku": "KUR-M"}]
    usual = {"id": 501, "title": "Indigo kurta", "product_type": "Kurtas", "category": None, "variants": variants}
    return usual | {"updated_at": ago()} | more


def consent(state, person=1, *, at=None, collected_from="shopify"):
    given = {"state": state, "updated_at": at or ago(), "collected_from": collected_from}
    return {"customer_id": 7000 + person, "phone_number": phone(person), "whats_app_marketing_consent": given}


def tags(*names, person=1, at=None):
    return {"customerId": f"gid://shopify/Customer/{7000 + person}", "tags": list(names), "occurredAt": at or ago()}


def privacy(person=1, **more):
    about = {"id": 7000 + person, "email": f"shopper{person}@example.com", "phone": phone(person)}
    return {"shop_id": 9, "shop_domain": DOMAIN, "customer": about} | more


def ticked(value="yes"):
    return [{"name": "whatsapp_opt_in", "value": value}]
