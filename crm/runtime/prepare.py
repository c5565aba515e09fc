"""What must be true before the product takes work: good settings, a migrated database and the right key."""

import gc
import pkgutil

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, ProgrammingError, connection
from django.db.migrations.executor import MigrationExecutor

from crm.runtime.errors import CannotStart
from crm.runtime.health import broker_answers
from crm.runtime.joining import check_fit_to_join
from crm.runtime.postgres.programs import OLDEST_MAJOR

MIGRATION_LOCK = int.from_bytes(b"wellsent")


def prepare_to_serve() -> None:
    if not broker_answers():
        raise CannotStart("The broker in CELERY_BROKER_URL does not answer. Start it, or correct or unset the setting.")
    prepare_database()
    check_fit_to_join()


def load_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise CannotStart(str(error)) from None


def prepare_database() -> None:
    """Migrate quietly, one process at a time, and check the master key."""
    check_connection()
    # It has models, so it cannot be imported before Django is loaded.
    keys = pkgutil.resolve_name("crm.keys")
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        # With nothing to do, the command would still spend seconds on its checks and on modelling the schema.
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # Migrating makes so many objects that the usual collecting would take a third of the time.
            gc.set_threshold(200_000)
            call_command("migrate", interactive=False, verbosity=0, skip_checks=False)
        keys.check_master_key()
    except keys.WrongMasterKey as error:
        raise CannotStart(str(error)) from None
    finally:
        # This releases the lock.
        connection.close()


def check_connection() -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'),"
                " has_schema_privilege(current_schema(), 'CREATE')"
            )
            major, encoding, may_create = cursor.fetchone()
    except (OperationalError, ProgrammingError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise CannotStart(f"Cannot reach the database ({cause}). Check DATABASE_URL, and that it is running.") from None
    if major < OLDEST_MAJOR or encoding != "UTF8":
        raise CannotStart(
            f"The database is PostgreSQL {major} with {encoding} text. "
            f"Point DATABASE_URL at a UTF8 database on PostgreSQL {OLDEST_MAJOR} or later."
        )
    if not may_create:
        raise CannotStart("The user in DATABASE_URL may not create tables. Make that user the database's owner.")
