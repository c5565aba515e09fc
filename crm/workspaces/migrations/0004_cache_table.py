from typing import Any

from django.core.management import call_command
from django.db import migrations


def create_cache_table(apps: Any, schema_editor: Any) -> None:
    """It counts failed sign-ins, for every web process alike."""
    call_command("createcachetable", database=schema_editor.connection.alias, verbosity=0)


class Migration(migrations.Migration):
    dependencies = [("workspaces", "0003_invitations")]

    operations = [migrations.RunPython(create_cache_table, migrations.RunPython.noop)]
