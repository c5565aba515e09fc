from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("shopify", "0001_initial")]

    operations = [
        migrations.AddField(model_name="customer", name="unsubscribed_at", field=models.DateTimeField(null=True)),
        migrations.AddField(
            model_name="customer", name="is_erased", field=models.BooleanField(db_default=False, default=False)
        ),
    ]
