"""The current workspace as one ZIP, written a little at a time."""

import tarfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.apps import apps
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.text import get_valid_filename

from campaigns.lifecycle.exporting.contents import EXPORTED, columns_of
from campaigns.lifecycle.tables import rows_of
from contacts.exporting import export_contacts
from contacts.models import Contact
from crm.media.models import File
from crm.runtime.backups.media import forget_entries
from crm.storage.base import media_storage
from crm.wakeups import stopping
from crm.workspaces import audit
from crm.workspaces.models import Membership, Workspace
from crm.workspaces.tenancy import current_workspace

_ROWS_AT_ONCE = 1000
_LONGEST_NAME = 60
_README = """This is everything in one Wellsent workspace, as it was at one moment. It holds no token, secret or key.

contacts.csv   The contacts with their consent, for a spreadsheet, or to import again.
tables/        A file for each kind of record, with one JSON object a line. Times are in UTC. A name that ends
               in _id is the id of a record in another file. Opt-outs and the consent ledger go by `digest`,
               which is also on each contact and on each of their other addresses.
files.tar      Pictures and documents. Each name begins with its id in tables/files.jsonl.
"""


class Interrupted(Exception):
    """It must wait for another turn, as when the worker has been asked to stop."""


def write_export(destination: IO[bytes]) -> None:
    workspace = current_workspace()
    spreadsheet = export_contacts(Contact.objects.all(), "all contacts", audit.PRODUCT).streaming_content
    with ZipFile(destination, "w") as archive:
        archive.writestr("README.txt", _README)
        with _one_moment():
            _write(archive, "contacts.csv", cast(Iterator[bytes], spreadsheet))
            _write(archive, "tables/workspace.jsonl", _json_lines(Workspace.objects.filter(pk=workspace.pk).values()))
            for label, name in EXPORTED.items():
                table = apps.get_model(label)
                more = {"email": F("user__email"), "name": F("user__name")} if table is Membership else {}
                rows = rows_of(table, workspace).values(*columns_of(table), **more)
                _write(archive, f"tables/{name}.jsonl", _json_lines(rows))
            with _member(archive, "files.tar", ZIP_STORED) as tar:
                _pack_files(tar)


@contextmanager
def _one_moment() -> Iterator[None]:
    is_outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if is_outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def _member(archive: ZipFile, name: str, compression: int = ZIP_DEFLATED) -> IO[bytes]:
    entry = ZipInfo(name, timezone.localtime().timetuple()[:6])
    entry.compress_type = compression
    return archive.open(entry, "w", force_zip64=True)


def _write(archive: ZipFile, name: str, chunks: Iterable[bytes]) -> None:
    with _member(archive, name) as member:
        for chunk in chunks:
            if stopping.is_set():
                raise Interrupted
            member.write(chunk)


def _json_lines(rows: QuerySet[Any, Any]) -> Iterator[bytes]:
    """PostgreSQL makes the JSON, and keeps the rows until they are asked for."""
    select, parameters = rows.query.sql_with_params()
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT row_to_json(line)::text FROM ({select}) line", parameters)
        while lines := cursor.fetchmany(_ROWS_AT_ONCE):
            yield "".join(f"{line}\n" for (line,) in lines).encode()


def _pack_files(stream: IO[bytes]) -> None:
    """As one member, since a ZIP keeps a line in memory for each."""
    with tarfile.open(fileobj=stream, mode="w|") as tar:
        for file in File.objects.iterator(_ROWS_AT_ONCE):
            if stopping.is_set():
                raise Interrupted
            entry = tarfile.TarInfo(get_valid_filename(f"{file.pk}-{file.name[-_LONGEST_NAME:]}"))
            entry.mtime = int(file.created_at.timestamp())
            # It may have been deleted since that moment.
            with suppress(FileNotFoundError), media_storage().local_copy(file.content.name or "") as path:
                entry.size = path.stat().st_size
                with path.open("rb") as content:
                    tar.addfile(entry, content)
            forget_entries(tar)
