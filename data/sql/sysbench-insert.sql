-- What sysbench's oltp_insert does: one row into one of eight tables, each with a serial key and a
-- second index on a random number. sysbench itself sends this statement as text, unprepared.

-- [set-up]
DO $$
BEGIN
    FOR number IN 1 .. 8 LOOP
        EXECUTE format('CREATE TABLE sb%s (id serial PRIMARY KEY, k int NOT NULL,
                                           c char(120) NOT NULL, pad char(60) NOT NULL)', number);
        EXECUTE format('INSERT INTO sb%s (k, c, pad)
                        SELECT 1 + floor(random() * ${rows}), repeat(''c'', 119), repeat(''p'', 59)
                        FROM generate_series(1, ${rows})', number);
        EXECUTE format('CREATE INDEX ON sb%s (k)', number);
    END LOOP;
END $$;
VACUUM ANALYZE sb1, sb2, sb3, sb4, sb5, sb6, sb7, sb8;

-- [transaction]
\set table random(1, 8)
\set k random(1, ${rows})
\if :table = 1
INSERT INTO sb1 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\elif :table = 2
INSERT INTO sb2 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\elif :table = 3
INSERT INTO sb3 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\elif :table = 4
INSERT INTO sb4 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\elif :table = 5
INSERT INTO sb5 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\elif :table = 6
INSERT INTO sb6 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\elif :table = 7
INSERT INTO sb7 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\else
INSERT INTO sb8 (k, c, pad) VALUES (:k, repeat('c', 119), repeat('p', 59));
\endif
