"""Shopify's three privacy requests."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from contacts import consent, identity, registry
from contacts.checkouts.models import Checkout
from contacts.erasing import erase_step
from contacts.models import Alias, Contact, Source, SourceMember
from contacts.notes.models import Note
from contacts.orders.models import Order
from contacts.orders.recording import note_last_order
from contacts.shopify import payloads
from contacts.shopify.connecting import disconnect, page_link
from contacts.shopify.models import (
    PREFIX,
    Customer,
    DataRequest,
    Fulfilment,
    Newcomer,
    Product,
    SeenOrder,
    Store,
    Webhook,
)
from contacts.shopify.payloads import Body
from contacts.traces import leaving
from crm.events.alerts import raise_alert, settle_alert
from crm.events.outbox import publish
from crm.text import counted
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import lock_workspace

SHOP_REDACTED = "shopify.shop_redacted"
SHOPIFY = Actor("Shopify")
_ROWS_PER_STEP = 200


def hear_data_request(store: Store, body: Body, received_at: datetime) -> None:
    person = payloads.customer_in(payloads.part(body["customer"]))
    request, is_new = DataRequest.objects.get_or_create(
        shopify_id=payloads.needed(payloads.id_in(payloads.part(body["data_request"]).get("id")), "data_request"),
        defaults={
            "shopify_customer_id": person.shopify_id,
            "phone_digest": identity.digest_of(person.phone) if person.phone else None,
            "shopify_order_ids": _ids(body.get("orders_requested")),
            "received_at": received_at,
        },
    )
    if is_new:
        advice = "Download what Wellsent holds about them, and pass it on within 30 days."
        raise_alert(_incident(request), "A Shopify customer has asked for their data", advice, page_link())


def answer_data_request(request: DataRequest, actor: Actor) -> dict[str, Any]:
    """Everything held about them, which is nothing if they are no contact."""
    digests = [request.phone_digest] if request.phone_digest else []
    ids = {
        *Customer.objects.filter(shopify_id=request.shopify_customer_id).values_list("contact", flat=True),
        *Contact.objects.filter(digest__in=digests).values_list("pk", flat=True),
        *Alias.objects.filter(digest__in=digests, left_at=None).values_list("contact", flat=True),
    }
    ids.update(_only_known_for(request.shopify_order_ids).values_list("pk", flat=True))
    found = [_all_about(contact) for contact in Contact.objects.filter(pk__in=ids - {None}).order_by("pk")]
    with lock_workspace():
        DataRequest.objects.filter(pk=request.pk).update(downloaded_at=timezone.now())
        settle_alert(_incident(request))
        audit.record(actor, "shopify.data_downloaded", f"Downloaded Shopify's data request {request.shopify_id}")
    return {"shopify_customer_id": request.shopify_customer_id, "contacts": found}


def redact_customer(store: Store, body: Body, received_at: datetime) -> None:
    """Their opt-out stays, as with any erasure. So do the bare ids, so that an old export cannot bring them back."""
    person, order_ids = payloads.customer_in(payloads.part(body["customer"])), _ids(body["orders_to_redact"])
    by_phone = identity.find(person.phone) if person.phone else None
    linked = Customer.objects.filter(shopify_id=person.shopify_id).values_list("contact", flat=True)
    found = [by_phone.pk if by_phone else None, *linked, *_only_known_for(order_ids).values_list("pk", flat=True)]
    ids = {pk for pk in found if pk}
    erase_step(Contact.objects.filter(pk__in=ids))
    if person.phone:
        leaving.remember([identity.digest_of(person.phone)])
    if person.shopify_id:
        blank: dict[str, Any] = {"is_redacted": True, "tags": {}, "email_digest": None}
        Customer.objects.update_or_create(shopify_id=person.shopify_id, defaults=blank)
    for order_id in order_ids:
        seen, _ = SeenOrder.objects.update_or_create(shopify_id=order_id, defaults={"is_erased": True})
        Checkout.objects.filter(external_id=PREFIX + seen.checkout_token).delete()
    _delete_orders(Order.objects.filter(external_id__in=[PREFIX + each for each in order_ids]))
    Fulfilment.objects.filter(order=None, shopify_order_id__in=order_ids).delete()
    audit.record(SHOPIFY, "shopify.customer_redacted", f"Erased {counted(len(ids), 'contact')} at a customer's request")


def redact_shop(store: Store, body: Body, received_at: datetime) -> None:
    publish(SHOP_REDACTED, list_name=store.list_name)
    advice = "Its orders and checkouts are being erased, with the contacts known only through it. Opt-outs are kept."
    raise_alert("shopify:redacted", f"Shopify asked for the data of {store} to be erased", advice, page_link())
    disconnect(store, SHOPIFY)


def erase_some_of_the_shop(list_name: str) -> None:
    """One short step, which asks for the next."""
    with lock_workspace():
        elsewhere = SourceMember.objects.filter(contact=OuterRef("contact")).exclude(source__name=list_name)
        if ids := _some(Newcomer.objects.filter(~Exists(elsewhere)), "contact"):
            erase_step(Contact.objects.filter(pk__in=ids))
        elif ids := _some(SeenOrder.objects.filter(order__isnull=False), "order"):
            _delete_orders(Order.objects.filter(pk__in=ids))
        else:
            Checkout.objects.filter(external_id__startswith=PREFIX).delete()
            SourceMember.objects.filter(source__in=Source.objects.filter(name=list_name)).delete()
            for model in (Customer, Newcomer, SeenOrder, Product, Fulfilment, DataRequest, Webhook):
                model.objects.all().delete()
            audit.record(SHOPIFY, "shopify.shop_redacted", "Erased the shop's data, as Shopify asked")
            return
        publish(SHOP_REDACTED, list_name=list_name)


def _only_known_for(order_ids: list[str]) -> QuerySet[Contact]:
    """A number on one of these orders may be a relative's, who is a customer in their own right."""
    theirs = Q(external_id__in=[PREFIX + each for each in order_ids])
    return Contact.objects.filter(
        Exists(Newcomer.objects.filter(contact=OuterRef("pk"))),
        ~Exists(Order.objects.filter(~theirs, contact=OuterRef("pk"))),
        pk__in=Order.objects.filter(theirs).values("contact"),
    )


