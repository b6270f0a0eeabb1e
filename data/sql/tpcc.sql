-- The five transactions of TPC-C as stored functions, one call each, with no think time. It has the
-- benchmark's tables, row counts and changes, but is no audited kit: keys are drawn uniformly,
-- customers are found by number, and no order is rolled back. As in HammerDB, new orders and
-- payments have an EXCEPTION block, which makes each a subtransaction.

-- [set-up]
CREATE TABLE warehouse (w int, ytd numeric, tax numeric, filler text);
CREATE TABLE district (w int, d int, next_o int, ytd numeric, tax numeric, filler text);
CREATE TABLE customer (w int, d int, c int, balance numeric, payments int, filler text);
CREATE TABLE history (w int, d int, c int, at timestamp, amount numeric, filler text);
CREATE TABLE item (i int, price numeric, filler text);
CREATE TABLE stock (w int, i int, quantity int, ytd int, filler text);
CREATE TABLE orders (w int, d int, o int, c int, carrier int, lines int, at timestamp);
CREATE TABLE new_order (w int, d int, o int);
CREATE TABLE order_line (w int, d int, o int, n int, i int, quantity int, amount numeric,
                         delivered timestamp, filler text);

INSERT INTO warehouse SELECT w, 0, 0.1, repeat('x', 70) FROM generate_series(1, ${scale}) w;
INSERT INTO district SELECT w, d, 3001, 0, 0.1, repeat('x', 70)
    FROM warehouse, generate_series(1, 10) d ORDER BY 1, 2;
INSERT INTO customer SELECT w, d, c, 0, 0, repeat('x', 540)
    FROM district, generate_series(1, 3000) c ORDER BY 1, 2, 3;
INSERT INTO item SELECT i, 1 + i % 100, repeat('x', 60) FROM generate_series(1, 100000) i;
INSERT INTO stock SELECT w, i, 10 + i % 91, 0, repeat('x', 290) FROM warehouse, item ORDER BY 1, 2;
INSERT INTO orders SELECT w, d, c, c, 1, 10, now() FROM customer;
INSERT INTO new_order SELECT w, d, o FROM orders WHERE o > 2100;
INSERT INTO order_line
    SELECT w, d, o, n, 1 + (random() * 99999)::int, 5, 1, now(), repeat('x', 24)
    FROM orders, generate_series(1, 10) n ORDER BY 1, 2, 3, 4;

ALTER TABLE warehouse ADD PRIMARY KEY (w);
ALTER TABLE district ADD PRIMARY KEY (w, d);
ALTER TABLE customer ADD PRIMARY KEY (w, d, c);
ALTER TABLE item ADD PRIMARY KEY (i);
ALTER TABLE stock ADD PRIMARY KEY (w, i);
ALTER TABLE orders ADD PRIMARY KEY (w, d, o);
CREATE INDEX ON orders (w, d, c, o);
ALTER TABLE new_order ADD PRIMARY KEY (w, d, o);
ALTER TABLE order_line ADD PRIMARY KEY (w, d, o, n);
ANALYZE warehouse, district, customer, item, stock, orders, new_order, order_line;

CREATE FUNCTION enter_order(home int, area int, buyer int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    wanted int[] := ARRAY(SELECT 1 + (random() * 99999)::int
                          FROM generate_series(1, 5 + floor(random() * 11)::int) ORDER BY 1);
    number int;
    cost numeric;
BEGIN
    PERFORM tax FROM warehouse WHERE w = home;
    PERFORM balance FROM customer WHERE (w, d, c) = (home, area, buyer);
    UPDATE district SET next_o = next_o + 1 WHERE (w, d) = (home, area)
        RETURNING next_o - 1 INTO number;
    INSERT INTO orders VALUES (home, area, number, buyer, NULL, cardinality(wanted), now());
    INSERT INTO new_order VALUES (home, area, number);
    FOR line IN 1 .. cardinality(wanted) LOOP
        SELECT price INTO cost FROM item WHERE i = wanted[line];
        UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5
            WHERE (w, i) = (home, wanted[line]);
        INSERT INTO order_line
            VALUES (home, area, number, line, wanted[line], 5, 5 * cost, NULL, repeat('x', 24));
    END LOOP;
EXCEPTION WHEN serialization_failure OR deadlock_detected THEN NULL;
END $$;

CREATE FUNCTION pay(home int, area int, buyer int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE warehouse SET ytd = ytd + 10 WHERE w = home;
    UPDATE district SET ytd = ytd + 10 WHERE (w, d) = (home, area);
    UPDATE customer SET balance = balance - 10, payments = payments + 1
        WHERE (w, d, c) = (home, area, buyer);
    INSERT INTO history VALUES (home, area, buyer, now(), 10, repeat('x', 24));
EXCEPTION WHEN serialization_failure OR deadlock_detected THEN NULL;
END $$;

CREATE FUNCTION order_status(home int, area int, buyer int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number int;
BEGIN
    PERFORM balance FROM customer WHERE (w, d, c) = (home, area, buyer);
    SELECT max(o) INTO number FROM orders WHERE (w, d, c) = (home, area, buyer);
    PERFORM amount FROM order_line WHERE (w, d, o) = (home, area, number);
END $$;

CREATE FUNCTION deliver(home int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number int;
    buyer int;
    total numeric;
BEGIN
    FOR area IN 1 .. 10 LOOP
        DELETE FROM new_order WHERE (w, d, o) =
            (home, area, (SELECT min(o) FROM new_order WHERE (w, d) = (home, area)))
            RETURNING o INTO number;
        CONTINUE WHEN NOT FOUND;
        UPDATE orders SET carrier = 2 WHERE (w, d, o) = (home, area, number) RETURNING c INTO buyer;
        WITH done AS (UPDATE order_line SET delivered = now()
                      WHERE (w, d, o) = (home, area, number) RETURNING amount)
            SELECT sum(amount) INTO total FROM done;
        UPDATE customer SET balance = balance + total WHERE (w, d, c) = (home, area, buyer);
    END LOOP;
END $$;

CREATE FUNCTION stock_level(home int, area int) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number int;
BEGIN
    SELECT next_o INTO number FROM district WHERE (w, d) = (home, area);
    PERFORM count(DISTINCT i) FROM order_line l
        WHERE (w, d) = (home, area) AND o BETWEEN number - 20 AND number - 1
          AND (SELECT quantity FROM stock s WHERE (s.w, s.i) = (home, l.i)) < 15;
END $$;

-- [transaction]
\set home random(1, ${scale})
\set area random(1, 10)
\set buyer random(1, 3000)
\set kind random(1, 100)
\if :kind <= 45
SELECT enter_order(:home, :area, :buyer);
\elif :kind <= 88
SELECT pay(:home, :area, :buyer);
\elif :kind <= 92
SELECT order_status(:home, :area, :buyer);
\elif :kind <= 96
SELECT deliver(:home);
\else
SELECT stock_level(:home, :area);
\endif
