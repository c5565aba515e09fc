from django.db import migrations

GUARD = """
CREATE OR REPLACE FUNCTION ledger_allows_only_blanking() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.evidence NOT IN ('', OLD.evidence) OR NEW.source NOT IN ('', OLD.source)
        OR to_jsonb(NEW) - 'evidence' - 'source' <> to_jsonb(OLD) - 'evidence' - 'source' THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'The consent ledger is append-only. Add a line instead.';
    END IF;
    RETURN NEW;
END $$
"""


class Migration(migrations.Migration):
    dependencies = [("contacts", "0010_cleaning")]

    operations = [migrations.RunSQL([GUARD], migrations.RunSQL.noop)]
