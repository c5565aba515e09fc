"""`Idempotency-Key`: the first POST with a key is carried out, and each repeat gets its answer."""

import hashlib
import json
import re
import time
from datetime import datetime, timedelta
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction
from django.db.models import Q
from django.http import HttpResponseBase, QueryDict
from django.utils import timezone
from rest_framework.exceptions import APIException
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from crm import keys
from crm.api.models import KeptAnswer
from crm.errors import Refusal
from crm.workspaces.tenancy import current_workspace

HEADER = "Idempotency-Key"
KEPT_FOR = timedelta(hours=24)
WAIT_SECONDS = 30.0
# No request takes this long. It matters when a machine is lost, as PostgreSQL is then slow to free its lock.
ABANDONED_AFTER = timedelta(minutes=5)
_BROKE_OFF = 500
# A phone number, or the user id of somebody who hides theirs.
_ADDRESS = re.compile(r"\+[0-9]{6,15}|(?<=\")[A-Z]{2}\.[A-Za-z0-9.]{1,137}(?=\")")


class Repeat(Exception):
    def __init__(self, kept: KeptAnswer) -> None:
        data = json.loads(keys.decrypt(kept.body) or "null")
        self.answer = Response(data, status=kept.status, headers={"Idempotent-Replayed": "true"})


class Conflict(APIException):
    status_code = 409


def claim(request: Request) -> KeptAnswer | None:
    """The row to `settle` once the request has its answer. Raises `Repeat` if it has had one before."""
    given = request.headers.get(HEADER, "")
    if not given:
        return None
    key, asked = _digest(f"{HEADER} {given}"), _fingerprint(request)
    give_up_at = time.monotonic() + WAIT_SECONDS
    while True:
        with transaction.atomic():
            kept, is_first = KeptAnswer.objects.get_or_create(key=key, defaults={"request": asked})
            if is_first:
                # Before anybody can see the row, and until it is settled or this process dies.
                _use_lock("pg_advisory_lock", kept)
                return kept
        _answer_if_settled(kept, asked)
        if time.monotonic() > give_up_at:
            raise Conflict("The first request with this key is still running. Send it again shortly.", "still_running")
        time.sleep(0.05)


def settle(kept: KeptAnswer, response: HttpResponseBase | None, *, is_personal: bool) -> None:
    try:
        _keep(kept, response, is_personal=is_personal)
    finally:
        _use_lock("pg_advisory_unlock", kept)


def forget(digests: list[UUID]) -> None:
    """Empties the answers that name these people, and those that may be about anybody."""
    # A request under way may have read them already, so it is told whom it must not keep.
    for running in KeptAnswer.objects.filter(status=None).select_for_update():
        running.mentions = [*(running.mentions or []), *digests]
        running.save(update_fields=["mentions"])
    settled = KeptAnswer.objects.exclude(status=None)
    settled.filter(Q(mentions__overlap=digests) | Q(mentions=[])).update(body="", mentions=None)


def expire(now: datetime) -> None:
    KeptAnswer.unscoped.filter(created_at__lt=now - KEPT_FOR).delete()


def _keep(kept: KeptAnswer, response: HttpResponseBase | None, *, is_personal: bool) -> None:
    """Only a success is kept. A refused request changed nothing, so it may be corrected and sent with the same key."""
    row = KeptAnswer.objects.filter(pk=kept.pk)
    if response is None or response.status_code >= 500:
        # The fault may have come after the work was committed, so the key stays used.
        row.update(status=_BROKE_OFF)
        return
    if not isinstance(response, Response) or response.status_code >= 400:
        row.delete()
        return
    body = JSONRenderer().render(response.data).decode()
    mentions = [_digest(address) for address in set(_ADDRESS.findall(body))]
    with transaction.atomic():
        erased_meanwhile = row.select_for_update().values_list("mentions", flat=True).first()
        if erased_meanwhile and (set(erased_meanwhile) & set(mentions) if mentions else is_personal):
            row.update(status=response.status_code, mentions=None)
        else:
            about = mentions if mentions or is_personal else None
            row.update(status=response.status_code, body=keys.encrypt(body), mentions=about)


def _answer_if_settled(kept: KeptAnswer, asked: UUID) -> None:
    if kept.request != asked:
        advice = f"This {HEADER} was used for a different request. Use a new key for each one."
        raise Refusal(advice, field=HEADER, code="idempotency_key_reused")
    if kept.status and kept.body:
        raise Repeat(kept)
    if kept.status and kept.status != _BROKE_OFF:
        advice = "This request was carried out. A contact has been erased since, so its answer is gone. Do not resend."
        raise Conflict(advice, "answer_erased")
    if kept.status == _BROKE_OFF or _is_abandoned(kept):
        advice = "The server stopped during this request. Look whether it took effect; if not, send it with a new key."
        raise Conflict(advice, "interrupted")


def _is_abandoned(kept: KeptAnswer) -> bool:
    is_over = timezone.now() - kept.created_at > ABANDONED_AFTER or _use_lock("pg_try_advisory_xact_lock_shared", kept)
    # Read again, as it may have been settled between our reading of it and the freeing of its lock.
    return is_over and KeptAnswer.objects.filter(pk=kept.pk, status=None).exists()


def _use_lock(function: str, kept: KeptAnswer) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtext('kept answer'), %s::int)", [kept.pk % 2**31])
        return bool(cursor.fetchone()[0])


def _fingerprint(request: Request) -> UUID:
    body = request.data
    if isinstance(body, QueryDict):
        body = {name: [_part(value) for value in values] for name, values in body.lists()}
    return _digest(json.dumps([request.get_full_path(), body], sort_keys=True))


def _part(value: object) -> object:
    if not isinstance(value, UploadedFile):
        return value
    content = hashlib.sha256()
    for chunk in value.chunks():
        content.update(chunk)
    value.seek(0)
    return [value.name, content.hexdigest()]


def _digest(text: str) -> UUID:
    return keys.address_digest(current_workspace().pk, text)
