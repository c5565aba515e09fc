"""Recording checkouts. Reports may repeat, and come in any order."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from contacts import identity, registry
from contacts.checkouts.models import Checkout
from contacts.events import CHECKOUT_RECORDED
from contacts.models import Contact
from contacts.orders.models import Order
from crm.errors import Refusal
from crm.events.outbox import publish
from crm.workspaces.tenancy import lock_workspace


def record_checkout(
    external_id: str,
    *,
    phone: str | None = None,
    name: str = "",
    link: str | None = None,
    total: Decimal | None = None,
    currency: str | None = None,
    products: Sequence[str] | None = None,
    active_at: datetime | None = None,
    completed: bool = False,
    is_backfill: bool = False,
) -> tuple[Checkout, bool]:
    """Upsert by the shop's id: what is left out stays as it was. Also returns whether the checkout is new.

    An older report changes no detail, and nothing undoes a completion. An unknown buyer becomes a contact, without an
    opt-in. A backfill is history being loaded, which starts no rule by itself.
    """
    now = timezone.now()
    # Shops date their orders in whole seconds.
    at = min(active_at or now, now).replace(microsecond=0)
    given = {"link": link, "total": total, "currency": currency and currency.upper(), "products": products}
    with lock_workspace():
        known = Checkout.objects.filter(external_id=external_id).first()
        if known is None and not phone:
            raise Refusal("No checkout has this external_id yet, and a new one needs its phone.", field="phone")
        checkout = known or Checkout(external_id=external_id, started_at=at, active_at=at)
        if at >= checkout.active_at:
            checkout.active_at = at
            if phone:
                checkout.contact, _ = identity.find_or_create(identity.read_address(phone, "phone"))
            for field, value in given.items():
                if value is not None:
                    setattr(checkout, field, value)
        if name and not checkout.contact.name:
            checkout.contact.name = name
            checkout.contact.save(update_fields=["name", "updated_at"])
        checkout.started_at = min(checkout.started_at, at)
        checkout.completed |= completed
        checkout.save()
        publish(CHECKOUT_RECORDED, checkout_id=checkout.pk, is_backfill=is_backfill)
    return checkout, known is None


def unbought() -> QuerySet[Checkout]:
    """Any order since they began counts as buying, as they may have done so on another device."""
    since = Order.objects.filter(contact=OuterRef("contact"), cancelled=False, placed_at__gte=OuterRef("started_at"))
    return Checkout.objects.filter(~Exists(since), completed=False)


def move_checkouts(keep: Contact, drop: Contact) -> None:
    Checkout.objects.filter(contact=drop).update(contact=keep, changed_at=timezone.now())


registry.merge_steps.append(move_checkouts)
