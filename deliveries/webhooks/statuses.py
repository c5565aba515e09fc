"""Sent, delivered, read and failed: many at a time, in any order, any number of times."""

import json
import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from contacts import consent, engagement, identity, standing
from contacts.models import Route
from crm.bulk import by_key, load, save_all
from crm.whatsapp.payloads import StatusUpdate
from deliveries import effects, requeueing
from deliveries.events import announce_settled
from deliveries.facts import FACT_FIELDS, IDENTIFYING_FIELDS, learn
from deliveries.models import Delivery, Status, WebhookItem
from deliveries.treatments import OPTED_OUT, UNREACHABLE
from deliveries.webhooks import erased

_FACTS = {"sent": "sent_at", "delivered": "delivered_at", "read": "read_at", "played": "read_at", "failed": "failed_at"}
_FIELDS = [*FACT_FIELDS, "wamid", "held_by_meta", "error_code", "meta_message", "pricing", "attempted_at"]
_READ = [*_FIELDS, *IDENTIFYING_FIELDS, "nonce", "refusals", "superseded"]
_CALLBACK_DATA = re.compile(r"([0-9]{1,18})\.([0-9a-f]{32})\.([0-9]{1,5})")


class _Match(NamedTuple):
    delivery: Delivery
    update: StatusUpdate
    # The status is about an earlier call for this row, which Meta refused.
    is_stale: bool
    item: WebhookItem


def apply_statuses(items: list[WebhookItem], now: datetime) -> set[int]:
    """Returns the ids of the items that match no delivery."""
    matches, unmatched = _match(items)
    erased.file_statuses((match.item, match.delivery) for match in matches)
    failures, arrived, read = [], [], []
    for delivery, update, is_stale, _ in matches:
        fact = _FACTS.get(update.status)
        if fact is None or (is_stale and fact == "failed_at"):
            continue
        delivery.wamid = delivery.wamid or update.wamid
        delivery.pricing = delivery.pricing or update.pricing
        delivery.attempted_at = delivery.attempted_at or update.at
        if fact == "failed_at":
            if learn(delivery, fact, update.at):
                delivery.error_code, delivery.meta_message = update.error.code, update.error.message
                failures.append(effects.Failure(delivery, update.at, delivery.attempted_at))
            continue
        # Meta skips "delivered" when a message is read at once.
        if fact != "sent_at" and learn(delivery, "delivered_at", update.at):
            arrived.append(delivery)
        if learn(delivery, fact, update.at) and fact == "read_at":
            read.append(delivery)

    changed = {match.delivery.pk: match.delivery for match in matches}.values()
    erased.blank_if_erased(changed)
    save_all(changed, _FIELDS)
    effects.apply_failures([failure for failure in failures if not _disproved(failure.delivery)], now)
    _try_again([failure.delivery for failure in failures], now)
    _arrived_after_all([delivery for delivery in arrived if delivery.failed_at])
    standing.end_runs_of_caps([delivery.digest for delivery in arrived if delivery.is_marketing])
    engagement.note_receipts(
        (delivery.contact_id, delivery.delivered_at, delivery.read_at)
        for delivery in changed
        if delivery.contact_id and delivery.delivered_at
    )
    named = dict.fromkeys((row.digest, update.user_id) for row, update, *_ in matches if row.contact_id)
    identity.link_recipients((digest, user_id) for digest, user_id in named if identity.is_user_id(user_id))
    _heed_opt_outs(unmatched[item.pk] for item in items if item.pk in unmatched and not item.tries)
    failed = [each.delivery for each in failures if _has_failed_for_good(each.delivery)]
    news = {Status.FAILED: failed, Status.DELIVERED: arrived, Status.READ: read}
    announce_settled((delivery.pk, status) for status, rows in news.items() for delivery in rows)
    return set(unmatched)


def _match(items: list[WebhookItem]) -> tuple[list[_Match], dict[int, StatusUpdate]]:
    """By our callback data, else by Meta's id, and only among the messages of the number that the item came for."""
    updates = [(item, StatusUpdate.parse(json.loads(item.payload), item.received_at)) for item in items]
    calls = {item.pk: _CALLBACK_DATA.fullmatch(update.callback_data) for item, update in updates}
    named = by_key(Delivery).filter(id__any={int(call[1]) for call in calls.values() if call})
    by_id = {row.pk: row for row in load(named, _READ)}

    matches, by_wamid_only = [], []
    for item, update in updates:
        call = calls[item.pk]
        delivery = by_id.get(int(call[1])) if call else None
        if call and delivery and delivery.nonce.hex == call[2] and delivery.channel_id == item.channel_id:
            matches.append(_Match(delivery, update, is_stale=int(call[3]) < delivery.refusals, item=item))
        else:
            by_wamid_only.append((item, update))

    found = by_key(Delivery).exclude(wamid="").filter(wamid__in={update.wamid for _, update in by_wamid_only})
    by_wamid = {(row.channel_id, row.wamid): by_id.setdefault(row.pk, row) for row in load(found, _READ)}
    unmatched = {}
    for item, update in by_wamid_only:
        if delivery := by_wamid.get((item.channel_id, update.wamid)):
            matches.append(_Match(delivery, update, is_stale=False, item=item))
        else:
            unmatched[item.pk] = update
    return matches, unmatched


def _heed_opt_outs(unmatched: Iterable[StatusUpdate]) -> None:
    """A 131050 is true of the person, whoever sent the message and whether or not we ever match it."""
    for update in unmatched:
        if update.status == "failed" and update.error.code == OPTED_OUT:
            for address in identity.addresses_from_meta(update.wa_id, update.user_id):
                consent.opt_out(identity.digest_of(address), route=Route.META_ERROR, at=update.at)


def _disproved(delivery: Delivery) -> bool:
    """With several devices, one message can be both delivered and undeliverable."""
    return delivery.error_code == UNREACHABLE and delivery.delivered_at is not None


def _has_failed_for_good(delivery: Delivery) -> bool:
    return delivery.status == Status.FAILED and not requeueing.may_try_again(delivery, was_accepted=True)


def _try_again(failed: list[Delivery], now: datetime) -> None:
    ids = [row.pk for row in failed if not row.delivered_at and requeueing.may_try_again(row, was_accepted=True)]
    if ids:
        requeueing.supersede(list(Delivery.objects.filter(pk__in=ids)), now)


def _arrived_after_all(deliveries: list[Delivery]) -> None:
    for delivery in deliveries:
        if delivery.superseded:
            requeueing.withdraw_later_attempts(delivery)
        if _disproved(delivery):
            with standing.changing([delivery.digest]) as standings:
                if standings[delivery.digest].unreachable_at == delivery.failed_at:
                    standings[delivery.digest].unreachable_at = None
