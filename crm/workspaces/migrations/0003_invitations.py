import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import crm.workspaces.models


class Migration(migrations.Migration):
    dependencies = [("workspaces", "0002_digest_key")]

    operations = [
        migrations.AlterField(
            model_name="workspace",
            name="trial_waves",
            field=models.JSONField(blank=True, default=crm.workspaces.models.default_trial_waves, null=True),
        ),
        migrations.AlterField(
            model_name="workspace",
            name="warm_up",
            field=models.JSONField(blank=True, default=crm.workspaces.models.default_warm_up, null=True),
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("email", models.EmailField(max_length=254)),
                ("role", models.CharField(choices=[("viewer", "Viewer"), ("agent", "Agent"), ("marketer", "Marketer"), ("admin", "Admin"), ("owner", "Owner")], max_length=10)),
                ("token_digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                ("invited_by", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL)),
                ("workspace", models.ForeignKey(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="workspaces.workspace")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("workspace", "email"), name="one_invitation_per_address")],
            },
        ),
    ]
