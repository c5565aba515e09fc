"""Parcels. One that is heard of before its order waits for it. Call under lock_workspace()."""

from datetime import datetime

from contacts.orders.models import Order
from contacts.shopify import payloads, people
from contacts.shopify.models import Fulfilment, Progress, SeenOrder, Store
from contacts.shopify.payloads import Body
from crm.errors import Refusal
from crm.events.outbox import publish

PROGRESSED = "fulfilment.progressed"
_FURTHER = {"out_for_delivery": Progress.OUT_FOR_DELIVERY, "delivered": Progress.DELIVERED}


def hear_fulfilment(store: Store, body: Body, received_at: datetime) -> None:
    shopify_id, order_id = (payloads.needed(payloads.id_in(body[key]), key) for key in ("id", "order_id"))
    at = payloads.moment(body.get("updated_at")) or received_at
    seen = SeenOrder.objects.filter(shopify_id=order_id).first()
    if seen and seen.is_erased:
        raise Refusal(people.ERASED)
    known = Fulfilment.objects.filter(shopify_id=shopify_id).first()
    parcel = known or Fulfilment(shopify_id=shopify_id, shopify_order_id=order_id, updated_at=at, progressed_at=at)
    if at < parcel.updated_at:
        raise Refusal(people.OUTDATED)
    status = payloads.text(body["status"])
    shipment = payloads.text(body.get("shipment_status"))
    progress = _FURTHER.get(shipment, Progress.SHIPPED) if status == "success" else Progress.NOT_SHIPPED
    has_moved = progress > parcel.progress
    if has_moved:
        parcel.progress, parcel.progressed_at = progress, at
    parcel.order, parcel.updated_at = seen.order if seen else None, at
    parcel.is_cancelled |= status == "cancelled"
    parcel.carrier = payloads.text(body.get("tracking_company")) or parcel.carrier
    parcel.tracking_number = payloads.text(body["tracking_number"]) or parcel.tracking_number
    parcel.tracking_link = payloads.link(body.get("tracking_url")) or parcel.tracking_link
    made_at = payloads.moment(body.get("created_at")) or at
    if known is None and progress == Progress.SHIPPED and made_at < store.connected_at.replace(microsecond=0):
        # It left before the shop was connected, and this is only news from along the way.
        has_moved, parcel.progressed_at = False, made_at
    parcel.save()
    if has_moved and parcel.order:
        publish(PROGRESSED, fulfilment_id=parcel.pk)


def join_early_ones(order: Order, shopify_order_id: str, *, announce_since: datetime | None) -> None:
    for parcel in Fulfilment.objects.filter(order=None, shopify_order_id=shopify_order_id):
        parcel.order = order
        parcel.save(update_fields=["order"])
        if announce_since and parcel.progressed_at >= announce_since.replace(microsecond=0):
            publish(PROGRESSED, fulfilment_id=parcel.pk)
