"""What a webhook is about. Shopify signs the body and not the topic, so the body's own shape must agree with it."""

from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    ORDER = "order"
    CHECKOUT = "checkout"
    FULFILMENT = "fulfilment"
    CUSTOMER = "customer"
    TAGS = "tags"
    CONSENT = "consent"
    PRODUCT = "product"
    DATA_REQUEST = "data_request"
    CUSTOMER_REDACTION = "customer_redaction"
    SHOP_REDACTION = "shop_redaction"


TAGS_ADDED = "customer.tags_added"
CONSENT = "customers_whats_app_marketing_consent/update"
_TOPICS = {
    Kind.ORDER: [
        f"orders/{each}" for each in ("create", "updated", "paid", "cancelled", "fulfilled", "partially_fulfilled")
    ],
    Kind.CHECKOUT: ["checkouts/create", "checkouts/update"],
    Kind.FULFILMENT: ["fulfillments/create", "fulfillments/update"],
    Kind.CUSTOMER: ["customers/create", "customers/update"],
    Kind.TAGS: [TAGS_ADDED, "customer.tags_removed"],
    Kind.CONSENT: [CONSENT],
    Kind.PRODUCT: ["products/create", "products/update"],
    Kind.DATA_REQUEST: ["customers/data_request"],
    Kind.CUSTOMER_REDACTION: ["customers/redact"],
    Kind.SHOP_REDACTION: ["shop/redact"],
}
KINDS = {topic: kind for kind, topics in _TOPICS.items() for topic in topics}

# The keys that only this kind has together, and the type in its `admin_graphql_api_id` if it has one.
_SHAPES = {
    Kind.ORDER: ({"id", "financial_status", "line_items"}, "Order"),
    Kind.CHECKOUT: ({"token", "abandoned_checkout_url"}, "Checkout"),
    Kind.FULFILMENT: ({"id", "order_id", "status", "tracking_number"}, "Fulfillment"),
    Kind.CUSTOMER: ({"id", "first_name", "updated_at"}, "Customer"),
    Kind.TAGS: ({"customerId", "tags", "occurredAt"}, ""),
    Kind.CONSENT: ({"customer_id", "whats_app_marketing_consent"}, ""),
    Kind.PRODUCT: ({"id", "title", "variants"}, "Product"),
    Kind.DATA_REQUEST: ({"shop_domain", "customer", "data_request"}, ""),
    Kind.CUSTOMER_REDACTION: ({"shop_domain", "customer", "orders_to_redact"}, ""),
}


def kind_of(body: dict[str, Any]) -> Kind | None:
    # Every privacy topic has these two, so only a body with nothing else asks for the whole shop to be erased.
    if body.keys() == {"shop_id", "shop_domain"}:
        return Kind.SHOP_REDACTION
    gid = body.get("admin_graphql_api_id")
    fitting = [
        kind
        for kind, (needed, type_name) in _SHAPES.items()
        if needed <= body.keys() and (not gid or str(gid).startswith(f"gid://shopify/{type_name}/"))
    ]
    return fitting[0] if len(fitting) == 1 else None
