from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("workspaces", "0009_retention_and_disconnecting")]

    operations = [
        migrations.AddField("installation", "former_webhook_keys", ArrayField(models.TextField(), default=list)),
    ]
