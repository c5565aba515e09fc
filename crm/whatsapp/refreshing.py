"""Keeping every number current. No webhook carries a number's quality, so it has to be asked for."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from crm.whatsapp.graph import GraphError
from crm.whatsapp.models import Channel
from crm.whatsapp.subscription import resubscribe_if_forgotten
from crm.whatsapp.syncing import sync_everything, sync_number
from crm.workspaces.tenancy import in_workspace

logger = logging.getLogger(__name__)

# Meta allows an account with a registered number 5,000 calls an hour. A busy number takes about 120 of them.
WHEN_QUIET = timedelta(minutes=15)
WHEN_BUSY = timedelta(minutes=1)
TEMPLATES_WHEN_SENDING = timedelta(minutes=2)
WHEN_WANTED = timedelta(seconds=5)
BUSY_FOR = timedelta(minutes=10)
# A slow Meta must not keep the worker from its other jobs. The next sweep goes on with the rest.
SWEEP_TIME = timedelta(seconds=20)


def channels_to_look_at(now: datetime) -> QuerySet[Channel]:
    due = _due(now) & Q(is_sandbox=False)
    wanted = due | Q(is_sandbox=True) if settings.SANDBOX_API_URL else due
    return Channel.unscoped.filter(wanted, disconnected_at=None)


def refresh_due_channels() -> None:
    started = timezone.now()
    channels = Channel.unscoped.filter(disconnected_at=None).select_related("workspace")
    if settings.SANDBOX_API_URL:
        for channel in channels.filter(is_sandbox=True):
            _on_its_own(resubscribe_if_forgotten, channel)
    else:
        channels = channels.filter(is_sandbox=False)
    for channel in channels.filter(_due(started)).order_by(F("refresh_tried_at").asc(nulls_first=True)):
        if timezone.now() - started > SWEEP_TIME:
            return
        _on_its_own(_refresh, channel)


def note_sending(channel: Channel, now: datetime) -> None:
    """A number that is sending is polled often, whether or not its webhooks arrive."""
    if channel.last_sent_at is None or abs(now - channel.last_sent_at) >= WHEN_BUSY:
        channel.last_sent_at = now
        channel.save(update_fields=["last_sent_at"])


def _due(now: datetime) -> Q:
    # After a failure, which may be Meta's call limit, only the slow pace is kept.
    answering = Q(checked_at__gte=F("refresh_tried_at")) & ~Q(warnings__has_key="sync")
    active = Q(last_webhook_at__gte=now - BUSY_FOR) | Q(last_sent_at__gte=now - BUSY_FOR)
    busy = active & Q(refresh_tried_at__lte=now - WHEN_BUSY)
    wanted = Q(sync_wanted=True, refresh_tried_at__lte=now - WHEN_WANTED)
    return Q(refresh_tried_at=None) | Q(refresh_tried_at__lte=now - WHEN_QUIET) | (answering & (busy | wanted))


def _refresh(channel: Channel) -> None:
    now = timezone.now()
    as_found = Channel.objects.filter(
        pk=channel.pk, refresh_tried_at=channel.refresh_tried_at, sync_wanted=channel.sync_wanted
    )
    # Of two sweeps that run at once, one gets the number.
    if not as_found.update(refresh_tried_at=now, sync_wanted=False):
        return
    synced_at = channel.account.templates_synced_at
    is_sending = channel.last_sent_at is not None and channel.last_sent_at >= now - BUSY_FOR
    every = TEMPLATES_WHEN_SENDING if is_sending else WHEN_QUIET
    # The templates were read a moment after the last try began, and must not miss this one by that moment.
    stale = synced_at is None or synced_at <= now - every + WHEN_BUSY / 2
    if stale or channel.sync_wanted or "sync" in channel.warnings:
        sync_everything(channel, by_person=False)
    else:
        sync_number(channel)


def _on_its_own(step: Callable[[Channel], None], channel: Channel) -> None:
    """One number's failure does not stop the rest."""
    try:
        with in_workspace(channel.workspace):
            step(channel)
    except GraphError as error:
        logger.info("Channel %s was not refreshed: %s", channel.pk, error.words)
    except Exception:
        logger.exception("Channel %s was not refreshed.", channel.pk)
