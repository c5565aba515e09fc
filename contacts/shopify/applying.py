"""Applying a stored webhook. The outbox calls this, and calls it again if it fails."""

from collections.abc import Callable
from datetime import datetime, timedelta

import orjson
from django.db import transaction
from django.utils import timezone

from contacts.shopify import agreeing, catalogue, checkouts, fulfilments, payloads, people, privacy, sales
from contacts.shopify.facts import category_of
from contacts.shopify.models import Fulfilment, Outcome, Store, Webhook
from contacts.shopify.payloads import Body
from contacts.shopify.topics import CONSENT, KINDS, TAGS_ADDED, Kind
from crm.errors import Refusal
from crm.workspaces.tenancy import lock_workspace

KEPT_FOR = timedelta(days=30)


def apply_webhook(webhook_id: int) -> None:
    with lock_workspace():
        if webhook := Webhook.objects.filter(pk=webhook_id, outcome=Outcome.WAITING).first():
            try:
                with transaction.atomic():
                    note = _apply(webhook)
            except Refusal as refusal:
                note = refusal.message
            outcome = Outcome.SKIPPED if note else Outcome.APPLIED
            Webhook.objects.filter(pk=webhook_id).update(outcome=outcome, note=note, body="")
        _prune(timezone.now() - KEPT_FOR)


def apply_waiting_consent() -> None:
    """Before an erasure, after which an opt-out that has no number could not find its person."""
    waiting = Webhook.objects.filter(topic=CONSENT, outcome=Outcome.WAITING).order_by("received_at", "pk")
    for webhook_id in waiting.values_list("pk", flat=True):
        apply_webhook(webhook_id)


def _apply(webhook: Webhook) -> str:
    """Says why it was skipped, if it was. A refusal says so too, and leaves nothing behind."""
    store = Store.objects.first()
    if store is None:
        return "The shop had been disconnected."
    body, kind = orjson.loads(webhook.body), KINDS[webhook.topic]
    if kind == Kind.ORDER:
        sale = payloads.sale_in(body)
        return sales.record_sale(store, sale, as_of=sale.placed_at)
    if kind == Kind.TAGS:
        customer = people.customer_with(payloads.needed(payloads.id_in(body["customerId"]), "customerId"))
        at = payloads.needed(payloads.moment(body["occurredAt"]), "occurredAt")
        tags = map(payloads.text, payloads.listed(body["tags"]))
        people.change_tags(customer, tags, present=webhook.topic == TAGS_ADDED, at=at)
        return ""
    return _HANDLERS[kind](store, body, webhook.received_at) or ""


def _hear_customer(store: Store, body: Body, received_at: datetime) -> str:
    at = payloads.moment(body["updated_at"]) or received_at
    # Versions of the API before 2025-01 send the tags here.
    tags = [tag.strip() for tag in payloads.text(body.get("tags"), 20_000).split(",")]
    contact = people.record_customer(store, payloads.customer_in(body), updated_at=at, as_of=at, tags=tags)
    return "" if contact else people.NO_PHONE


def _hear_product(store: Store, body: Body, received_at: datetime) -> None:
    category = payloads.text(payloads.part(body.get("category")).get("name"))
    catalogue.record_product(
        payloads.needed(payloads.text(body["title"]), "title"),
        category_of(category, payloads.text(body.get("product_type"))),
        [payloads.text(payloads.part(variant).get("sku")) for variant in payloads.listed(body["variants"])],
        shopify_id=payloads.id_in(body["id"]),
        updated_at=payloads.moment(body.get("updated_at")) or received_at,
    )


def _prune(before: datetime) -> None:
    """As new ones come, so that nothing has to poll, and a day's worth at a time."""
    if Webhook.objects.filter(received_at__lt=before - timedelta(days=1)).exists():
        Webhook.objects.filter(received_at__lt=before).delete()
        Fulfilment.objects.filter(order=None, updated_at__lt=before).delete()


_HANDLERS: dict[Kind, Callable[[Store, Body, datetime], str | None]] = {
    Kind.CHECKOUT: checkouts.hear_checkout,
    Kind.FULFILMENT: fulfilments.hear_fulfilment,
    Kind.CUSTOMER: _hear_customer,
    Kind.CONSENT: agreeing.hear_consent,
    Kind.PRODUCT: _hear_product,
    Kind.DATA_REQUEST: privacy.hear_data_request,
    Kind.CUSTOMER_REDACTION: privacy.redact_customer,
    Kind.SHOP_REDACTION: privacy.redact_shop,
}
