from django.db import migrations

GUARD = """
CREATE OR REPLACE FUNCTION ledger_goes_only_with_its_workspace() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM workspaces_workspace WHERE id = OLD.workspace_id {unless}) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'The consent ledger is append-only. Add a line instead.';
    END IF;
    RETURN NULL;
END $$;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("lifecycle", "0001_initial"),
        ("contacts", "0011_blank_evidence_alone"),
        ("workspaces", "0009_retention_and_disconnecting"),
    ]

    operations = [migrations.RunSQL([GUARD.format(unless="AND deleted_at IS NULL")], [GUARD.format(unless="")])]
