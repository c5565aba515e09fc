from django.db import migrations

GUARD = """
CREATE FUNCTION ledger_allows_only_blanking() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.evidence <> '' OR NEW.source <> ''
        OR to_jsonb(NEW) - 'evidence' - 'source' <> to_jsonb(OLD) - 'evidence' - 'source' THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'The consent ledger is append-only. Add a line instead.';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER ledger_allows_only_blanking BEFORE UPDATE ON contacts_consentrecord
FOR EACH ROW EXECUTE FUNCTION ledger_allows_only_blanking();

CREATE FUNCTION ledger_goes_only_with_its_workspace() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM workspaces_workspace WHERE id = OLD.workspace_id) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'The consent ledger is append-only. Add a line instead.';
    END IF;
    RETURN NULL;
END $$;

-- Judged at the commit, as Django deletes a workspace's rows before the workspace.
CREATE CONSTRAINT TRIGGER ledger_goes_only_with_its_workspace AFTER DELETE ON contacts_consentrecord
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION ledger_goes_only_with_its_workspace();
"""
UNGUARD = "DROP FUNCTION ledger_allows_only_blanking, ledger_goes_only_with_its_workspace CASCADE"


class Migration(migrations.Migration):
    dependencies = [("contacts", "0008_consent_routes")]

    operations = [migrations.RunSQL([GUARD], [UNGUARD])]
