from typing import Any

from django.db import migrations

from crm import keys


def make_digest_key(apps: Any, schema_editor: Any) -> None:
    apps.get_model("workspaces", "Installation").objects.get_or_create(id=1, defaults={"digest_key": keys.new_digest_key()})


class Migration(migrations.Migration):
    dependencies = [("workspaces", "0001_initial")]
    operations = [migrations.RunPython(make_digest_key, migrations.RunPython.noop)]
