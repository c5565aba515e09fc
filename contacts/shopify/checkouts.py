"""Checkouts, which Shopify reports again at each thing that the shopper does. Call under lock_workspace()."""

from datetime import datetime

from contacts.checkouts.models import Checkout
from contacts.checkouts.recording import record_checkout
from contacts.shopify import agreeing, payloads, people
from contacts.shopify.models import PREFIX, SeenOrder, Store
from contacts.shopify.payloads import Body
from crm.errors import Refusal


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
        buyer = None if people.is_recipient(checkout.contact, person) else checkout.contact
        agreeing.hear_tick_box(store, buyer, payloads.attributes_in(body), began, before or checkout)
