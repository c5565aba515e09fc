"""Deleting the raw webhooks that have been dealt with. Those that wait, or were set aside, may hold a STOP and stay."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from crm.wakeups import stopping
from crm.workspaces.models import Workspace
from deliveries.models import ROWS_PER_STEP, ItemState, WebhookItem

# If its sender is erased meanwhile, only the stored item lets a repeat be known.
META_REPEATS_FOR = timedelta(days=7)


def prune_webhook_items(now: datetime) -> None:
    keeping = defaultdict(list)
    for pk, *days in Workspace.objects.values_list("pk", "webhook_retention_days", "message_retention_days"):
        # A webhook holds its message's words, so it never outlasts them.
        keeping[min(filter(None, days))].append(pk)
    finished = WebhookItem.unscoped.filter(state__in=[ItemState.APPLIED, ItemState.IGNORED])
    finished = finished.filter(Q(urgent=False) | Q(received_at__lt=now - META_REPEATS_FOR))
    for shortest, workspaces in keeping.items():
        _delete(finished.filter(workspace__in=workspaces, received_at__lt=now - timedelta(days=shortest)))


def _delete(items: QuerySet[WebhookItem]) -> None:
    """Each step goes on from the last, so that what is kept is passed over only once."""
    rest = items = items.order_by("received_at")
    while not stopping.is_set() and (step := list(rest.values_list("pk", "received_at")[:ROWS_PER_STEP])):
        items.filter(pk__in=[pk for pk, _ in step]).delete()
        rest = items.filter(received_at__gte=step[-1][1])
