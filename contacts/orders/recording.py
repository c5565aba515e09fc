"""Recording orders, and keeping each buyer's `last_order_at` true to them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from contacts import identity, registry
from contacts.events import ORDER_RECORDED
from contacts.models import Contact
from contacts.orders.models import Order, OrderLine
from crm.errors import Refusal
from crm.events.outbox import publish
from crm.workspaces.tenancy import lock_workspace

# Room for a shop whose clock or time zone is wrong.
_FURTHEST_AHEAD = timedelta(days=1)


@dataclass(frozen=True)
class Line:
    product: str
    category: str = ""
    sku: str = ""
    quantity: int = 1
    price: Decimal | None = None


def record_order(
    external_id: str,
    *,
    phone: str | None = None,
    name: str = "",
    number: str | None = None,
    placed_at: datetime | None = None,
    total: Decimal | None = None,
    currency: str | None = None,
    cancelled: bool | None = None,
    city: str | None = None,
    cash_on_delivery: bool | None = None,
    status_link: str | None = None,
    lines: Sequence[Line] | None = None,
    is_backfill: bool = False,
    is_news: bool = True,
) -> tuple[Order, bool]:
    """Upsert by the shop's id: what is left out stays as it was. Also returns whether the order is new.

    An unknown buyer becomes a contact, without an opt-in. `name` only fills a blank. A backfill is history being
    loaded, which starts no rule by itself. One that is not news is not even offered to a rule for confirming.
    """
    if placed_at and placed_at > timezone.now() + _FURTHEST_AHEAD:
        raise Refusal("The order is dated in the future. Check the date and its time zone.", field="placed_at")
    given = {
        "number": number,
        "placed_at": placed_at,
        "total": total,
        "currency": currency and currency.upper(),
        "cancelled": cancelled,
        "city": city,
        "cash_on_delivery": cash_on_delivery,
        "status_link": status_link,
    }
    with lock_workspace():
        known = Order.objects.filter(external_id=external_id).first()
        if known is None:
            _require(phone=phone, total=total, currency=currency)
        order = known or Order(external_id=external_id, placed_at=timezone.now())
        earlier_buyer = order.contact_id
        if phone:
            order.contact, _ = identity.find_or_create(identity.read_address(phone, "phone"))
        if name and not order.contact.name:
            order.contact.name = name
            order.contact.save(update_fields=["name", "updated_at"])
        for field, value in given.items():
            if value is not None:
                setattr(order, field, value)
        order.save()
        if lines is not None:
            OrderLine.objects.filter(order=order).delete()
            OrderLine.objects.bulk_create(
                OrderLine(workspace_id=order.workspace_id, order=order, **asdict(line)) for line in lines
            )
        note_last_order([order.contact_id, earlier_buyer])
        publish(ORDER_RECORDED, order_id=order.pk, is_new=is_news and known is None, is_backfill=is_backfill)
    return order, known is None


def move_orders(keep: Contact, drop: Contact) -> None:
    Order.objects.filter(contact=drop).update(contact=keep, changed_at=timezone.now())


def _require(**values: object) -> None:
    for field, value in values.items():
        if value in (None, ""):
            raise Refusal(f"No order has this external_id yet, and a new one needs its {field}.", field=field)


def note_last_order(contact_ids: list[int]) -> None:
    latest = Order.objects.filter(contact=OuterRef("pk"), cancelled=False).order_by("-placed_at")
    Contact.objects.filter(pk__in=contact_ids).update(last_order_at=Subquery(latest.values("placed_at")[:1]))


registry.merge_steps.append(move_orders)
