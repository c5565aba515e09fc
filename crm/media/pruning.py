"""Deleting the files that nothing uses."""

from datetime import datetime, timedelta

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet

from crm.media.models import FOLDER, File, Upload

# Time to finish the draft for which a file was uploaded.
UNUSED_LASTS = timedelta(days=30)
# Time for whatever stored a file to commit the row that points to it.
UNCLAIMED_LASTS = timedelta(hours=1)
_AT_ONCE = 500


def prune(now: datetime) -> int:
    """Delete some files that no row points to and no template or message names. Returns how many."""
    old = Q(created_at__lt=now - UNUSED_LASTS) | Q(is_received=True, created_at__lt=now - UNCLAIMED_LASTS)
    with transaction.atomic():
        unnamed = File.unscoped.filter(old, is_named=False, sent_only_to=None)
        unused = _unheld(unnamed).select_for_update(skip_locked=True)
        ids = list(unused.values_list("pk", flat=True)[:_AT_ONCE])
        File.unscoped.filter(pk__in=ids).delete()
    return len(ids)


def remove_stray_bytes(now: datetime) -> None:
    """Bytes outlive their row when a transaction rolls back, or a process dies as it deletes."""
    for folder in _listing(FOLDER)[0]:
        if folder.isdecimal():
            paths = {f"{FOLDER}/{folder}/{name}" for name in _listing(f"{FOLDER}/{folder}")[1]}
            known = File.unscoped.filter(workspace=int(folder)).values_list("content", flat=True)
            for path in paths.difference(known.iterator()):
                if default_storage.exists(path) and default_storage.get_modified_time(path) < now - UNCLAIMED_LASTS:
                    default_storage.delete(path)


def _unheld(files: QuerySet[File]) -> QuerySet[File]:
    for relation in File._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many and relation.field.model is not Upload:
            holders = relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            files = files.filter(~Exists(holders))
    return files


def _listing(folder: str) -> tuple[list[str], list[str]]:
    try:
        return default_storage.listdir(folder)
    except FileNotFoundError:
        return [], []
