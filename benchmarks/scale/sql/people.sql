-- Who is who. Every choice is a throw of pg_temp.dice, so the same size gives the same people.
CREATE OR REPLACE FUNCTION pg_temp.dice(n bigint, salt bigint) RETURNS int LANGUAGE sql IMMUTABLE
AS 'SELECT ((hashint8extended(n, salt) & 2147483647) %% 10000)::int';
CREATE OR REPLACE FUNCTION pg_temp.pick(choices text[], n bigint, salt bigint) RETURNS text LANGUAGE sql IMMUTABLE
AS 'SELECT choices[1 + pg_temp.dice(n, salt) %% cardinality(choices)]';

CREATE TEMP TABLE person AS
SELECT address.*,
    (%(sources)s::bigint[])[width_bucket(n::float / %(contacts)s, ARRAY[0, 0.5, 0.75, 0.9, 0.97, 0.995])] AS source_id,
    %(now)s - interval '95 days' - interval '700 days' * (1 - n::float / %(contacts)s) AS created_at,
    pg_temp.pick(%(first_names)s, id, 1) AS first_name,
    CASE WHEN pg_temp.dice(id, 2) < 4000 THEN pg_temp.pick(%(last_names)s, id, 3)
        ELSE initcap(pg_temp.pick(%(syllables)s, id, 4) || pg_temp.pick(%(syllables)s, id, 5)
            || pg_temp.pick(%(syllables)s, id, 6))
    END AS last_name,
    pg_temp.dice(id, 7) < 9000 AS has_agreed,
    pg_temp.dice(id, 8) < 200 AS is_unreachable,
    -- The chance that they read a message, in 10,000. A quarter never do.
    greatest(0, pg_temp.dice(id, 9) - 2500) * 4 / 3 AS keenness,
    CASE WHEN pg_temp.dice(id, 10) < 300 THEN %(now)s - interval '1 hour' * (1 + pg_temp.dice(id, 11) %% 4000) END
        AS opted_out_at
FROM address;
ANALYZE person;

CREATE TEMP TABLE sale AS
SELECT nextval('contacts_order_id_seq') AS id, sales.* FROM (
    SELECT id AS contact_id, %(now)s - interval '1 minute' * (60 + pg_temp.dice(id, 20 + nth) * 26) AS placed_at
    FROM person, generate_series(1, 1 + pg_temp.dice(id, 13) %% 3) AS nth
    WHERE pg_temp.dice(id, 12) < 2500 ORDER BY 2
) AS sales;

INSERT INTO contacts_order (
    id, workspace_id, contact_id, external_id, number, placed_at, total, currency, cancelled, city, changed_at
)
SELECT id, %(workspace)s, contact_id, 'order-' || id, '#' || id, placed_at, 300 + pg_temp.dice(id, 14), 'INR',
    pg_temp.dice(id, 15) < 200, pg_temp.pick(%(cities)s, contact_id, 16), placed_at
FROM sale;

INSERT INTO contacts_orderline (workspace_id, order_id, product, category, sku, quantity, price)
SELECT %(workspace)s, id, 'Product ' || pg_temp.dice(id, 17) %% 200, pg_temp.pick('{Kurtas,Gifts,Linen}', id, 18),
    'SKU-' || pg_temp.dice(id, 17) %% 200, 1, 300 + pg_temp.dice(id, 14)
FROM sale;
