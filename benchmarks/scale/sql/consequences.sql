-- What the messages and orders left behind: engagement, standing, the ledger and conversations.
CREATE TEMP TABLE history AS
SELECT contact_id AS id, min(delivered_at) AS first_delivered_at, max(delivered_at) AS delivered_at,
    max(read_at) AS read_at, max(replied_at) AS replied_at, greatest(max(clicked_at), max(tapped_at)) AS clicked_at,
    max(failed_at) FILTER (WHERE error_code = 131026) AS unreachable_at,
    max(failed_at) FILTER (WHERE error_code = 131049) AS capped_at,
    count(*) FILTER (WHERE error_code = 131049) AS caps
FROM deliveries_delivery WHERE contact_id >= %(first_id)s GROUP BY 1;
ANALYZE history;

INSERT INTO contacts_contact (
    id, workspace_id, phone, user_id, digest, country, timezone, name, tags, fields, created_at, updated_at,
    opt_in_source, opted_in_at, first_delivered_at, last_delivered_at, last_read_at, last_replied_at, last_clicked_at,
    last_order_at, retired_at, is_test_number
)
SELECT id, %(workspace)s, phone, '', digest, country, timezone,
    CASE WHEN pg_temp.dice(id, 30) < 300 THEN '' ELSE first_name || ' ' || last_name END,
    array_remove(ARRAY[
        CASE WHEN pg_temp.dice(id, 31) < 500 THEN 'VIP' END,
        CASE WHEN pg_temp.dice(id, 32) < 6000 THEN pg_temp.pick('{Kurtas,Home linen,Gifts}', id, 33) END,
        CASE WHEN pg_temp.dice(id, 34) < 2000 THEN 'Store ' || pg_temp.dice(id, 35) %% 120 END
    ], NULL),
    jsonb_strip_nulls(jsonb_build_object(
        'City', pg_temp.pick(%(cities)s, id, 16),
        'Points', (pg_temp.dice(id, 36) / 10)::text,
        'Birthday', CASE WHEN pg_temp.dice(id, 37) < 4000 THEN (date '1975-01-01' + pg_temp.dice(id, 38))::text END,
        -- One in 500 has given the address of the person before them.
        'Email', CASE WHEN pg_temp.dice(id, 39) < 20 THEN 'shopper' || id - 1 || '@example.com'
            WHEN pg_temp.dice(id, 39) < 6000 THEN 'shopper' || id || '@example.com' END
    )),
    created_at, created_at,
    CASE WHEN has_agreed THEN 'Ticked the offers box at checkout' ELSE '' END,
    CASE WHEN has_agreed THEN created_at END,
    first_delivered_at, delivered_at, read_at, replied_at, clicked_at, ordered_at,
    CASE WHEN keenness = 0 AND pg_temp.dice(id, 40) < 400 THEN %(now)s - interval '1 day' END, false
FROM person LEFT JOIN history USING (id)
LEFT JOIN (SELECT contact_id AS id, max(placed_at) AS ordered_at FROM sale GROUP BY 1) AS bought USING (id)
ORDER BY id;

INSERT INTO contacts_sourcemember (workspace_id, source_id, contact_id, joined_at)
SELECT %(workspace)s, source_id, id, created_at FROM person
UNION ALL
SELECT %(workspace)s, %(loyalty_list)s, id, %(now)s - interval '92 days' FROM person WHERE pg_temp.dice(id, 41) < 1500;

INSERT INTO contacts_importedcontact (
    workspace_id, job_id, contact_id, answer, can_receive, is_new, joined_list, gave_name, gave_opt_in, written_at
)
SELECT %(workspace)s, job.id, person.id, 0, has_agreed, true, true, true, has_agreed, person.created_at
FROM person JOIN contacts_import job USING (source_id);

INSERT INTO contacts_importproblem (workspace_id, job_id, is_rejection, "row", "column", value, cause, message, cells)
SELECT %(workspace)s, job.id, true, n, 'Phone', '12345', 'too_short', 'It is too short.', '["", "12345"]'
FROM person JOIN contacts_import job USING (source_id) WHERE n %% 100 = 0;

