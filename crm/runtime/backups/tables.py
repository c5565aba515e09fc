"""Rows go out and in as COPY text, and the migrations make the schema, so no PostgreSQL version or program matters."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedWriter
from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from crm.runtime.backups.archive import CHUNK_BYTES, Backup, Manifest, Writer, from_a_later_release, table_member
from crm.runtime.errors import CannotStart
from crm.runtime.prepare import MIGRATION_LOCK

_SESSION = """
    SET statement_timeout = 0; SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0;
    SET DateStyle = ISO; SET IntervalStyle = postgres; SET extra_float_digits = 3; SET row_security = off
"""
_RELATIONS = """
    SELECT oid, relname, relkind, relowner FROM pg_class
    WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
        AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = pg_class.tableoid AND objid = oid AND deptype = 'e')
"""
_OURS = f"WITH ours AS ({_RELATIONS} AND pg_has_role(relowner, 'USAGE'))"
_COLUMNS = f"""{_OURS}
    SELECT relname, array_agg(attname::text ORDER BY attnum) FROM ours JOIN pg_attribute ON attrelid = oid
    WHERE relkind = 'r' AND attnum > 0 AND NOT attisdropped AND attgenerated = '' GROUP BY 1 ORDER BY 1
"""
_COUNTERS = f"{_OURS} SELECT relname, pg_sequence_last_value(oid) FROM ours WHERE relkind = 'S'"
# Pairs of statements: one that takes something away, and one that puts it back.
_HINDRANCES = f"""{_OURS}
    SELECT format('ALTER TABLE %I DROP CONSTRAINT %I', relname, conname),
        format('ALTER TABLE %I ADD CONSTRAINT %I %s', relname, conname, pg_get_constraintdef(pg_constraint.oid))
    FROM ours JOIN pg_constraint ON conrelid = ours.oid WHERE contype = 'f'
    UNION ALL
    SELECT format('DROP INDEX %I', relname), pg_get_indexdef(oid)
    FROM ours JOIN pg_index ON indexrelid = oid WHERE NOT indisunique AND NOT indisexclusion
    UNION ALL
    SELECT format('ALTER TABLE %I DISABLE TRIGGER %I', relname, tgname),
        format('ALTER TABLE %I ENABLE TRIGGER %I', relname, tgname)
    FROM ours JOIN pg_trigger ON tgrelid = ours.oid WHERE NOT tgisinternal
"""


@contextmanager
def snapshot(manifest: Manifest) -> Iterator[None]:
    """Every query inside sees the moment that the manifest now describes. Only a migration has to wait for it."""
    _run(_SESSION)
    _run("SELECT pg_advisory_lock_shared(%s)", MIGRATION_LOCK)
    with transaction.atomic():
        _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        manifest.tables = dict(_run(_COLUMNS))
        if "workspaces_installation" not in manifest.tables:
            raise CannotStart("The database holds no Wellsent data, so there is nothing to back up.")
        _run(f"LOCK {_quoted(manifest.tables)} IN ACCESS SHARE MODE")
        _run("SELECT pg_advisory_unlock_shared(%s)", MIGRATION_LOCK)
        manifest.made_at = _run("SELECT now()")[0][0].isoformat()
        manifest.migrations = dict(_run("SELECT app, array_agg(name ORDER BY id) FROM django_migrations GROUP BY 1"))
        manifest.counters = {name: last for name, last in _run(_COUNTERS) if last is not None}
        yield


def encrypted_digest_key() -> str:
    """Not through the model, as the database may not have been migrated to this release."""
    return _run("SELECT digest_key FROM workspaces_installation")[0][0]


def dump(writer: Writer) -> None:
    for table, columns in writer.manifest.tables.items():
        with (
            writer.member(table_member(table)) as member,
            # Rows come one at a time, and compress far faster many at a time.
            BufferedWriter(member, CHUNK_BYTES) as buffer,
            connection.cursor() as cursor,
            cursor.copy(f"COPY {_quoted([table])} ({_quoted(columns)}) TO STDOUT") as rows,
        ):
            for row in rows:
                buffer.write(row)


def claim_empty_database() -> None:
    """Call in the transaction that will load it. A `serve` that starts meanwhile waits."""
    _run(_SESSION)
    _run("SELECT pg_advisory_xact_lock(%s)", MIGRATION_LOCK)
    if found := _run(f"{_RELATIONS} AND relkind NOT IN ('i', 'S') ORDER BY relname LIMIT 1"):
        raise CannotStart(
            f"The database in DATABASE_URL is not empty: it has “{found[0][1]}”. Restore never overwrites, and "
            "nothing was changed. Make a new database, and point DATABASE_URL at it."
        )


def load(backup: Backup) -> list[str]:
    """Build the schema of the backup's day, fill it and migrate it. Returns the tables that are not Wellsent's."""
    manifest = backup.manifest
    state = _migrate_to(manifest)
    ours = [table for table, _ in _run(_COLUMNS)]
    # Building an index or checking a key once is much quicker than for each row, and needs no queue of checks.
    hindrances = _run(_HINDRANCES)
    _run(";".join(take_away for take_away, _ in hindrances))
    _run(f"TRUNCATE {_quoted(ours)}")
    for table in ours:
        _fill(table, backup)
    for _, put_back in hindrances:
        _run(put_back)
    for name, _ in _run(_COUNTERS):
        if name in manifest.counters:
            _run("SELECT setval(%s, %s)", _quoted([name]), manifest.counters[name])
    _run(f"ANALYZE {_quoted(ours)}")

    executor = MigrationExecutor(connection, _as_if_committed)
    executor.migrate(executor.loader.graph.leaf_nodes(), state=state)
    # This adds the content types and permissions of newer models.
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
    return sorted(set(manifest.tables) - set(ours))


def _migrate_to(manifest: Manifest) -> ProjectState:
    executor = MigrationExecutor(connection, _as_if_committed)
    graph = executor.loader.graph
    applied = {(app, name) for app, names in manifest.migrations.items() for name in names}
    if unknown := applied - set(graph.nodes):
        raise from_a_later_release(f"{manifest.release}, with the migration {'.'.join(min(unknown))}")
    return executor.migrate(sorted(applied - {parent.key for key in applied for parent in graph.node_map[key].parents}))


def _as_if_committed(action: str, *_: object) -> None:
    """All migrations share the restore's transaction, and a table with checks outstanding cannot be altered."""
    if action == "apply_success":
        connection.check_constraints()


def _fill(table: str, backup: Backup) -> None:
    if columns := backup.manifest.tables.get(table):
        with (
            backup.archive.open(table_member(table)) as member,
            connection.cursor() as cursor,
            cursor.copy(f"COPY {_quoted([table])} ({_quoted(columns)}) FROM STDIN") as rows,
        ):
            while chunk := member.read(CHUNK_BYTES):
                rows.write(chunk)


def _quoted(names: list[str] | dict[str, Any]) -> str:
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


def _run(statement: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else []
