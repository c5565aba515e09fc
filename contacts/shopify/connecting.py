"""Connecting the shop, changing its settings and disconnecting it."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from contacts.shopify.models import Store
from crm import keys
from crm.errors import Refusal
from crm.links import absolute_url
from crm.workspaces import audit
from crm.workspaces.audit import Actor
from crm.workspaces.tenancy import current_workspace, lock_workspace

MAX_SECRET_LENGTH, MAX_SETTING_LENGTH, MAX_CASH_NAMES = 200, 100, 20
EARLIER_SECRET_LASTS = timedelta(hours=1)
_DOMAIN = re.compile(
    r"(?:https?://)?(?:admin\.shopify\.com/store/([a-z0-9-]{1,80})|([a-z0-9-]{1,80})(?:\.myshopify\.com)?)(?:[/?].*)?"
)


def connected_store() -> Store:
    store = Store.objects.first()
    if store is None:
        raise Refusal("No Shopify shop is connected. Connect it first, under Settings, then Shopify.")
    return store


def save_store(
    store: Store,
    actor: Actor,
    *,
    domain: str | None = None,
    signing_secret: str = "",
    app_secret: str = "",
    opt_in_attribute: str | None = None,
    cash_on_delivery_names: Sequence[str] | None = None,
) -> Store:
    """Give it `Store()` to connect a shop. What is left out stays, and so does a secret that is blank."""
    is_new = store.pk is None
    with lock_workspace():
        if is_new and (other := Store.objects.first()):
            raise Refusal(f"{other} is connected already. Use a workspace for each shop.", field="domain")
        if domain is not None:
            store.domain = _read_domain(domain)
        if signing_secret:
            store.encrypted_signing_secret = keys.encrypt(signing_secret)
        if app_secret:
            store.encrypted_earlier_app_secret, store.app_secret_changed_at = store.encrypted_app_secret, timezone.now()
            store.encrypted_app_secret = keys.encrypt(app_secret)
        if opt_in_attribute is not None:
            store.opt_in_attribute = opt_in_attribute
        if cash_on_delivery_names is not None:
            store.cash_on_delivery_names = _checked_names(cash_on_delivery_names)
        store.refused_at, store.refusal = None, ""
        store.save()
        action, verb = ("connected", "Connected") if is_new else ("changed", "Changed the settings of")
        audit.record(actor, f"shopify.{action}", f"{verb} the Shopify shop {store}")
    return store


def disconnect(store: Store, actor: Actor) -> None:
    """Its address stops working. Contacts and orders stay."""
    with lock_workspace():
        store.delete()
        audit.record(actor, "shopify.disconnected", f"Disconnected the Shopify shop {store}")


def secrets_of(store: Store, now: datetime) -> list[str]:
    held = [store.encrypted_signing_secret, store.encrypted_app_secret]
    if store.app_secret_changed_at and now - store.app_secret_changed_at < EARLIER_SECRET_LASTS:
        held.append(store.encrypted_earlier_app_secret)
    return [keys.decrypt(each) for each in held if each]


def webhook_url(store: Store, request: HttpRequest | None = None) -> str:
    return absolute_url(reverse("shopify_webhook", args=[store.webhook_key]), request)


def page_link() -> str:
    return reverse("shopify:home", args=[current_workspace().slug])


def _read_domain(text: str) -> str:
    found = _DOMAIN.fullmatch(text.strip().lower())
    if found is None:
        raise Refusal(
            "Give the address that ends in .myshopify.com. Shopify shows it under Settings, then Domains.",
            field="domain",
        )
    return f"{found[1] or found[2]}.myshopify.com"


def _checked_names(names: Sequence[str]) -> list[str]:
    if len(names) > MAX_CASH_NAMES or any(len(name) > MAX_SETTING_LENGTH for name in names):
        advice = f"Give up to {MAX_CASH_NAMES} names, of up to {MAX_SETTING_LENGTH} characters each."
        raise Refusal(advice, field="cash_on_delivery_names")
    return list(names)
