"""Stored webhook items and erased people: whom an item is about, taking theirs away, and knowing a repeat of one."""

import json
from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from contacts import consent
from contacts.consent_settings.models import settings_of
from contacts.erasing import every_digest
from contacts.identity import addresses_from_meta, digest_of
from contacts.models import Contact, Route
from contacts.replies import Reading, read_reply
from contacts.traces import leaving
from crm.bulk import save_all
from crm.keys import address_digest
from crm.whatsapp import payloads
from crm.workspaces.tenancy import current_workspace
from deliveries.models import Delivery, ItemState, WebhookItem

_FROM_A_PERSON = (payloads.MESSAGE, payloads.PREFERENCE)


def digest_for(workspace_id: int, item: payloads.Item) -> str | None:
    addresses = addresses_from_meta(*item.person)
    return address_digest(workspace_id, addresses[0]).hex if addresses else None


def erase_items(contacts: QuerySet[Contact]) -> None:
    """Replies and failures have been applied by now, so a STOP or a 131050 among them has had its effect."""
    theirs = WebhookItem.unscoped.filter(digest__in=every_digest(contacts))
    written = list(theirs.filter(kind__in=_FROM_A_PERSON))
    leaving.remember(map(_fingerprint, written))
    for item in written:
        if item.state == ItemState.SET_ASIDE:
            _honour_stop(item)
    # A waiting receipt still counts in its campaign's report, and needs nothing personal for that.
    receipts = list(theirs.filter(kind=payloads.STATUS, state__in=[ItemState.PENDING, ItemState.SET_ASIDE]))
    for item in receipts:
        item.payload, item.digest, item.problem = _bare_status(item), None, ""
    save_all(receipts, ["payload", "digest", "problem"])
    theirs.delete()


def drop_repeats(items: list[WebhookItem]) -> list[WebhookItem]:
    """Deletes what Meta has sent again of an erased person's, and returns the rest."""
    fingerprints = {item.pk: _fingerprint(item) for item in items if item.kind in _FROM_A_PERSON}
    known = leaving.remembered(fingerprints.values())
    if not known:
        return items
    repeats = {pk for pk, fingerprint in fingerprints.items() if fingerprint in known}
    WebhookItem.objects.filter(pk__in=repeats).delete()
    return [item for item in items if item.pk not in repeats]


def file_statuses(matched: Iterable[tuple[WebhookItem, Delivery]]) -> None:
    """Files each under its delivery's person, whichever address Meta named, or deletes it if they are erased."""
    gone, refiled = [], []
    for item, delivery in matched:
        if delivery.contact_id is None:
            gone.append(item.pk)
        elif item.digest != delivery.digest:
            item.digest = delivery.digest
            refiled.append(item)
    save_all(refiled, ["digest"])
    if gone:
        WebhookItem.objects.filter(pk__in=gone).delete()


def blank_if_erased(deliveries: Iterable[Delivery]) -> None:
    """Late news must not put back Meta's id or words, either of which can hold the number."""
    for delivery in deliveries:
        if delivery.contact_id is None:
            delivery.wamid = delivery.meta_message = ""


def _fingerprint(item: WebhookItem) -> UUID:
    """By Meta's id where there is one. It never raises, as that would hold up the items behind this one."""
    try:
        known_by = ascii(json.loads(item.payload)["id"])
    except (ValueError, LookupError, TypeError, RecursionError):
        known_by = item.payload
    return digest_of(f"item:{known_by}")


def _bare_status(item: WebhookItem) -> str:
    update = payloads.StatusUpdate.parse(json.loads(item.payload), item.received_at)
    return json.dumps(
        {
            "status": update.status,
            "timestamp": int(update.at.timestamp()),
            "biz_opaque_callback_data": update.callback_data,
            "pricing": update.pricing,
            "errors": [{"code": update.error.code}] if update.error.code else [],
        }
    )


def _honour_stop(item: WebhookItem) -> None:
    """An item that could not be applied is about to go, and with it the chance of a replay."""
    payload = json.loads(item.payload)
    if item.kind == payloads.PREFERENCE:
        stops, route = payload.get("value") == "stop", Route.PREFERENCES
    else:
        text = payloads.Inbound.parse(payload, item.received_at).text
        keywords = settings_of(current_workspace()).opt_out_keywords
        stops, route = read_reply(text, opt_out_keywords=keywords) is Reading.OPT_OUT, Route.REPLY
    if stops and item.digest:
        consent.opt_out(item.digest, route=route, at=payloads.meta_time(payload, item.received_at))
