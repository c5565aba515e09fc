"""Uploaded tables that outlived their work, because a process died or the storage was away when they were to go."""

from datetime import datetime, timedelta

from django.db.models import Q

from contacts.importing.models import UploadedTable
from crm.storage.base import media_storage
from crm.storage.places import StoredFolder

# Time for whatever stored a file to commit the row that points to it.
_UNCLAIMED_LASTS = timedelta(hours=1)


def drop_leftover_uploads(now: datetime) -> None:
    for kind in UploadedTable.__subclasses__():
        entries = media_storage().walk(kind.FOLDER)
        old = {entry.name.rpartition("/")[0] for entry in entries if entry.modified_at < now - _UNCLAIMED_LASTS}
        under_way = kind.unscoped.filter(Q(stage__in=kind.STAGES_WITH_A_FILE))
        needed = {job.folder.name for job in under_way} if old else set()
        for name in old - needed - {kind.FOLDER}:
            StoredFolder(name).discard()
