-- Updates one of so many counters, and logs transactional messages before it commits.

-- [set-up]
CREATE TABLE counters (id int PRIMARY KEY, n bigint NOT NULL);
INSERT INTO counters SELECT generate_series(1, ${scale}), 0;
VACUUM ANALYZE counters;

-- [transaction]
\set id random(1, ${scale})
BEGIN;
UPDATE counters SET n = n + 1 WHERE id = :id;
SELECT count(pg_logical_emit_message(true, 'test', repeat('0', ${message_bytes})))
FROM generate_series(2, ${rows});
COMMIT;
