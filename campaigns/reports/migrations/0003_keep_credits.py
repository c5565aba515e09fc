"""The triggers that credit each order to a message, whichever of the two changes."""

from django.db import migrations

# Plans are kept for the connection's life, and must not be made for tables that were empty at the time.
SETTINGS = "SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off"
COPIED = "channel_id, batch_id, source_id, template_id, country, is_marketing, superseded, attempted_at"

# Hours, as a day is not always 24 of them to PostgreSQL.
CREDIT = f"""
CREATE FUNCTION reports_credit(orders bigint[]) RETURNS void LANGUAGE plpgsql {SETTINGS} AS $$
BEGIN
    DELETE FROM reports_credit WHERE order_id = ANY (orders);
    INSERT INTO reports_credit (
        workspace_id, order_id, total, currency, delivery_id, {COPIED}, price_category, shortest_window, longest_window
    )
    SELECT sale.workspace_id, sale.id, sale.total, sale.currency, claim.*
    FROM contacts_order sale, LATERAL (
        SELECT *, coalesce(lag(shortest) OVER (ORDER BY is_marketing DESC) - 1, 90) AS longest FROM (
            SELECT DISTINCT ON (is_marketing) id, {COPIED}, coalesce(left(pricing->>'category', 40), ''),
                greatest(1, ceil(extract(epoch FROM sale.placed_at - delivered_at) / 86400)) AS shortest
            FROM (SELECT * FROM deliveries_delivery WHERE contact_id = sale.contact_id OFFSET 0) AS theirs
            WHERE batch_id IS NOT NULL
                AND delivered_at BETWEEN sale.placed_at - 90 * interval '24 hours' AND sale.placed_at
            ORDER BY is_marketing, delivered_at DESC, id DESC
        ) AS latest
    ) AS claim
    WHERE sale.id = ANY (orders) AND NOT sale.cancelled AND shortest <= longest
    ON CONFLICT DO NOTHING;
END $$
"""

OF_A_MESSAGE = f"id, contact_id, delivered_at, {COPIED}, pricing->>'category'"
OF_AN_ORDER = "id, contact_id, placed_at, total, currency, cancelled"


def changed(columns, tables, condition="true"):
    """The rows that differ in these columns, as they were and as they are. A join could be planned as a loop."""
    rows = " UNION ALL ".join(f"SELECT {columns} FROM {table} WHERE {condition}" for table in tables)
    places = ", ".join(str(place + 1) for place in range(len(columns.split(","))))
    return f"SELECT * FROM ({rows}) AS versions GROUP BY {places} HAVING count(*) = 1"


def orders_after_messages(tables):
    arrived = changed(OF_A_MESSAGE, tables, "delivered_at IS NOT NULL AND batch_id IS NOT NULL")
    return f"""
        SELECT sale.id FROM ({arrived}) AS message, LATERAL (
            SELECT id, placed_at FROM contacts_order WHERE contact_id = message.contact_id OFFSET 0
        ) AS sale WHERE sale.placed_at >= message.delivered_at
    """


def orders_themselves(tables):
    return f"SELECT id FROM ({changed(OF_AN_ORDER, tables)}) AS sale"


EVENTS = {"insert": ["new_rows"], "update": ["new_rows", "old_rows"], "delete": ["old_rows"]}
WATCHED = {"deliveries_delivery": orders_after_messages, "contacts_order": orders_themselves}


def trigger(table, event):
    transitions = " ".join(f"{rows[:3]} TABLE AS {rows}" for rows in EVENTS[event])
    return f"""
    CREATE FUNCTION reports_{table}_{event}() RETURNS trigger LANGUAGE plpgsql {SETTINGS} AS $$
    DECLARE orders bigint[];
    BEGIN
        orders := ARRAY({WATCHED[table](EVENTS[event])});
        IF orders <> '{{}}' THEN
            PERFORM reports_credit(orders);
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER credit_{event} AFTER {event} ON {table} REFERENCING {transitions}
    FOR EACH STATEMENT EXECUTE FUNCTION reports_{table}_{event}()
    """


FORWARD = [
    CREDIT,
    *(trigger(table, event) for table in WATCHED for event in EVENTS),
    "SELECT reports_credit(array_agg(id)) FROM contacts_order GROUP BY id / 10000",
]
FUNCTIONS = ["reports_credit", *(f"reports_{table}_{event}" for table in WATCHED for event in EVENTS)]


class Migration(migrations.Migration):
    dependencies = [("reports", "0002_credits")]

    operations = [migrations.RunSQL(FORWARD, f"DROP FUNCTION {', '.join(FUNCTIONS)} CASCADE")]
