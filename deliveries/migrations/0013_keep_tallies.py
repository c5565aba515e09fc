"""The triggers that keep tallies, and the function that counts a workspace afresh."""

from django.db import migrations

# A statement's plan is kept for the connection's life, so it must suit one row and five thousand alike.
SETTINGS = "SET plan_cache_mode = force_generic_plan SET enable_sort = off SET jit = off"

# A sending must not fail because PostgreSQL's list of zones is older than Python's.
KNOWN_ZONE = """
CREATE FUNCTION deliveries_known_zone(zone text) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM now() AT TIME ZONE zone;
    RETURN zone;
EXCEPTION WHEN invalid_parameter_value THEN
    RETURN 'UTC';
END $$
"""

META_REFUSES = """
CREATE FUNCTION deliveries_meta_refuses(person uuid, queued_at timestamptz) RETURNS text LANGUAGE plpgsql STABLE
SET enable_seqscan = off AS $$
BEGIN
    RETURN coalesce((
        SELECT CASE
            WHEN unreachable_at IS NOT NULL THEN 'everything'
            WHEN opted_out_at IS NOT NULL AND opt_out_route IN ('preferences', 'meta_error') THEN 'marketing'
            WHEN capped_at <= queued_at AND capped_until > queued_at THEN 'marketing'
        END FROM contacts_standing WHERE digest = person
    ), '');
END $$;
CREATE FUNCTION deliveries_note_refusal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.meta_refuses := deliveries_meta_refuses(NEW.digest, NEW.created_at);
    RETURN NEW;
END $$;
CREATE TRIGGER note_refusal_of_new BEFORE INSERT ON deliveries_delivery FOR EACH ROW
WHEN (NEW.status = 'suppressed') EXECUTE FUNCTION deliveries_note_refusal();
CREATE TRIGGER note_refusal BEFORE UPDATE OF status ON deliveries_delivery FOR EACH ROW
WHEN (NEW.status = 'suppressed' AND OLD.status <> 'suppressed') EXECUTE FUNCTION deliveries_note_refusal();
UPDATE deliveries_delivery SET meta_refuses = deliveries_meta_refuses(digest, created_at)
WHERE status = 'suppressed' AND deliveries_meta_refuses(digest, created_at) <> ''
"""

DAY = "(coalesce(attempted_at, created_at) AT TIME ZONE place.known_zone)::date"
SAME = "batch_id workspace_id source_id error_code template_id channel_id unproven is_marketing superseded held_by_meta"
TALLY_KEY = {name: name for name in [*SAME.split(), "status", "country", "meta_refuses"]} | {
    "day": DAY,
    "delivered_on": "(delivered_at AT TIME ZONE place.known_zone)::date",
    "zone": "place.timezone",
    "was_sent": "attempted_at IS NOT NULL",
    "in_waves": "rank >= 200000000",
    "reason_code": "verdict->>'code'",
    # Cut short, as Meta's text must fit in an index.
    **{f"price_{part}": f"coalesce(left(pricing->>'{part}', 40), '')" for part in ("category", "type", "billable")},
}
TALLY_COUNTS = {"messages": "sign"} | {
    name: f"sign * ({name}_at IS NOT NULL)::int" for name in ("read", "replied", "tapped", "clicked", "opted_out")
}
# Each with its aggregate, and its column in a delivery.
BOUNDS = {
    "lowest_id": ("min", "id"),
    "highest_id": ("max", "id"),
    "first_attempted_at": ("min", "attempted_at"),
    "last_attempted_at": ("max", "attempted_at"),
}
HAPPENING_KEY = {
    "batch_id": "batch_id",
    "workspace_id": "workspace_id",
    "day": DAY,
    "zone": "place.timezone",
    "what": "what",
    "at": "date_bin('15 minutes', at, timestamptz '2000-01-01 00:00Z')",
}
TIMES = ["delivered_at", "read_at", "replied_at", "tapped_at", "clicked_at", "opted_out_at"]


def listed(items):
    return ", ".join(items)


def named(columns):
    return listed(f"{value} AS {name}" for name, value in columns.items())


def signed(tables):
    return " UNION ALL ".join(f"SELECT {sign} AS sign, * FROM {table} WHERE workspace_id = place.id" for sign, table in tables)


def tally_changes(tables, less_stored=False):
    """A row for each tally that must change. When as many join one as leave it, its bounds may still have to."""
    bounds = {name: column for name, (_, column) in BOUNDS.items()}
    rows = f"SELECT sign, {named(TALLY_KEY | TALLY_COUNTS | bounds)} FROM ({signed(tables)}) AS delivery"
    if less_stored:
        stored = listed([*TALLY_KEY, *(f"-{name}" for name in TALLY_COUNTS), *BOUNDS])
        rows += f" UNION ALL SELECT -1, {stored} FROM deliveries_tally WHERE workspace_id = place.id"
    sums = {name: f"sum({name})" for name in TALLY_COUNTS}
    reach = {name: f"{how}({name}) FILTER (WHERE sign > 0)" for name, (how, _) in BOUNDS.items()}
    changed = [f"{total} <> 0" for total in sums.values()] + [
        f"{reach[name]} {'<' if how == 'min' else '>'} {how}({name}) FILTER (WHERE sign < 0)"
        for name, (how, _) in BOUNDS.items()
    ]
    key = listed(TALLY_KEY)
    return f"SELECT {key}, {named(sums | reach)} FROM ({rows}) AS alike GROUP BY {key} HAVING {' OR '.join(changed)}"


