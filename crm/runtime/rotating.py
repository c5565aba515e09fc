"""`wellsent rotate-keys`."""

import os
import pkgutil
from contextlib import nullcontext
from pathlib import Path

from django.conf import settings
from django.db import connection

from crm.runtime import configuration, data_folder
from crm.runtime.errors import CannotStart
from crm.runtime.joining import forget_secret_key
from crm.runtime.postgres.cluster import embedded_cluster
from crm.runtime.prepare import load_django, prepare_database
from crm.text import counted

_OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND starts_with(application_name, %s) AND application_name <> %s
        AND pid <> pg_backend_pid()
"""


def rotate_keys() -> None:
    data_dir = data_folder.data_dir_path()
    cluster = embedded_cluster(data_dir)
    if cluster and not cluster.folder.exists():
        raise CannotStart(f"There are no keys to rotate in {data_dir}. Set DATA_DIR to Wellsent's data folder.")
    load_django()
    with cluster.in_use() if cluster else nullcontext():
        try:
            prepare_database()
            lines = move_to_the_given_key() if os.environ.get("MASTER_KEY") else replace_master_key(data_dir)
            lines.append(_replace_secret_key(data_dir))
        finally:
            connection.close()
    print(*lines, sep="\n")


def move_to_the_given_key() -> list[str]:
    if _others_not_using(settings.MASTER_KEYS):
        raise CannotStart(
            "Nothing was changed: Wellsent is running somewhere with another key first in MASTER_KEY. "
            "Restart it on every machine with this MASTER_KEY, then run this again."
        )
    changed = _reencrypt(settings.MASTER_KEYS)
    if len(settings.MASTER_KEYS) == 1:
        return ["MASTER_KEY has one key, and it opens everything. To rotate it, set MASTER_KEY=NEW,OLD first."]
    return [f"Encrypted {changed} anew. Everything is under the first key in MASTER_KEY: you can remove the others."]


def replace_master_key(data_dir: Path) -> list[str]:
    keys = [data_folder.random_key(), *settings.MASTER_KEYS]
    if _others_not_using(keys):
        raise CannotStart("Nothing was changed: Wellsent is running. Stop it, and run this again.")
    # The old keys stay in the file until nothing needs them, so a crash loses nothing.
    data_folder.replace_key(data_dir, "master.key", ",".join(keys))
    changed = _reencrypt(keys)
    if _others_not_using(keys):
        raise CannotStart("Wellsent was started meanwhile, so the old key has been kept. Stop it, and run this again.")
    data_folder.replace_key(data_dir, "master.key", keys[0])
    return [f"Replaced {data_dir / 'master.key'} and encrypted {changed} anew. Keep a copy away from this machine."]


def _replace_secret_key(data_dir: Path) -> str:
    if os.environ.get("SECRET_KEY"):
        return "SECRET_KEY is a setting, so it was left as it is."
    data_folder.replace_key(data_dir, "secret.key", data_folder.random_key(configuration.SECRET_KEY_BYTES))
    forget_secret_key()
    return f"Replaced {data_dir / 'secret.key'}. From the next start, everybody must sign in again."


def _reencrypt(master_keys: list[str]) -> str:
    # It has models, so it cannot be imported before Django is loaded.
    tally = pkgutil.resolve_name("crm.reencrypting:reencrypt")(master_keys)
    if tally.unreadable:
        places = ", ".join(f"{number} in {column}" for column, number in tally.unreadable.items())
        raise CannotStart(
            f"None of the master keys opens some stored secrets: {places}. Keep every key that you have. "
            "Add the missing one at the end of the list, or enter those secrets again, then run this again."
        )
    return counted(tally.changed, "stored secret")


def _others_not_using(master_keys: list[str]) -> int:
    """On any machine: each connection's name says which key its process encrypts with."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(_OTHERS, [configuration.CONNECTION_PREFIX, configuration.connection_name(master_keys)])
        return cursor.fetchone()[0]
