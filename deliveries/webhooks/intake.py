"""The webhook address. It answers 200 only once every item is committed, and does nothing else."""

import hmac
import json
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

from django.core.exceptions import RequestDataTooBig
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from crm import keys
from crm.bulk import as_json
from crm.middleware import DATA_ONLY
from crm.nesting import is_too_deep
from crm.whatsapp import payloads
from crm.whatsapp.models import Channel
from crm.workspaces.models import Installation
from deliveries.wakeups import wake_webhook_worker
from deliveries.webhooks.erased import digest_for

_CHANNELS_NAMED = """
    SELECT channel.id, channel.workspace_id, channel.webhook_key, channel.phone_number_id, account.waba_id,
           channel.encrypted_app_secret
    FROM whatsapp_channel channel JOIN whatsapp_account account ON account.id = channel.account_id
    WHERE channel.webhook_key = ANY(%s) OR channel.phone_number_id = ANY(%s) OR account.waba_id = ANY(%s)
"""
_STORE_ITEMS = """
    INSERT INTO deliveries_webhookitem (workspace_id, channel_id, kind, urgent, payload, digest, received_at, due_at)
    SELECT workspace, channel, kind, urgent, payload, digest, %s, %s
    FROM jsonb_to_recordset(%s::jsonb)
        AS item(workspace bigint, channel bigint, kind text, urgent bool, payload text, digest uuid)
"""
PLAIN_TEXT = [("Content-Type", "text/plain; charset=utf-8"), ("X-Content-Type-Options", "nosniff"), *DATA_ONLY.items()]
# NaN and Infinity are not JSON, and PostgreSQL would refuse them later.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)
_ENCODER = json.JSONEncoder(separators=(",", ":"))
# Keyed by the stored value, which is read each time, so a changed secret binds the very next post.
_app_secret = lru_cache(maxsize=1024)(keys.decrypt)


class _Addressee(NamedTuple):
    channel_id: int
    workspace_id: int
    webhook_key: str
    phone_number_id: str
    waba_id: str
    encrypted_app_secret: str

    def is_named_by(self, item: payloads.Item) -> bool:
        return self.phone_number_id == item.phone_number_id if item.phone_number_id else self.waba_id == item.waba_id


class Reply(NamedTuple):
    status: HTTPStatus
    text: str = ""


_TAKEN = Reply(HTTPStatus.OK)
_UNSIGNED = Reply(
    HTTPStatus.FORBIDDEN, "The signature is missing or wrong. Check the app secret that this number was connected with."
)
_UNREADABLE = Reply(HTTPStatus.BAD_REQUEST, "The body is not a JSON object, or is nested too deeply.")


class Post(NamedTuple):
    key: str
    body: bytes
    signature: str
    # None when the body cannot be read.
    items: list[payloads.Item] | None

    @classmethod
    def read(cls, key: str, body: bytes, signature: str) -> "Post":
        return cls(key, body, signature, _items_in(body) if signature else None)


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
    [reply] = receive_all([Post.read(key, body, signature)])
    return _plain(reply.text, reply.status)


def receive_all(posts: list[Post]) -> list[Reply]:
    """Any channel's address takes every channel's events: each goes to the channels whose own secret signed it."""
    now, named = timezone.now(), _channels_named(posts)
    replies: list[Reply] = []
    rows: list[dict[str, object]] = []
    for post in posts:
        signers = _signers(post, named)
        replies.append(_UNSIGNED if not signers else _UNREADABLE if post.items is None else _TAKEN)
        if replies[-1] is not _TAKEN:
            continue
        if own_rows := _rows_for(post.items or [], signers):
            rows += own_rows
        else:
            # Meta's "Test" button sends made-up ids. It still shows that the address and the secret are right.
            owners = [channel.channel_id for channel in signers if channel.webhook_key == post.key]
            Channel.unscoped.filter(pk__in=owners).update(last_webhook_at=now)
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(_STORE_ITEMS, [now, now, as_json(rows)])
        wake_webhook_worker()
    return replies


def _items_in(body: bytes) -> list[payloads.Item] | None:
    try:
        parsed = _DECODER.decode(body.decode("utf-8-sig", "surrogatepass"))
    except (ValueError, RecursionError):
        return None
    return list(payloads.split(parsed)) if isinstance(parsed, dict) and not is_too_deep(parsed, body) else None


def _channels_named(posts: list[Post]) -> list[_Addressee]:
    items = [item for post in posts for item in post.items or []]
    numbers = list({item.phone_number_id for item in items})
    accounts = list({item.waba_id for item in items if not item.phone_number_id})
    with connection.cursor() as cursor:
        cursor.execute(_CHANNELS_NAMED, [list({post.key for post in posts}), numbers, accounts])
        return [_Addressee(*row) for row in cursor.fetchall()]


def _signers(post: Post, named: list[_Addressee]) -> list[_Addressee]:
    signers = [
        channel
        for channel in named
        if (channel.webhook_key == post.key or any(channel.is_named_by(item) for item in post.items or []))
        and payloads.is_signed(post.body, post.signature, _app_secret(channel.encrypted_app_secret))
    ]
    return signers if signers and _is_our_address(post.key, named) else []


def _is_our_address(key: str, named: list[_Addressee]) -> bool:
    is_in_use = any(channel.webhook_key == key for channel in named)
    return is_in_use or Installation.objects.filter(former_webhook_keys__contains=[key]).exists()


def _rows_for(items: list[payloads.Item], signers: list[_Addressee]) -> list[dict[str, object]]:
    return [
        {
            "workspace": channel.workspace_id,
            "channel": channel.channel_id,
            "kind": item.kind,
            "urgent": item.urgent,
            "payload": _ENCODER.encode(item.payload),
            "digest": digest_for(channel.workspace_id, item),
        }
        for item in items
        for channel in signers
        if channel.is_named_by(item)
    ]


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
    return HttpResponse(text, status=status, headers=dict(PLAIN_TEXT))