def add_to_tallies(changes):
    columns = listed([*TALLY_KEY, *TALLY_COUNTS, *BOUNDS])
    updates = [f"{name} = kept.{name} + excluded.{name}" for name in TALLY_COUNTS] + [
        f"{name} = {'least' if how == 'min' else 'greatest'}(kept.{name}, excluded.{name})"
        for name, (how, _) in BOUNDS.items()
    ]
    return f"""
        INSERT INTO deliveries_tally AS kept ({columns}) SELECT {columns} FROM {changes} AS change
        ON CONFLICT ON CONSTRAINT one_tally_of_a_kind DO UPDATE SET {listed(updates)};
    """


def happening_changes(tables, less_stored=False):
    key, times = listed(HAPPENING_KEY), listed(f"('{time}', {time})" for time in TIMES)
    rows = f"""
        SELECT {named(HAPPENING_KEY)}, sign
        FROM ({signed(tables)}) AS delivery, LATERAL (VALUES {times}) AS event (what, at)
        WHERE NOT superseded AND coalesce({listed(TIMES)}) IS NOT NULL AND at IS NOT NULL
            AND (attempted_at IS NOT NULL OR batch_id IS NOT NULL)
    """
    if less_stored:
        rows += f" UNION ALL SELECT {key}, -messages FROM deliveries_happening WHERE workspace_id = place.id"
    return f"SELECT {key}, sum(sign) AS messages FROM ({rows}) AS alike GROUP BY {key} HAVING sum(sign) <> 0"


def add_to_happenings(changes):
    columns = listed([*HAPPENING_KEY, "messages"])
    return f"""
        INSERT INTO deliveries_happening AS kept ({columns}) SELECT {columns} FROM {changes} AS change
        ON CONFLICT ON CONSTRAINT one_happening_a_quarter DO UPDATE SET messages = kept.messages + excluded.messages;
    """


PLACES = "SELECT id, timezone, deliveries_known_zone(timezone) AS known_zone FROM workspaces_workspace"


def trigger(event, tables):
    transitions = " ".join(f"{'NEW' if sign > 0 else 'OLD'} TABLE AS {table}" for sign, table in tables)
    return f"""
    CREATE FUNCTION deliveries_tally_{event}() RETURNS trigger LANGUAGE plpgsql {SETTINGS} AS $$
    DECLARE place record;
    BEGIN
        FOR place IN {PLACES} WHERE id = ANY (ARRAY(SELECT DISTINCT workspace_id FROM {tables[0][1]})) LOOP
            {add_to_tallies(f"({tally_changes(tables)})")}
            {add_to_happenings(f"({happening_changes(tables)})")}
        END LOOP;
        RETURN NULL;
    END $$;
    CREATE TRIGGER tally_{event} AFTER {event} ON deliveries_delivery REFERENCING {transitions}
    FOR EACH STATEMENT EXECUTE FUNCTION deliveries_tally_{event}()
    """


# How far the tallies were out at one moment stays true while the triggers go on adding to them. So the long count
# needs no lock, and only the correction takes the workspace's. Returns how many rows it corrected.
EVERY = [(1, "deliveries_delivery")]
RECOUNT = f"""
CREATE FUNCTION deliveries_recount(workspace bigint) RETURNS int LANGUAGE plpgsql {SETTINGS} AS $$
DECLARE place record; tallies jsonb; happenings jsonb;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('deliveries_recount'), workspace::int);
    {PLACES} WHERE id = workspace INTO place;
    SELECT coalesce(jsonb_agg(change), '[]') FROM ({tally_changes(EVERY, True)}) AS change INTO tallies;
    SELECT coalesce(jsonb_agg(change), '[]') FROM ({happening_changes(EVERY, True)}) AS change INTO happenings;
    PERFORM pg_advisory_xact_lock(workspace);
    {add_to_tallies("jsonb_populate_recordset(NULL::deliveries_tally, tallies)")}
    {add_to_happenings("jsonb_populate_recordset(NULL::deliveries_happening, happenings)")}
    RETURN jsonb_array_length(tallies) + jsonb_array_length(happenings);
END $$
"""

FORGET = """
CREATE FUNCTION deliveries_forget_tallies() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM deliveries_tally WHERE workspace_id = OLD.id;
    DELETE FROM deliveries_happening WHERE workspace_id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER forget_tallies AFTER DELETE ON workspaces_workspace FOR EACH ROW
EXECUTE FUNCTION deliveries_forget_tallies()
"""

FORWARD = [
    # Room on each page lets a count change in place.
    "ALTER TABLE deliveries_tally SET (fillfactor = 70)",
    "ALTER TABLE deliveries_happening SET (fillfactor = 80)",
    KNOWN_ZONE,
    META_REFUSES,
    trigger("insert", [(1, "new_rows")]),
    trigger("update", [(1, "new_rows"), (-1, "old_rows")]),
    trigger("delete", [(-1, "old_rows")]),
    RECOUNT,
    FORGET,
    "SELECT deliveries_recount(id) FROM workspaces_workspace",
]
BACKWARD = """
DROP FUNCTION deliveries_known_zone, deliveries_meta_refuses, deliveries_note_refusal, deliveries_tally_insert,
    deliveries_tally_update, deliveries_tally_delete, deliveries_recount, deliveries_forget_tallies CASCADE
"""


class Migration(migrations.Migration):
    dependencies = [("deliveries", "0012_tallies")]

    operations = [migrations.RunSQL(FORWARD, BACKWARD)]