INSERT INTO contacts_standing (
    workspace_id, digest, opted_out_at, opt_out_route, blocked_at, review_since, unreachable_at, capped_at,
    capped_until, caps_in_a_row
)
SELECT %(workspace)s, digest, opted_out_at, CASE WHEN opted_out_at IS NULL THEN '' ELSE 'reply' END,
    CASE WHEN pg_temp.dice(id, 42) < 10 THEN %(now)s - interval '1 day' END,
    CASE WHEN pg_temp.dice(id, 42) BETWEEN 10 AND 14 AND opted_out_at IS NULL THEN %(now)s - interval '1 day' END,
    unreachable_at, capped_at, capped_at + interval '48 hours', CASE WHEN capped_at > delivered_at THEN caps ELSE 0 END
FROM person LEFT JOIN history USING (id)
WHERE coalesce(opted_out_at, unreachable_at, capped_at) IS NOT NULL OR pg_temp.dice(id, 42) < 15;

INSERT INTO contacts_consentrecord (workspace_id, digest, action, route, at, source, evidence, recorded_by, recorded_at)
SELECT %(workspace)s, digest, 'opted_in', 'import', created_at, 'Ticked the offers box at checkout', '', 'Benchmark',
    created_at
FROM person WHERE has_agreed
UNION ALL
(SELECT %(workspace)s, digest, 'opted_out', 'reply', opted_out_at, '', 'STOP', 'Wellsent', opted_out_at
FROM person WHERE opted_out_at IS NOT NULL ORDER BY opted_out_at);

WITH written AS (
    INSERT INTO deliveries_inboundmessage (workspace_id, channel_id, contact_id, answers_id, wamid, kind, text, content, at)
    SELECT workspace_id, channel_id, contact_id, id, 'wamid.in' || md5(id::text), 'text', question,
        jsonb_build_object('type', 'text', 'text', jsonb_build_object('body', question)), replied_at
    FROM deliveries_delivery, pg_temp.pick(%(questions)s, id, 43) AS question
    WHERE contact_id >= %(first_id)s AND replied_at IS NOT NULL ORDER BY replied_at
    RETURNING contact_id, at
)
INSERT INTO deliveries_conversation (workspace_id, channel_id, contact_id, last_inbound_at, active_at, is_closed, unread)
SELECT %(workspace)s, %(channel)s, contact_id, max(at), max(at), pg_temp.dice(contact_id, 44) < 7000,
    (pg_temp.dice(contact_id, 44) > 9000)::int
FROM written GROUP BY contact_id;

INSERT INTO deliveries_delivery (
    workspace_id, key, channel_id, contact_id, digest, address, country, variables, text, sent_by, status, in_window,
    created_at, changed_at, not_before, expires_at, attempted_at, accepted_at, sent_at, delivered_at, wamid, pricing
)
SELECT %(workspace)s, 'reply:' || inbound.id, channel_id, person.id, digest, phone, country, '{}',
    'Thank you for writing. It is order #' || inbound.id || ', and we are looking into it.', 'Support', 'delivered', true,
    answered, answered, answered, answered + interval '1 day', answered, answered, answered, answered,
    'wamid.re' || md5(inbound.id::text),
    '{"billable": false, "pricing_model": "PMP", "type": "free_customer_service", "category": "service"}'
FROM deliveries_inboundmessage inbound JOIN person ON person.id = inbound.contact_id,
    LATERAL (SELECT inbound.at + interval '5 minutes') AS reply (answered)
WHERE pg_temp.dice(person.id, 44) <= 9000 ORDER BY answered;

WITH joined AS (
    INSERT INTO sequences_enrolment (
        workspace_id, sequence_id, contact_id, cause, created_at, newest_inbound, newest_order, newest_step,
        was_opted_out, state, step_id, since, message_key, exit
    )
    SELECT workspace_id, %(sequence)s, contact_id, 'api', created_at, 0, 0, %(last_step)s, false,
        CASE WHEN replied_at IS NULL THEN 'waiting' ELSE 'left' END, %(last_step)s, created_at, key,
        CASE WHEN replied_at IS NULL THEN '' ELSE 'replied' END
    FROM deliveries_delivery WHERE batch_id = %(step_batch)s
    RETURNING id, since
)
INSERT INTO sequences_passage (workspace_id, enrolment_id, step_id, result, at)
SELECT %(workspace)s, id, %(first_step)s, 'taken', since FROM joined;

DROP TABLE address, person, sale, history;
