"""Uploading the files that queued messages wait for, away from the sender, which must not stall on a slow transfer."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from crm.errors import Refusal
from crm.events.alerts import close_alert, raise_alert
from crm.media import meta
from crm.media.models import Upload
from crm.storage.base import StorageUnavailable
from crm.whatsapp.graph import GraphError
from crm.whatsapp.models import Channel
from crm.whatsapp.transfers import TRANSFER_SECONDS
from crm.workspaces.tenancy import in_workspace

RETRY_AFTER = (timedelta(seconds=10), timedelta(minutes=1), timedelta(minutes=5), timedelta(minutes=15))
_FILE_REFUSED = 131053
_FAILURES_BEFORE_ALERT = 2


def due_uploads(now: datetime) -> QuerySet[Upload]:
    """Those of a disconnected number wait until it is connected again."""
    return Upload.unscoped.filter(due_at__lte=now).exclude(channel__in=Channel.unscoped.exclude(disconnected_at=None))


def upload_next(now: datetime) -> Upload | None:
    """Try one upload that is due, and return it."""
    due = due_uploads(now)
    upload = due.select_related("workspace", "file", "channel").order_by("due_at").first()
    if upload is None:
        return None
    # Put off while it runs, so that two workers take different files, and a crash only delays it.
    if due.filter(pk=upload.pk).update(due_at=now + timedelta(seconds=2 * TRANSFER_SECONDS)):
        with in_workspace(upload.workspace):
            _try(upload, now)
    return upload


def _try(upload: Upload, now: datetime) -> None:
    row, incident = Upload.objects.filter(pk=upload.pk), f"upload:{upload.channel_id}"
    try:
        meta.media_id(upload.file, upload.channel)
        row.update(due_at=None)
        close_alert(incident)
    except Refusal as refusal:
        row.update(due_at=None, refused_at=now, problem=refusal.message)
    except GraphError as error:
        if error.error.code == _FILE_REFUSED:
            row.update(due_at=None, refused_at=now, problem=f"Meta refused “{upload.file.name}”. {error.words}")
        else:
            _put_off(upload, incident, error.explained, now)
    except StorageUnavailable:
        _put_off(upload, incident, "The server's file storage is not answering.", now)


def _put_off(upload: Upload, incident: str, problem: str, now: datetime) -> None:
    wait = RETRY_AFTER[min(upload.failures, len(RETRY_AFTER) - 1)]
    Upload.objects.filter(pk=upload.pk).update(due_at=now + wait, failures=upload.failures + 1, problem=problem)
    if upload.failures + 1 >= _FAILURES_BEFORE_ALERT:
        title = f"Messages from {upload.channel} are waiting for a file to reach Meta"
        raise_alert(incident, title, f"{problem} Wellsent keeps trying, and they go as soon as it works.")
