-- One sending: a campaign, a sequence's step, or with no batch, single messages spread over the 90 days.
INSERT INTO deliveries_delivery (
    workspace_id, key, channel_id, batch_id, contact_id, source_id, digest, address, country, template_id, variables,
    status, created_at, changed_at, not_before, expires_at, rank, unproven, verdict, is_marketing,
    attempted_at, accepted_at, sent_at, failed_at, delivered_at, read_at, replied_at, tapped_at, clicked_at,
    opted_out_at, wamid, error_code, meta_message, pricing
)
SELECT %(workspace)s, %(key)s || id, %(channel)s, %(batch)s, id, CASE WHEN %(is_campaign)s THEN source_id END, digest,
    phone, country, %(template)s, jsonb_build_object('1', first_name),
    status, CASE WHEN %(is_campaign)s THEN %(start)s ELSE at END, at, %(start)s, at + interval '14 days',
    10000 - keenness, %(is_campaign)s AND keenness = 0,
    CASE WHEN status = 'suppressed' THEN jsonb_build_object('code', reason, 'waits', false) END,
    %(is_marketing)s AND was_tried,
    CASE WHEN was_tried THEN at END,
    CASE WHEN was_taken THEN at + interval '0.2 seconds' END,
    CASE WHEN arrived OR status = 'sent' THEN at + interval '1 second' END,
    CASE WHEN status = 'failed' THEN at + interval '2 seconds' END,
    CASE WHEN arrived THEN at + interval '3 seconds' END,
    read_at,
    CASE WHEN response < 250 THEN read_at + interval '1 minute' END,
    CASE WHEN response < 100 THEN read_at + interval '1 minute' END,
    CASE WHEN response > 9200 THEN read_at + interval '20 seconds' END,
    CASE WHEN arrived AND opted_out_at < at + interval '3 days' AND %(is_marketing)s THEN opted_out_at END,
    CASE WHEN was_taken THEN 'wamid.HBgM' || md5(%(key)s || id) || 'FQIAERgSQTlBQjQ2AA==' ELSE '' END,
    error_code, CASE WHEN error_code IS NULL THEN '' ELSE 'The message was not delivered.' END,
    CASE WHEN arrived THEN %(pricing)s::jsonb END
FROM (
    SELECT *, status IN ('delivered', 'read') AS arrived, status NOT IN ('suppressed', 'queued') AS was_tried,
        status NOT IN ('suppressed', 'queued', 'unknown') AS was_taken,
        CASE WHEN status = 'read' THEN at + interval '1 second' * (5 + pg_temp.dice(id, %(salt)s + 3) / 3) END AS read_at,
        CASE WHEN status = 'failed' THEN code END AS error_code, pg_temp.dice(id, %(salt)s + 4) AS response
    FROM (
        SELECT *, CASE
            WHEN reason IS NOT NULL THEN 'suppressed'
            WHEN n > %(sent_through)s THEN 'queued'
            WHEN code IS NOT NULL THEN 'failed'
            WHEN luck > 9997 THEN 'unknown'
            WHEN luck > 9950 THEN 'accepted'
            WHEN luck > 9600 THEN 'sent'
            WHEN pg_temp.dice(id, %(salt)s + 2) < keenness THEN 'read'
            ELSE 'delivered'
        END AS status
        FROM (
            SELECT *,
                CASE
                    WHEN NOT %(is_marketing)s THEN NULL
                    WHEN opted_out_at < at THEN 'opted_out'
                    WHEN NOT has_agreed THEN 'no_opt_in'
                    WHEN is_unreachable AND luck > 3000 THEN 'unreachable'
                END AS reason,
                CASE
                    WHEN is_unreachable THEN 131026
                    WHEN %(is_marketing)s AND luck < 1200 - keenness / 8 THEN 131049
                    WHEN luck BETWEEN 2000 AND 2040 THEN 130472
                    WHEN luck BETWEEN 2100 AND 2110 THEN 131000
                    WHEN luck BETWEEN 2200 AND 2203 THEN 131056
                END AS code
            FROM (
                SELECT *, pg_temp.dice(id, %(salt)s + 1) AS luck, %(start)s + %(lasts)s * (n::float / %(contacts)s) AS at
                FROM person WHERE pg_temp.dice(id, %(salt)s) < %(share)s * 10000 OFFSET 0
            ) AS chosen OFFSET 0
        ) AS judged OFFSET 0
    ) AS sent OFFSET 0
) AS message;
