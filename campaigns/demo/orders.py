"""The sample shop's order book for the past year."""

import random
from datetime import datetime, timedelta
from decimal import Decimal

from campaigns import audience
from campaigns.demo.people import REGULARS, SHOPIFY
from contacts.orders.models import Order, OrderLine
from contacts.orders.recording import note_last_order

_PRODUCTS = [
    ("Block-print kurta", "Kurtas", 1490),
    ("Indigo kurta", "Kurtas", 1790),
    ("Handwoven cotton saree", "Sarees", 3900),
    ("Cushion covers, set of two", "Home linen", 890),
    ("Quilted bedcover", "Home linen", 4200),
    ("Brass diya", "Gifts", 650),
]


def fill_order_book(until: datetime) -> None:
    """In bulk, as recording some two thousand orders one by one would keep a newcomer waiting."""
    chance, lines = random.Random(3), list[OrderLine]()
    buyers = list(audience.members({"sources": [SHOPIFY, REGULARS]}).order_by("pk"))
    for buyer in buyers:
        for _ in range(int(buyer.fields.get("Total Orders", 1))):
            (product, category, price), quantity = chance.choice(_PRODUCTS), chance.choice([1, 1, 1, 2])
            order = Order(
                workspace_id=buyer.workspace_id,
                contact=buyer,
                external_id=f"sample-{len(lines)}",
                placed_at=until - timedelta(days=chance.triangular(0, 365, 0)),
                total=Decimal(price * quantity),
                currency="INR",
                city=buyer.fields.get("City", "Pune"),
            )
            bought = {"product": product, "category": category, "quantity": quantity, "price": Decimal(price)}
            lines.append(OrderLine(workspace_id=buyer.workspace_id, order=order, **bought))
    orders = sorted((line.order for line in lines), key=lambda order: order.placed_at)
    for number, order in enumerate(orders, start=1001):
        order.number = f"#{number}"
    Order.objects.bulk_create(orders)
    OrderLine.objects.bulk_create(lines)
    note_last_order([buyer.pk for buyer in buyers])
