"""`wellsent restore FILE`. The files are put together in a draft folder, and the database in one transaction."""

import gc
import os
import pkgutil
import shutil
import sys
from contextlib import ExitStack, nullcontext
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from crm.runtime.backups import archive, media, tables
from crm.runtime.backups.archive import Backup
from crm.runtime.backups.draft import Draft, draft_in, refuse_unless_empty
from crm.runtime.backups.failures import explained
from crm.runtime.configuration import listed_keys
from crm.runtime.data_folder import data_dir_path
from crm.runtime.errors import CannotStart
from crm.runtime.postgres.cluster import Cluster, embedded_cluster
from crm.runtime.prepare import check_connection, load_django

_WARNING = """
WARNING: whatever happened after the backup is missing.
- Some of the messages that were waiting may have gone since the backup. Sending them would send them twice.
- Opt-outs since then are missing. Import them before you send any marketing.
- Campaigns and sequences are paused. Other queued messages, events, timers and webhook calls are held.
Start Wellsent, and follow the alert in each workspace to resume or cancel them. Never run the original beside it."""


def restore(file: str) -> None:
    data_dir = data_dir_path()
    os.umask(0o077)
    with explained("Nothing was restored", "Put that right, then restore again."):
        refuse_unless_empty(data_dir)
        with archive.reading(Path(file).expanduser()) as backup:
            media.check(backup)
            _check_given_master_key(backup)
            made_at = datetime.fromisoformat(backup.manifest.made_at)
            with draft_in(data_dir) as draft:
                notes = _restore(backup, made_at, draft)
    print(f"Restored the backup of {made_at:%Y-%m-%d %H:%M} UTC into {data_dir}.", *notes, sep="\n", flush=True)
    print(_WARNING, file=sys.stderr)


def _check_given_master_key(backup: Backup) -> None:
    given = os.environ.get("MASTER_KEY")
    if given and backup.master_keys[0] not in listed_keys(given):
        raise CannotStart("MASTER_KEY is not the key of this backup. Unset it: the backup brings its own.")


def _restore(backup: Backup, made_at: datetime, draft: Draft) -> list[str]:
    # Whoever gives the master key as a setting has chosen to keep it out of the folder.
    if not os.environ.get("MASTER_KEY"):
        (draft.path / "master.key").write_text(",".join(backup.master_keys) + "\n")
    (draft.path / "secret.key").write_text(f"{backup.secret_key}\n")
    # Wake-ups go to the draft's own queues, which nobody reads.
    os.environ.update(DATA_DIR=str(draft.path), CELERY_BROKER_URL="")
    # Migrating makes so many objects that the usual collecting would take a third of the time.
    gc.set_threshold(200_000)
    load_django()
    with media.empty_bucket() if settings.S3_OPTIONS else nullcontext():
        return _load(backup, made_at, draft)


def _load(backup: Backup, made_at: datetime, draft: Draft) -> list[str]:
    cluster = embedded_cluster(draft.path)
    with ExitStack() as database:
        if cluster:
            database.callback(_remove_socket_folder, cluster)
            database.enter_context(cluster.in_use())
        database.callback(connection.close)
        check_connection()
        with transaction.atomic():
            tables.claim_empty_database()
            notes = [f"Left out the table {name}, which is not Wellsent's." for name in tables.load(backup)]
            _check_master_key()
            if settings.S3_OPTIONS:
                media.upload(backup)
            else:
                media.unpack(backup, draft.path / "media")
            # By name, as imports run the other way.
            notes += pkgutil.resolve_name("campaigns.restoring.holding:hold_everything")(made_at)
            if not cluster:
                draft.move_into_place()
    if cluster:
        draft.move_into_place()
    return notes


def _check_master_key() -> None:
    keys = pkgutil.resolve_name("crm.keys")
    try:
        keys.check_master_key()
    except keys.WrongMasterKey:
        raise CannotStart("MASTER_KEY does not open this backup. Unset it: the backup brings its own.") from None


def _remove_socket_folder(cluster: Cluster) -> None:
    """It is under /tmp when the draft's own path is too long for a socket."""
    shutil.rmtree(cluster.socket_dir.parent, ignore_errors=True)
