"""The webhook address. It answers 200 only once every item is committed, and does nothing else."""

import hmac
import json
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import RequestDataTooBig
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from crm import keys
from crm.whatsapp import payloads
from crm.whatsapp.models import Channel
from deliveries.wakeups import wake_webhook_worker
from deliveries.webhooks.erased import digest_for

_CHANNELS_NAMED = """
    SELECT channel.id, channel.workspace_id, channel.webhook_key = %s, channel.phone_number_id, account.waba_id,
           channel.encrypted_app_secret
    FROM whatsapp_channel channel JOIN whatsapp_account account ON account.id = channel.account_id
    WHERE channel.webhook_key = %s OR channel.phone_number_id = ANY(%s) OR account.waba_id = ANY(%s)
"""
_STORE_ITEMS = """
    INSERT INTO deliveries_webhookitem (workspace_id, channel_id, kind, urgent, payload, digest, received_at, due_at)
    SELECT workspace, channel, kind, urgent, payload, digest, %s, %s
    FROM jsonb_to_recordset(%s::jsonb)
        AS item(workspace bigint, channel bigint, kind text, urgent bool, payload text, digest uuid)
"""


class _Addressee(NamedTuple):
    channel_id: int
    workspace_id: int
    owns_the_address: bool
    phone_number_id: str
    waba_id: str
    encrypted_app_secret: str


@csrf_exempt
@require_http_methods(["GET", "POST"])
def webhook(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "GET":
        return _handshake(request, key)
    try:
        body = request.body
    except RequestDataTooBig:
        return _plain("The body is larger than any that Meta sends.", 413)
    return receive(key, body, request.META.get("HTTP_X_HUB_SIGNATURE_256", ""))


def receive(key: str, body: bytes, signature: str) -> HttpResponse:
    """Any channel's address takes every channel's events: each goes to the channels whose own secret signed it."""
    items = _items_in(body) if signature else None
    named = _channels_named(key, items or [])
    signers = [
        channel for channel in named if payloads.is_signed(body, signature, keys.decrypt(channel.encrypted_app_secret))
    ]
    if not signers or not any(channel.owns_the_address for channel in named):
        return _plain(
            "The signature is missing or wrong. Check the app secret that this number was connected with.", 403
        )
    if items is None:
        return _plain("The body is not a JSON object, or is nested too deeply.", 400)
    _store(items, signers, timezone.now())
    return _plain("", 200)


def _items_in(body: bytes) -> list[payloads.Item] | None:
    try:
        # NaN and Infinity are not JSON, and PostgreSQL would refuse them later.
        parsed = json.loads(body, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return None
    return list(payloads.split(parsed)) if isinstance(parsed, dict) else None


def _channels_named(key: str, items: list[payloads.Item]) -> list[_Addressee]:
    numbers = list({item.phone_number_id for item in items})
    accounts = list({item.waba_id for item in items if not item.phone_number_id})
    with connection.cursor() as cursor:
        cursor.execute(_CHANNELS_NAMED, [key, key, numbers, accounts])
        return [_Addressee(*row) for row in cursor.fetchall()]


def _addressees(item: payloads.Item, signers: list[_Addressee]) -> Iterable[_Addressee]:
    if item.phone_number_id:
        return (channel for channel in signers if channel.phone_number_id == item.phone_number_id)
    return (channel for channel in signers if channel.waba_id == item.waba_id)


def _store(items: list[payloads.Item], signers: list[_Addressee], now: datetime) -> None:
    rows = [
        {
            "workspace": channel.workspace_id,
            "channel": channel.channel_id,
            "kind": item.kind,
            "urgent": item.urgent,
            "payload": json.dumps(item.payload, separators=(",", ":")),
            "digest": digest_for(channel.workspace_id, item),
        }
        for item in items
        for channel in _addressees(item, signers)
    ]
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(_STORE_ITEMS, [now, now, json.dumps(rows)])
        wake_webhook_worker()
    else:
        # Meta's "Test" button sends made-up ids. It still shows that the address and the secret are right.
        owners = [channel.channel_id for channel in signers if channel.owns_the_address]
        Channel.unscoped.filter(pk__in=owners).update(last_webhook_at=now)


def _handshake(request: HttpRequest, key: str) -> HttpResponse:
    channel = Channel.unscoped.filter(webhook_key=key).first()
    token = request.GET.get("hub.verify_token", "").encode(errors="replace")
    if (
        not channel
        or request.GET.get("hub.mode") != "subscribe"
        or not hmac.compare_digest(token, channel.verify_token.encode())
    ):
        return _plain("The verify token is wrong. Copy it again from the number's page in Wellsent.", 403)
    Channel.unscoped.filter(pk=channel.pk).update(webhook_verified_at=timezone.now())
    return _plain(request.GET.get("hub.challenge", ""), 200)


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status, headers={"X-Content-Type-Options": "nosniff"})
