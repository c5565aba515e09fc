import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('contacts', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_name', models.CharField(max_length=255)),
                ('list_name', models.CharField(max_length=200)),
                ('country', models.CharField(max_length=2)),
                ('opt_in_source', models.TextField(blank=True)),
                ('requested_by', models.TextField()),
                ('undone_by', models.TextField(blank=True)),
                ('stage', models.CharField(choices=[('reading', 'Reading the file'), ('checking', 'Checking the rows'), ('preview', 'Waiting for you'), ('importing', 'Importing'), ('done', 'Imported'), ('failed', 'Failed'), ('undoing', 'Undoing'), ('undone', 'Undone')], default='reading', max_length=10)),
                ('error', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('queued_at', models.DateTimeField(null=True)),
                ('finished_at', models.DateTimeField(null=True)),
                ('folder_name', models.UUIDField(default=uuid.uuid4)),
                ('layout', models.JSONField(null=True)),
                ('unread_sheets', models.JSONField(default=list)),
                ('rows_total', models.PositiveIntegerField(default=0)),
                ('rows_done', models.PositiveIntegerField(default=0)),
                ('offset', models.PositiveBigIntegerField(default=0)),
                ('lease', models.UUIDField(null=True)),
                ('leased_until', models.DateTimeField(default=django.utils.timezone.now)),
                ('stalls', models.PositiveSmallIntegerField(default=0)),
                ('created', models.PositiveIntegerField(default=0)),
                ('updated', models.PositiveIntegerField(default=0)),
                ('duplicates', models.PositiveIntegerField(default=0)),
                ('rejected', models.PositiveIntegerField(default=0)),
                ('warned', models.PositiveIntegerField(default=0)),
                ('opted_out', models.PositiveIntegerField(default=0)),
                ('can_receive', models.PositiveIntegerField(default=0)),
                ('removed', models.PositiveIntegerField(default=0)),
                ('kept', models.PositiveIntegerField(default=0)),
                ('source', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='imports', to='contacts.source')),
                ('workspace', models.ForeignKey(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='workspaces.workspace')),
            ],
        ),
        migrations.CreateModel(
            name='ImportedContact',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('answer', models.PositiveSmallIntegerField()),
                ('can_receive', models.BooleanField()),
                ('is_new', models.BooleanField()),
                ('joined_list', models.BooleanField()),
                ('gave_name', models.BooleanField()),
                ('gave_opt_in', models.BooleanField()),
                ('written_at', models.DateTimeField()),
                ('changes', models.JSONField(null=True)),
                ('contact', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='contacts.contact')),
                ('job', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, related_name='imported', to='contacts.import')),
                ('workspace', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='workspaces.workspace')),
            ],
        ),
        migrations.CreateModel(
            name='ImportProblem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_rejection', models.BooleanField()),
                ('row', models.PositiveIntegerField()),
                ('column', models.TextField(blank=True)),
                ('value', models.TextField(blank=True)),
                ('cause', models.CharField(max_length=30)),
                ('message', models.TextField()),
                ('cells', models.JSONField(null=True)),
                ('contact', models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='contacts.contact')),
                ('job', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='problems', to='contacts.import')),
                ('workspace', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='workspaces.workspace')),
            ],
        ),
        migrations.CreateModel(
            name='PreviewedPerson',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('person', models.BigIntegerField()),
                ('answer', models.PositiveSmallIntegerField()),
                ('can_receive', models.BooleanField()),
                ('job', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='previewed', to='contacts.import')),
                ('workspace', models.ForeignKey(db_constraint=False, db_index=False, editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='workspaces.workspace')),
            ],
        ),
        migrations.AddIndex(
            model_name='import',
            index=models.Index(fields=['stage'], name='imports_to_sweep'),
        ),
        migrations.AddConstraint(
            model_name='importedcontact',
            constraint=models.UniqueConstraint(fields=('contact', 'job'), name='imported_once'),
        ),
        migrations.AddIndex(
            model_name='importproblem',
            index=models.Index(fields=['job', 'is_rejection', 'row'], name='import_problems_in_order'),
        ),
        migrations.AddConstraint(
            model_name='previewedperson',
            constraint=models.UniqueConstraint(fields=('job', 'person'), name='previewed_once'),
        ),
    ]
