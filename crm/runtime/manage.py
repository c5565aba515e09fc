"""Django's management commands, with the embedded database running for as long as they do."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.core.management import ManagementUtility
from django_scopes import scopes_disabled

from crm.runtime.data_folder import open_data_dir
from crm.runtime.errors import CannotStart
from crm.runtime.postgres.cluster import embedded_cluster
from crm.runtime.prepare import load_django, prepare_database

HELP_OPTIONS = {"-h", "--help"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crm.settings")
    try:
        manage(sys.argv[0], sys.argv[1:])
    except CannotStart as error:
        sys.exit(str(error))


def manage(program: str, arguments: list[str]) -> None:
    load_django()
    command = arguments[0] if arguments else "help"
    only_prints = command in ("help", "version", "--version") or HELP_OPTIONS & set(arguments)
    with (
        nullcontext() if only_prints else _database(with_client=command == "dbshell"),
        scopes_disabled() if command in ("dumpdata", "loaddata") else nullcontext(),
    ):
        ManagementUtility([program, *arguments]).execute()


def create_workspace(arguments: list[str]) -> None:
    load_django()
    command = ManagementUtility().fetch_command("create_workspace")
    if HELP_OPTIONS & set(arguments):
        command.print_help("wellsent", "create-workspace")
        return
    with _database():
        prepare_database()
        command.run_from_argv(["wellsent", "create-workspace", *arguments])


@contextmanager
def _database(*, with_client: bool = False) -> Iterator[None]:
    cluster = embedded_cluster(open_data_dir())
    if cluster and with_client:
        os.environ["PATH"] = os.pathsep.join([str(cluster.programs()), *os.get_exec_path()])
    with cluster.in_use() if cluster else nullcontext():
        yield
