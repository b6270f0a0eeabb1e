-- What sysbench's oltp_update_non_index does: it changes a column that has no index, in a random
-- row of one of eight tables. All of the value changes, so the WAL record holds all of it.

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
\set id random(1, ${rows})
\set word random(10000000000, 99999999999)
\if :table = 1
UPDATE sb1 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\elif :table = 2
UPDATE sb2 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\elif :table = 3
UPDATE sb3 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\elif :table = 4
UPDATE sb4 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\elif :table = 5
UPDATE sb5 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\elif :table = 6
UPDATE sb6 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\elif :table = 7
UPDATE sb7 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\else
UPDATE sb8 SET c = rpad('', 119, CAST(:word AS text)) WHERE id = :id;
\endif
