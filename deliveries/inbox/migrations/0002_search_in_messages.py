from django.db import migrations

# Search works without these, by reading every message, so a server that lacks the extension is no obstacle.
INDEX = """
DO $$ BEGIN
    CREATE INDEX inbound_by_phrase ON deliveries_inboundmessage USING gin (upper(text) gin_trgm_ops);
    CREATE INDEX replies_by_phrase ON deliveries_delivery USING gin (upper(text) gin_trgm_ops) WHERE text <> '';
    CREATE INDEX private_notes_by_phrase ON inbox_privatenote USING gin (upper(text) gin_trgm_ops) WHERE kind = 'note';
EXCEPTION WHEN undefined_object THEN
    RAISE WARNING 'Searching a large inbox will be slow without pg_trgm: %', SQLERRM;
END $$
"""
UNINDEX = "DROP INDEX IF EXISTS inbound_by_phrase, replies_by_phrase, private_notes_by_phrase"


class Migration(migrations.Migration):
    dependencies = [
        ("inbox", "0001_shared_inbox"),
        ("contacts", "0012_quick_search_and_imports"),
    ]

    operations = [migrations.RunSQL([INDEX], [UNINDEX])]
