"""The data folder, which is built once and kept. Each later run migrates it forward."""

import os
import pkgutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from crm.runtime.data_folder import open_data_dir
from crm.runtime.postgres.cluster import embedded_cluster
from crm.runtime.prepare import load_django, prepare_database

_MARK, _UNFINISHED = "scale-benchmark", "unfinished"


@contextmanager
def database_in(folder: Path) -> Iterator[None]:
    """Loads Django, on a PostgreSQL of the folder's own with the product's settings."""
    for name in ("DATABASE_URL", "CELERY_BROKER_URL", "S3_BUCKET", "EMAIL_URL"):
        os.environ.pop(name, None)
    os.environ |= {"DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "crm.settings"}
    load_django()
    cluster = embedded_cluster(open_data_dir())
    if cluster is None:
        sys.exit("The settings name a database of yours. The benchmark runs only on one that it starts itself.")
    with cluster.in_use():
        prepare_database()
        yield


@contextmanager
def copy_of(folder: Path) -> Iterator[None]:
    """For work that changes the data. The folder's PostgreSQL must be stopped."""
    with tempfile.TemporaryDirectory(prefix=f"{folder.name}-copy-", dir=folder.parent) as copy:
        subprocess.run(["cp", "-a", f"{folder}/.", copy], check=True)
        with database_in(Path(copy)):
            yield


@contextmanager
def built(folder: Path, contacts: int) -> Iterator[None]:
    mark = folder / _MARK
    if folder.exists() and any(folder.iterdir()):
        if not mark.exists():
            sys.exit(f"{folder} holds something else. Name a new or empty folder.")
        if (held := mark.read_text()) == _UNFINISHED:
            sys.exit(f"The build in {folder} did not finish. Delete the folder, and run this again.")
        if int(held) != contacts:
            sys.exit(f"{folder} was built with --contacts {held}. Give that number, or name another folder.")
    with database_in(folder):
        if not mark.exists():
            mark.write_text(_UNFINISHED)
            print(f"Building {contacts:,} contacts in {folder}.", file=sys.stderr)
            # It has models, so it cannot be imported before Django is loaded.
            pkgutil.resolve_name("benchmarks.scale.building:build")(contacts)
            mark.write_text(str(contacts))
        yield
