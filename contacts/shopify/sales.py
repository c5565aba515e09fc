"""Orders, from a webhook or an export. Call under lock_workspace()."""

from datetime import datetime, timedelta

from django.utils import timezone

from contacts.checkouts.models import Checkout
from contacts.checkouts.recording import record_checkout
from contacts.importing.vocabulary import fold
from contacts.orders.recording import record_order
from contacts.shopify import agreeing, catalogue, fulfilments, people
from contacts.shopify.facts import Sale
from contacts.shopify.models import PREFIX, SeenOrder, Store
from contacts.traces.leaving import TRACES_KEPT

_TEST = "It is a test order, so it starts no rule and counts for no revenue."
_TOO_OLD = "It is an old order of somebody who is no contact, and may have been erased. An export would bring it in."
# An order that was placed longer than this before the shop was connected is history, however we hear of it.
_STILL_NEW = timedelta(minutes=10)


def record_sale(store: Store, sale: Sale, *, as_of: datetime) -> str:
    """Says why the order itself was not recorded, if it was not. Its checkout is over even so."""
    is_exported = sale.updated_at is None
    seen, _ = SeenOrder.objects.get_or_create(shopify_id=sale.shopify_id)
    if seen.is_erased:
        return people.ERASED
    is_outdated = bool(seen.updated_at and (sale.updated_at is None or sale.updated_at < seen.updated_at))
    is_first_report = seen.updated_at is None or seen.order_id is None
    seen.is_cancelled |= sale.is_cancelled
    seen.checkout_token = sale.checkout_token or seen.checkout_token
    if not is_outdated:
        seen.updated_at = sale.updated_at
    seen.save()
    checkout = Checkout.objects.filter(external_id=PREFIX + seen.checkout_token).first()
    if checkout and not checkout.completed:
        record_checkout(checkout.external_id, active_at=checkout.active_at, completed=True)
    if sale.is_test:
        return _TEST
    if is_outdated and seen.order:
        if seen.is_cancelled and not seen.order.cancelled:
            record_order(seen.order.external_id, cancelled=True, is_backfill=is_exported)
        return "" if is_exported else people.OUTDATED

    # An erasure is remembered only for so long.
    if seen.order is None and as_of < timezone.now() - TRACES_KEPT and people.is_stranger(sale.buyer):
        return _TOO_OLD
    contact = people.contact_for(store, sale.buyer, as_of=as_of, in_bulk=is_exported)
    contact = contact or (seen.order.contact if seen.order else checkout.contact if checkout else None)
    if contact and seen.order is None and people.is_recipient(contact, sale.buyer):
        contact = None
    is_past = is_exported or sale.placed_at < store.connected_at - _STILL_NEW
    # A later report keeps the tick, but may have a number that it was never given for.
    if is_first_report and not is_past:
        ticked_at = checkout.started_at if checkout else sale.placed_at
        agreeing.hear_tick_box(store, contact, sale.attributes, ticked_at, checkout)
    if contact is None:
        return people.NO_PHONE
    seen.order, _ = record_order(
        PREFIX + sale.shopify_id,
        phone=contact.address,
        number=sale.number,
        placed_at=sale.placed_at,
        total=sale.total,
        currency=sale.currency,
        cancelled=seen.is_cancelled,
        city=sale.buyer.city,
        cash_on_delivery=bool(set(map(fold, sale.owed_by)) & set(map(fold, store.cash_on_delivery_names))),
        status_link=sale.status_link,
        lines=catalogue.lines_for(sale.items),
        is_backfill=is_past,
        is_news=not is_past,
    )
    seen.save(update_fields=["order"])
    catalogue.remember_lines(seen.order, sale.items)
    fulfilments.join_early_ones(seen.order, sale.shopify_id, announce_since=None if is_exported else store.connected_at)
    return ""
