"""Applying stored webhook items: replies and failures first, receipts after, and a bad item never in the way."""

import json
import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from crm.bulk import by_key, load, save_all
from crm.events.alerts import close_alert, raise_alert
from crm.text import counted, storable
from crm.whatsapp import payloads
from crm.whatsapp.errors import MetaError
from crm.whatsapp.message_pool import CALL_TIMEOUT_SECONDS
from crm.whatsapp.models import Channel
from crm.whatsapp.notices import apply_notice
from crm.workspaces import audit
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace, lock_workspace_in_turn
from deliveries.models import ItemState, WebhookItem
from deliveries.sending.pacing import slow_down
from deliveries.treatments import Treatment, treatment_of
from deliveries.wakeups import wake_webhook_worker
from deliveries.webhooks import erased, inbound
from deliveries.webhooks.statuses import apply_statuses

logger = logging.getLogger(__name__)

_URGENT_PER_STEP = 100
_RECEIPTS_PER_STEP = 350
_READ = ["id", "channel_id", "kind", "payload", "digest", "received_at", "state", "due_at", "tries", "problem"]
# A status can overtake the answer to its send. Seconds between looks; after the last it is somebody else's message.
_UNMATCHED_WAITS = [1, 1, 2, 4, 8, 15, 30, 60, 600, 3600]
_SET_ASIDE_INCIDENT = "webhooks:set_aside"


def apply_due_items(now: datetime) -> bool:
    """One step for each workspace that has items due. True if there were any."""
    due = WebhookItem.unscoped.filter(workspace=OuterRef("pk"), state=ItemState.PENDING, due_at__lte=now)
    workspaces = list(Workspace.objects.filter(Exists(due[:1])))
    for workspace in workspaces:
        with in_workspace(workspace), lock_workspace_in_turn():
            if catch_up(now):
                _apply(_next_receipts(now), now)
    return bool(workspaces)


def catch_up(now: datetime) -> bool:
    """Apply the workspace's waiting replies and failures. False if there are more. Call under lock_workspace().

    Senders call this before each claim, so a STOP that we have acknowledged binds the very next message.
    """
    # An item may have arrived after the caller read the clock.
    waiting = _pending(urgent=True).filter(Q(tries=0) | Q(due_at__lte=now))
    items = list(waiting[: _URGENT_PER_STEP + 1])
    _apply(items[:_URGENT_PER_STEP], now)
    return len(items) <= _URGENT_PER_STEP


def look_again_at_failures(now: datetime) -> None:
    """New wamids are known, so a failure that overtook the answer to its send must bind the next claim."""
    overtaking = _pending(urgent=True).filter(
        due_at__gt=now, received_at__gt=now - timedelta(seconds=CALL_TIMEOUT_SECONDS)
    )
    overtaking.update(due_at=now, tries=1)


def replay(items: QuerySet[WebhookItem], actor: audit.Actor, now: datetime) -> int:
    replayed = items.exclude(state=ItemState.PENDING).update(state=ItemState.PENDING, due_at=now, tries=0, problem="")
    if not WebhookItem.objects.filter(state=ItemState.SET_ASIDE).exists():
        close_alert(_SET_ASIDE_INCIDENT)
    audit.record(actor, "webhooks.replayed", f"Replayed {counted(replayed, 'webhook item')}")
    wake_webhook_worker()
    return replayed


def _pending(*, urgent: bool) -> QuerySet[WebhookItem]:
    return WebhookItem.objects.filter(state=ItemState.PENDING, urgent=urgent).order_by("due_at", "pk")


def _next_receipts(now: datetime) -> list[WebhookItem]:
    oldest = load(_pending(urgent=False).filter(due_at__lte=now)[:_RECEIPTS_PER_STEP], _READ)
    if len(oldest) < _RECEIPTS_PER_STEP:
        return oldest
    # We are behind. A message's later receipts cost little beside its first, and as much again by themselves.
    theirs = by_key(WebhookItem).filter(digest__any={item.digest for item in oldest if item.digest})
    # Spelled so that the planner cannot choose the index of everything that is pending.
    later = theirs.filter(urgent=False, state__startswith=ItemState.PENDING, due_at__lte=now)
    return oldest + load(later.exclude(id__any=[item.pk for item in oldest])[: 2 * _RECEIPTS_PER_STEP], _READ)


