"""Django's management commands, with the embedded database running for as long as they do."""

import os
import sys
from contextlib import ExitStack

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django_scopes import scopes_disabled

from crm.runtime.data_folder import open_data_dir
from crm.runtime.errors import CannotStart
from crm.runtime.postgres.cluster import Cluster


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "crm.settings")
    try:
        with ExitStack() as stack:
            if not os.environ.get("DATABASE_URL"):
                stack.enter_context(Cluster(open_data_dir()).in_use())
            if sys.argv[1:2] in (["dumpdata"], ["loaddata"]):
                stack.enter_context(scopes_disabled())
            execute_from_command_line(sys.argv)
    except (CannotStart, ImproperlyConfigured) as error:
        sys.exit(str(error))
