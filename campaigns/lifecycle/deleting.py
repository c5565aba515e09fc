"""Deleting a workspace: every way in is closed at once, and its rows and files then go in steps."""

import logging
from contextlib import suppress
from datetime import datetime
from uuid import uuid4

from celery import signature
from django.db import connection
from django.db.models import ProtectedError, QuerySet
from django.utils import timezone

from campaigns.automations.sequences.models import Sequence, SequenceStatus
from campaigns.lifecycle.models import ExportStatus, WorkspaceExport, exports_folder
from campaigns.lifecycle.tables import Table, rows_of, workspace_tables
from campaigns.outgoing.models import Endpoint
from contacts.importing.models import UploadedTable
from contacts.shopify.models import Store
from contacts.sign_ups.models import SignUpForm
from crm.api.models import KeyUsage
from crm.errors import Refusal
from crm.events.models import Event
from crm.media.models import FOLDER
from crm.storage.base import media_storage
from crm.wakeups import isolated, stopping, wake
from crm.whatsapp.disconnecting import forget_credentials, stop_webhooks
from crm.whatsapp.models import Account, Channel, Portfolio
from crm.workspaces import audit
from crm.workspaces.models import ApiKey, Installation, Invitation, Membership, Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace, lock_workspace
from deliveries.models import Meter

logger = logging.getLogger(__name__)

ROWS_PER_STEP = 2000


def delete_workspace(actor: audit.Actor, confirmation: str) -> None:
    """`confirmation` is the workspace's slug. Call it outside any transaction, as Meta is told."""
    workspace = current_workspace()
    if confirmation.strip() != workspace.slug:
        raise Refusal(f"Nothing was deleted. To go ahead, type “{workspace.slug}” exactly.", field="confirmation")
    # The audit log goes with it.
    logger.warning("%s is deleting workspace %s (%s).", actor.label, workspace.pk, workspace.slug)
    with lock_workspace():
        keys = ApiKey.objects.filter(workspace=workspace)
        KeyUsage.objects.filter(prefix__in=keys.values("prefix")).delete()
        keys.delete()
        for way_in in (Membership, Invitation, Store, SignUpForm):
            rows_of(way_in, workspace).delete()
        Endpoint.objects.update(is_on=False)
        Sequence.objects.filter(status=SequenceStatus.LIVE).update(status=SequenceStatus.PAUSED)
        WorkspaceExport.objects.update(status=ExportStatus.REMOVED)
        connected = {each: forget_credentials(each) for each in Channel.objects.filter(disconnected_at=None)}
        _keep_webhook_addresses()
        workspace.deleted_at, workspace.slug = timezone.now(), f"deleted-{uuid4().hex}"
        workspace.save(update_fields=["deleted_at", "slug"])
        wake(signature("campaigns.lifecycle.tasks.remove_deleted_workspaces"))
    for channel, graph in connected.items():
        stop_webhooks(channel, graph)


def _keep_webhook_addresses() -> None:
    """Meta sends opt-outs to one address for each app, and other workspaces may share the app."""
    installation = Installation.objects.select_for_update().get()
    installation.former_webhook_keys += list(Channel.objects.values_list("webhook_key", flat=True))
    installation.save(update_fields=["former_webhook_keys"])


def deleted_workspaces(now: datetime) -> QuerySet[Workspace]:
    return Workspace.objects.exclude(deleted_at=None)


def remove_deleted_workspaces() -> None:
    for workspace in deleted_workspaces(timezone.now()).order_by("deleted_at"):
        with in_workspace(workspace), isolated(f"Deleting workspace {workspace.pk}"):
            remove_everything(workspace)


def remove_everything(workspace: Workspace) -> None:
    """It may stop anywhere, or trip over a row that work under way has just added, and is then run again."""
    tables: list[Table] = [Event, *workspace_tables()]
    for table in tables:
        while _delete_some(table, workspace) == ROWS_PER_STEP:
            if stopping.is_set():
                return
    for folder in (f"{FOLDER}/{workspace.pk}", exports_folder(workspace.pk).name):
        media_storage().delete_folder(folder)
    with lock_workspace():
        if not any(rows_of(table, workspace).exists() for table in tables):
            with connection.cursor() as cursor:
                cursor.execute("DELETE FROM workspaces_workspace WHERE id = %s", [workspace.pk])
            logger.warning("Workspace %s has been deleted.", workspace.pk)


def _delete_some(table: Table, workspace: Workspace) -> int:
    """In SQL, as Django would load each row and look for those that point to it, which have gone already."""
    ids = list(rows_of(table, workspace).values_list("pk", flat=True)[:ROWS_PER_STEP])
    if not ids:
        return 0
    if issubclass(table, UploadedTable):
        for job in table.unscoped.filter(pk__in=ids):
            job.folder.discard()
    with lock_workspace(), connection.cursor() as cursor:
        portfolios = list(Account.objects.values_list("portfolio", flat=True)) if table is Account else []
        name, key = table._meta.db_table, table._meta.pk.column
        cursor.execute(f'DELETE FROM "{name}" WHERE "{key}" = ANY(%s)', [ids])
        if table is Channel:
            Meter.objects.filter(name__in=[f"{kind}:{pk}" for kind in ("warm_up", "restart") for pk in ids]).delete()
        for pk in portfolios:
            _drop_unless_shared(pk)
    return len(ids)


def _drop_unless_shared(portfolio_id: int) -> None:
    with suppress(ProtectedError):
        Portfolio.objects.filter(pk=portfolio_id).delete()
        Meter.objects.filter(name=f"portfolio:{portfolio_id}").delete()