def _apply(items: list[WebhookItem], now: datetime) -> None:
    items = erased.drop_repeats(items)
    if not items:
        return
    channels = Channel.objects.in_bulk({item.channel_id for item in items})
    # Statuses go together. The rest keep their order of arrival, which settles a STOP and a START in one second.
    statuses = [item for item in items if item.kind == payloads.STATUS]
    for group in [statuses, *([item] for item in items if item.kind != payloads.STATUS)]:
        _apply_or_set_aside(group, channels, now)
    applied = [item.pk for item in items if item.state == ItemState.APPLIED]
    by_key(WebhookItem).filter(id__any=applied).update(state=ItemState.APPLIED)
    save_all([item for item in items if item.state != ItemState.APPLIED], ["state", "due_at", "tries", "problem"])
    for channel in channels.values():
        latest = max(item.received_at for item in items if item.channel_id == channel.pk)
        if channel.last_webhook_at is None or latest - channel.last_webhook_at > timedelta(seconds=5):
            Channel.objects.filter(pk=channel.pk).update(last_webhook_at=latest)


def _apply_or_set_aside(items: list[WebhookItem], channels: dict[int, Channel], now: datetime) -> None:
    if not items:
        return
    try:
        with transaction.atomic():
            unmatched = _apply_group(items, channels, now)
    except (OperationalError, InterfaceError):
        raise  # The database's trouble, not the item's.
    except Exception as error:
        if len(items) == 1:
            _set_aside(items[0], error)
        else:
            _apply_or_set_aside(items[: len(items) // 2], channels, now)
            _apply_or_set_aside(items[len(items) // 2 :], channels, now)
        return
    for item in items:
        if item.pk not in unmatched:
            item.state = ItemState.APPLIED
        elif item.tries < len(_UNMATCHED_WAITS):
            item.due_at = now + timedelta(seconds=_UNMATCHED_WAITS[item.tries])
            item.tries += 1
        else:
            item.state, item.problem = ItemState.IGNORED, "It is about a message that Wellsent did not send."


def _apply_group(items: list[WebhookItem], channels: dict[int, Channel], now: datetime) -> set[int]:
    """Returns the ids of statuses that match no delivery yet."""
    item = items[0]
    if item.kind == payloads.STATUS:
        return apply_statuses(items, now)
    channel, payload = channels[item.channel_id], json.loads(item.payload)
    if item.kind == payloads.MESSAGE:
        inbound.apply_message(channel, payloads.Inbound.parse(payload, item.received_at), now)
    elif item.kind == payloads.PREFERENCE:
        inbound.apply_preference(payloads.Preference.parse(payload, item.received_at))
    elif item.kind == payloads.NOTICE:
        at = payloads.meta_time(payload, item.received_at)
        apply_notice(channel, payload["field"], payloads.storable_json(payload["value"]), at)
    elif treatment_of(MetaError.parse(payload).code) is Treatment.SLOW_DOWN:
        slow_down(channel, now)
    return set()


def _set_aside(item: WebhookItem, error: Exception) -> None:
    # The error's own text may quote a customer's message, so the log gets only its kind.
    logger.error("Set webhook item %s aside after %s.", item.pk, type(error).__name__)
    item.state, item.problem = ItemState.SET_ASIDE, storable(f"{type(error).__name__}: {error}")[:1000]
    raise_alert(
        _SET_ASIDE_INCIDENT,
        "Wellsent could not read something that Meta sent",
        "It is kept, and nothing else is held up. An admin can look at it and replay it.",
        reverse("admin:deliveries_webhookitem_changelist") + f"?state__exact={ItemState.SET_ASIDE}",
    )