def _all_about(contact: Contact) -> dict[str, Any]:
    orders = Order.objects.filter(contact=contact).prefetch_related("lines").order_by("placed_at")
    parcels = Fulfilment.objects.filter(order__contact=contact)
    held = {name: getattr(contact, name) for name in ("phone", "name", "tags", "fields", "marketing", "created_at")}
    held |= {
        "consent": list(consent.ledger(contact).values("action", "route", "at", "source", "evidence")),
        "notes": list(Note.objects.filter(contact=contact).values("text", "written_at")),
        "orders": [
            {name: getattr(order, name) for name in ("number", "placed_at", "amount", "cancelled", "city")}
            | {"products": [line.product for line in order.lines.all()]}
            for order in orders
        ],
        "parcels": list(parcels.values("carrier", "tracking_number", "updated_at")),
        "checkouts": list(Checkout.objects.filter(contact=contact).values("products", "started_at", "completed")),
    }
    for step in registry.disclosure_steps:
        held |= step(contact)
    return held


def _delete_orders(orders: QuerySet[Order]) -> None:
    buyers = list(orders.values_list("contact", flat=True))
    orders.delete()
    note_last_order(buyers)


def _some(rows: QuerySet[Any], column: str) -> list[int]:
    return list(rows.values_list(column, flat=True)[:_ROWS_PER_STEP])


def _ids(given: object) -> list[str]:
    return list(filter(None, map(payloads.id_in, payloads.listed(given))))


def _incident(request: DataRequest) -> str:
    return f"shopify:data_request:{request.pk}"
