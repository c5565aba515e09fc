"""The request bodies that integrators send most, as the schema shows them: by path, then by title."""

from typing import Any

_PHONE = "+919800000001"
_FIRST_NAME = {"field": "first_name", "fallback": "there"}
_ORDER_UPDATE = {"channel": "1", "to": _PHONE, "template": "order_update", "language": "en_US"}
_ORDER_UPDATE_VALUES = {"variables": {"1": _FIRST_NAME, "2": "#2041"}}
_OPT_IN = {"source": "Tick box at checkout", "at": "2026-11-02T10:15:00+05:30"}

EXAMPLES: dict[str, dict[str, dict[str, Any]]] = {
    "messages/": {
        "An order update": _ORDER_UPDATE | _ORDER_UPDATE_VALUES,
        "A reply, within 24 hours of their message": {"channel": "1", "to": _PHONE, "text": "It ships today."},
    },
    "messages/dry-run/": {"An order update": _ORDER_UPDATE | _ORDER_UPDATE_VALUES},
    "contacts/": {
        "A customer who opted in": {
            "phone": _PHONE,
            "name": "Sample Customer",
            "tags": ["vip"],
            "fields": {"City": "Pune"},
            "source": "Web shop",
            "opt_in": _OPT_IN,
        }
    },
    "contacts/bulk/": {
        "Two customers": {"contacts": [{"phone": _PHONE, "opt_in": _OPT_IN}, {"phone": "+919800000002"}]}
    },
    "opt-outs/": {"An unsubscribe elsewhere": {"phone": _PHONE, "evidence": "Turned offers off in their account"}},
    "orders/": {
        "A new order": {
            "external_id": "2041",
            "number": "#2041",
            "phone": _PHONE,
            "total": "1499.00",
            "currency": "INR",
            "lines": [{"product": "Cotton shirt", "category": "Shirts", "quantity": 1, "price": "1499.00"}],
        },
        "Its cancellation": {"external_id": "2041", "cancelled": True},
    },
    "checkouts/": {
        "A cart": {
            "external_id": "cart-77",
            "phone": _PHONE,
            "link": "https://shop.example/cart/77",
            "products": ["Cotton shirt"],
        }
    },
    "segments/": {
        "Those with a tag": {
            "name": "VIPs",
            "definition": {"match": "all", "conditions": [{"type": "tag", "op": "has", "value": "vip"}]},
        }
    },
    "campaigns/": {
        "An offer to one list": {
            "name": "Weekend sale",
            "channel": "1",
            "template": "1",
            "audience": {"sources": ["Web shop"]},
            "variables": {"1": _FIRST_NAME},
        }
    },
    "sequences/": {
        "One offer, an hour later": {
            "name": "Welcome",
            "channel": "1",
            "steps": [{"wait_seconds": 3600, "template": "1", "variables": {"1": _FIRST_NAME}}],
        }
    },
    "rules/": {
        "An answer to a keyword": {
            "name": "Opening hours",
            "when": {"type": "keyword", "keywords": ["hours"]},
            "then": [{"type": "send", "channel": "1", "text": "We are open from 10 to 8."}],
        }
    },
    "events/": {"Something in your own system": {"name": "back_in_stock", "phone": _PHONE}},
    "bulk-actions/": {"Tag by a filter": {"action": "add_tag", "tag": "sale", "who": {"filter": {"tag": "vip"}}}},
    "api-keys/": {"A key for a till": {"name": "Till", "scopes": ["contacts:write", "orders:write"]}},
}
