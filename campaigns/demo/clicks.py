"""What the sample shop's readers did with a tracked link."""

import random
from datetime import timedelta
from decimal import Decimal

from campaigns.models import Campaign
from contacts.orders.models import Order
from contacts.orders.recording import note_last_order
from deliveries import tracked_links

_CLICKS, _ORDERS = 45, 12
_TOTALS = [1490, 1490, 1790, 2980, 4200]


def click_and_buy(campaign: Campaign) -> None:
    assert campaign.batch is not None
    chance, orders = random.Random(4), list[Order]()
    readers = campaign.batch.deliveries.filter(read_at__isnull=False, opted_out_at=None).select_related("contact")
    for number, delivery in enumerate(readers.order_by("digest")[:_CLICKS], start=1):
        assert delivery.read_at is not None
        assert delivery.contact is not None
        clicked_at = delivery.read_at + timedelta(minutes=chance.triangular(1, 600, 1))
        tracked_links.note_click(delivery, clicked_at)
        if number <= _ORDERS:
            order = Order(
                workspace_id=campaign.workspace_id,
                contact=delivery.contact,
                external_id=f"sample-click-{number}",
                number=f"#{3800 + number}",
                placed_at=clicked_at + timedelta(minutes=chance.randint(5, 40)),
                total=Decimal(chance.choice(_TOTALS)),
                currency="INR",
            )
            orders.append(order)
    Order.objects.bulk_create(orders)
    note_last_order([order.contact_id for order in orders])
