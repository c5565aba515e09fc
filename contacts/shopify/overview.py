"""Which of the shop's webhooks have been heard from."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from contacts.shopify.models import Store, Webhook
from contacts.shopify.topics import CONSENT, TAGS_ADDED

# Topic, the event's name in Shopify's admin, and what it is for.
_TO_SET_UP = [
    ("orders/create", "Order creation", "Confirmations, segments and revenue"),
    ("orders/updated", "Order update", "Cancellations and refunds"),
    ("checkouts/create", "Checkout creation", "Cart reminders"),
    ("checkouts/update", "Checkout update", "Cart reminders"),
    ("fulfillments/create", "Fulfillment creation", "Shipping updates"),
    ("fulfillments/update", "Fulfillment update", "Tracking and delivery"),
    ("customers/create", "Customer creation", "Names and cities"),
    ("customers/update", "Customer update", "Names and cities"),
    (TAGS_ADDED, "Customer tags added", "Tags"),
    ("customer.tags_removed", "Customer tags removed", "Tags"),
    (CONSENT, "WhatsApp marketing consent update", "Opt-ins and opt-outs"),
    ("products/create", "Product creation", "Categories"),
    ("products/update", "Product update", "Categories"),
]


@dataclass(frozen=True)
class Subscription:
    topic: str
    name: str
    purpose: str
    last_at: datetime | None


def newest_webhooks(store: Store) -> QuerySet[Webhook]:
    """The log outlives a disconnection, and what an earlier address heard says nothing of this one."""
    return Webhook.objects.filter(received_at__gte=store.connected_at).defer("body").order_by("-received_at", "-pk")


def subscriptions(store: Store) -> list[Subscription]:
    times = newest_webhooks(store).order_by("-received_at").values_list("topic", "received_at")
    first, *others = [times.filter(topic=topic)[:1] for topic, _, _ in _TO_SET_UP]
    last = dict(first.union(*others, all=True))
    return [Subscription(topic, name, purpose, last.get(topic)) for topic, name, purpose in _TO_SET_UP]
