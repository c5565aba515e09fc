"""Orders and checkouts. Call under lock_workspace()."""

from datetime import datetime, timedelta

from django.utils import timezone

from contacts.checkouts.models import Checkout
from contacts.checkouts.recording import record_checkout
from contacts.importing.vocabulary import fold
from contacts.models import Contact
from contacts.orders.recording import record_order
from contacts.shopify import agreeing, catalogue, fulfilments, payloads, people
from contacts.shopify.facts import Person, Sale, name_key
from contacts.shopify.models import PREFIX, SeenOrder, Store
from contacts.shopify.payloads import Body
from contacts.traces.leaving import TRACES_KEPT
from crm.errors import Refusal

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

    if seen.order is None and as_of < timezone.now() - TRACES_KEPT and people.is_stranger(sale.buyer):
        return _TOO_OLD
    contact = people.contact_for(store, sale.buyer, as_of=as_of, in_bulk=is_exported)
    contact = contact or (seen.order.contact if seen.order else checkout.contact if checkout else None)
    if contact and seen.order is None and _is_recipient(contact, sale.buyer):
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


def hear_checkout(store: Store, body: Body, received_at: datetime) -> None:
    token = payloads.needed(payloads.text(body["token"], 200), "token")
    at = payloads.moment(body.get("updated_at")) or received_at
    orders = list(SeenOrder.objects.filter(checkout_token=token))
    if any(order.is_erased for order in orders):
        raise Refusal(people.ERASED)
    person = payloads.buyer_in(body)
    contact = people.contact_for(store, person, as_of=at)
    before = Checkout.objects.filter(external_id=PREFIX + token).first()
    if contact is None and before is None:
        raise Refusal(people.NO_PHONE)
    items = payloads.items_in(body)
    checkout, _ = record_checkout(
        PREFIX + token,
        phone=contact.address if contact else None,
        link=payloads.link(body["abandoned_checkout_url"]),
        total=payloads.amount(body.get("total_price")),
        # Unlike an order's, a checkout's total is in the currency that the shopper sees.
        currency=payloads.currency(body.get("presentment_currency") or body.get("currency")),
        products=list(dict.fromkeys(item.name for item in items)),
        active_at=at,
        completed=bool(orders or body.get("completed_at") or body.get("closed_at")),
    )
    began = payloads.moment(body.get("created_at")) or checkout.started_at
    # Its number may come long after it began, and an order in between still counts as buying.
    Checkout.objects.filter(pk=checkout.pk, started_at__gt=began).update(started_at=began.replace(microsecond=0))
    # They may since have taken the tick away or corrected the number: the newest report counts, and then the order.
    if at >= checkout.active_at and not orders:
        buyer = None if _is_recipient(checkout.contact, person) else checkout.contact
        agreeing.hear_tick_box(store, buyer, payloads.attributes_in(body), began, before or checkout)


def _is_recipient(contact: Contact, buyer: Person) -> bool:
    """A checkout asks for the shipping address first, so until the billing one comes a gift looks like their own."""
    other = buyer.recipient
    return other is not None and (contact.phone, name_key(contact.name)) == (other.phone, name_key(other.name))
