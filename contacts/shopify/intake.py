"""The address that Shopify posts to. It verifies, stores and answers; a worker applies."""

import base64
import hashlib
import hmac
import re
from datetime import timedelta

import orjson
from django.core.exceptions import RequestDataTooBig
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from contacts.identity import digest_of
from contacts.shopify.connecting import secrets_of
from contacts.shopify.models import Outcome, Store, Webhook
from contacts.shopify.topics import KINDS, kind_of
from crm.events.outbox import publish
from crm.nesting import is_too_deep
from crm.workspaces.tenancy import in_workspace

RECEIVED = "shopify.received"
_UNSIGNED = "Its signature is missing or wrong. Copy the signing secret from Shopify again."
_UNUSED = "Wellsent has no use for this topic. You can delete its webhook in Shopify."
_NOTE_REFUSALS_EVERY = timedelta(seconds=10)


@csrf_exempt
@require_POST
def webhook(request: HttpRequest, key: str) -> HttpResponse:
    store = Store.unscoped.select_related("workspace").filter(webhook_key=key).first()
    if store is None:
        return _plain(_UNSIGNED, 401)
    try:
        body = request.body
    except RequestDataTooBig:
        return _refuse(store, "Its body is too large.", 413)
    signature = request.headers.get("X-Shopify-Hmac-Sha256", "")
    if not any(is_signed(body, signature, secret) for secret in secrets_of(store, timezone.now())):
        return _refuse(store, _UNSIGNED, 401)
    try:
        parsed = orjson.loads(body)
    except orjson.JSONDecodeError:
        parsed = None
    if not isinstance(parsed, dict) or is_too_deep(parsed, body):
        return _refuse(
            store, "Its body is not a JSON object, or is nested too deeply. Choose the format JSON in Shopify.", 400
        )
    # An app's secret signs for every shop that has the app.
    named = [request.headers.get("X-Shopify-Shop-Domain", store.domain), parsed.get("shop_domain", store.domain)]
    if other := next((str(domain) for domain in named if str(domain).lower() != store.domain), None):
        return _refuse(store, f"It came from {_tidy(other)}. If that is your shop, correct its address here.", 403)
    topic = _tidy(request.headers.get("X-Shopify-Topic", ""))
    if not topic or (topic in KINDS and kind_of(parsed) != KINDS[topic]):
        return _refuse(store, f"Its body is not what Shopify sends for the topic “{topic}”.", 400)
    with in_workspace(store.workspace):
        store_webhook(topic, body)
    return _plain("", 200)


def is_signed(body: bytes, signature: str, secret: str) -> bool:
    expected = base64.b64encode(hmac.digest(secret.encode(), body, "sha256"))
    return hmac.compare_digest(expected, signature.encode(errors="replace"))


@transaction.atomic
def store_webhook(topic: str, body: bytes) -> None:
    """Adding and removing tags have one shape and so one kind: a body counts only under its first topic."""
    fingerprint = digest_of(f"shopify:{KINDS.get(topic, topic)}:{hashlib.sha256(body).hexdigest()}")
    details = {"body": body.decode()} if topic in KINDS else {"outcome": Outcome.SKIPPED, "note": _UNUSED}
    stored, is_new = Webhook.objects.get_or_create(fingerprint=fingerprint, defaults={"topic": topic, **details})
    if is_new:
        publish(RECEIVED, webhook_id=stored.pk)
    else:
        # Shopify's test button sends the same body each time, and whoever pressed it is watching the page.
        Webhook.objects.filter(pk=stored.pk).exclude(outcome=Outcome.WAITING).update(received_at=timezone.now())


def _refuse(store: Store, why: str, status: int) -> HttpResponse:
    now = timezone.now()
    if store.refused_at is None or now - store.refused_at >= _NOTE_REFUSALS_EVERY:
        Store.unscoped.filter(pk=store.pk).update(refused_at=now, refusal=why)
    return _plain(why, status)


def _tidy(name: str) -> str:
    return re.sub(r"[^a-z0-9_./-]", "", name[:100].lower())


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status, headers={"X-Content-Type-Options": "nosniff"})
