"""`wellsent backup FILE`."""

import json
import pkgutil
from contextlib import nullcontext
from pathlib import Path

from django.conf import settings
from django.db import connection

from crm.runtime.backups import archive, media, tables
from crm.runtime.backups.failures import explained
from crm.runtime.data_folder import data_dir_path
from crm.runtime.errors import CannotStart
from crm.runtime.postgres.cluster import embedded_cluster
from crm.runtime.prepare import check_connection, load_django
from crm.text import counted


def back_up(file: str) -> None:
    path, data_dir = Path(file).expanduser().resolve(), data_dir_path()
    cluster = embedded_cluster(data_dir)
    with explained(
        "No backup was made", f"Check that the database and any bucket answer, and that {path.parent} has room for you."
    ):
        if cluster and not cluster.folder.exists():
            raise CannotStart(f"There is nothing to back up in {data_dir}. Set DATA_DIR to Wellsent's data folder.")
        _check_destination(path, data_dir)
        load_django()
        with cluster.in_use() if cluster else nullcontext():
            try:
                files = _write(path)
            finally:
                connection.close()
    print(
        f"Backed up the database, {counted(files, 'media file')} and the keys to {path} "
        f"({path.stat().st_size / 1e6:,.1f} MB).\nWhoever has this file can read everything and use your numbers."
    )


def _check_destination(path: Path, data_dir: Path) -> None:
    if not path.parent.is_dir():
        raise CannotStart(f"There is no folder {path.parent}. Make it, or choose another place.")
    if any(path.is_relative_to((data_dir / name).resolve()) for name in ("media", "postgres", "run")):
        raise CannotStart(f"{path} is among Wellsent's own files. Choose a place outside {data_dir}.")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or archive.looks_like_a_backup(path))):
        raise CannotStart(f"{path} exists, and is not an earlier backup. Give the name of a new file.")


def _write(path: Path) -> int:
    check_connection()
    with archive.writing(path) as writer, tables.snapshot(writer.manifest):
        _check_master_key()
        with writer.member(archive.KEYS) as member:
            member.write(json.dumps({"master_keys": settings.MASTER_KEYS, "secret_key": settings.SECRET_KEY}).encode())
        # A file is stored before its row is committed, so the snapshot's files are all there by now.
        with writer.member(archive.MEDIA) as member:
            files = media.pack(member)
        tables.dump(writer)
    return files


def _check_master_key() -> None:
    """With the wrong key the backup would be of no use, and nobody would know until it was needed."""
    # It has models, so it cannot be imported before Django is loaded.
    keys = pkgutil.resolve_name("crm.keys")
    try:
        keys.decrypt(tables.encrypted_digest_key())
    except keys.WrongMasterKey as error:
        raise CannotStart(f"No backup was made. {error}") from None
