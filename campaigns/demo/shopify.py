"""The sample shop's connection to Shopify. Its secret is random, so nothing can post to it."""

import secrets

import orjson
from django.utils import timezone

from contacts.shopify.connecting import save_store
from contacts.shopify.intake import store_webhook
from contacts.shopify.models import Store
from crm.workspaces.audit import Actor

_PRODUCTS = {"Indigo kurta": "Kurtas", "Brass diya": "Gifts"}


def connect_shopify(actor: Actor) -> None:
    save_store(Store(), actor, domain="sample-shop", signing_secret=secrets.token_hex())
    for number, (title, kind) in enumerate(_PRODUCTS.items(), start=1):
        product = {"id": number, "title": title, "product_type": kind, "variants": [], "updated_at": timezone.now()}
        store_webhook("products/update", orjson.dumps(product))
