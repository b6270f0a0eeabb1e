-- The TPC-C mix in the manner of BenchmarkSQL 5: each statement is a round trip of its own, rows are
-- locked with FOR UPDATE before they are changed, and there are ten foreign keys. Pipelines stand
-- for its JDBC batches. Keys are drawn uniformly, an order has ten lines, and none is rolled back.
-- pgbench has no loops, so the lines of an order and the districts of a delivery are written out.

-- [set-up]
CREATE TABLE warehouse (w int, ytd numeric, tax numeric, filler text);
CREATE TABLE district (w int, d int, next_o int, ytd numeric, tax numeric, filler text);
CREATE TABLE customer (w int, d int, c int, balance numeric, payments int, name int, filler text);
CREATE TABLE history (id serial PRIMARY KEY, w int, d int, c int, at timestamp, amount numeric,
                      filler text);
CREATE TABLE item (i int, price numeric, filler text);
CREATE TABLE stock (w int, i int, quantity int, ytd int, filler text);
CREATE TABLE orders (w int, d int, o int, c int, carrier int, lines int, at timestamp);
CREATE TABLE new_order (w int, d int, o int);
CREATE TABLE order_line (w int, d int, o int, n int, i int, quantity int, amount numeric,
                         delivered timestamp, filler text);

INSERT INTO warehouse SELECT w, 0, 0.1, repeat('x', 70) FROM generate_series(1, ${scale}) w;
INSERT INTO district SELECT w, d, 3001, 0, 0.1, repeat('x', 70)
    FROM warehouse, generate_series(1, 10) d ORDER BY 1, 2;
INSERT INTO customer SELECT w, d, c, 0, 0, c % 1000, repeat('x', 540)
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
CREATE UNIQUE INDEX ON orders (w, d, carrier, o);
CREATE INDEX ON customer (w, d, name);
ALTER TABLE new_order ADD PRIMARY KEY (w, d, o);
ALTER TABLE order_line ADD PRIMARY KEY (w, d, o, n);
ALTER TABLE district ADD FOREIGN KEY (w) REFERENCES warehouse;
ALTER TABLE customer ADD FOREIGN KEY (w, d) REFERENCES district;
ALTER TABLE history ADD FOREIGN KEY (w, d, c) REFERENCES customer,
    ADD FOREIGN KEY (w, d) REFERENCES district;
ALTER TABLE orders ADD FOREIGN KEY (w, d, c) REFERENCES customer;
ALTER TABLE new_order ADD FOREIGN KEY (w, d, o) REFERENCES orders;
ALTER TABLE order_line ADD FOREIGN KEY (w, d, o) REFERENCES orders,
    ADD FOREIGN KEY (w, i) REFERENCES stock;
ALTER TABLE stock ADD FOREIGN KEY (w) REFERENCES warehouse, ADD FOREIGN KEY (i) REFERENCES item;
ANALYZE warehouse, district, customer, item, stock, orders, new_order, order_line;

-- [transaction]
\set w random(1, ${scale})
\set d random(1, 10)
\set c random(1, 3000)
\set name :c % 1000
\set kind random(1, 100)
BEGIN;
\if :kind <= 45
SELECT next_o AS o FROM district WHERE (w, d) = (:w, :d) FOR UPDATE \gset
SELECT balance, tax FROM customer JOIN warehouse USING (w) WHERE (w, d, c) = (:w, :d, :c);
UPDATE district SET next_o = next_o + 1 WHERE (w, d) = (:w, :d);
INSERT INTO orders VALUES (:w, :d, :o, :c, NULL, 10, now());
INSERT INTO new_order VALUES (:w, :d, :o);
\set i1 random(1, 10000)
SELECT * FROM item WHERE i = :i1;
SELECT * FROM stock WHERE (w, i) = (:w, :i1) FOR UPDATE;
\set i2 random(10001, 20000)
SELECT * FROM item WHERE i = :i2;
SELECT * FROM stock WHERE (w, i) = (:w, :i2) FOR UPDATE;
\set i3 random(20001, 30000)
SELECT * FROM item WHERE i = :i3;
SELECT * FROM stock WHERE (w, i) = (:w, :i3) FOR UPDATE;
\set i4 random(30001, 40000)
SELECT * FROM item WHERE i = :i4;
SELECT * FROM stock WHERE (w, i) = (:w, :i4) FOR UPDATE;
\set i5 random(40001, 50000)
SELECT * FROM item WHERE i = :i5;
SELECT * FROM stock WHERE (w, i) = (:w, :i5) FOR UPDATE;
\set i6 random(50001, 60000)
SELECT * FROM item WHERE i = :i6;
SELECT * FROM stock WHERE (w, i) = (:w, :i6) FOR UPDATE;
\set i7 random(60001, 70000)
SELECT * FROM item WHERE i = :i7;
SELECT * FROM stock WHERE (w, i) = (:w, :i7) FOR UPDATE;
\set i8 random(70001, 80000)
SELECT * FROM item WHERE i = :i8;
SELECT * FROM stock WHERE (w, i) = (:w, :i8) FOR UPDATE;
\set i9 random(80001, 90000)
SELECT * FROM item WHERE i = :i9;
SELECT * FROM stock WHERE (w, i) = (:w, :i9) FOR UPDATE;
\set i10 random(90001, 100000)
SELECT * FROM item WHERE i = :i10;
SELECT * FROM stock WHERE (w, i) = (:w, :i10) FOR UPDATE;
\startpipeline
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i1);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i2);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i3);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i4);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i5);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i6);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i7);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i8);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i9);
UPDATE stock SET quantity = 10 + (quantity + 76) % 91, ytd = ytd + 5 WHERE (w, i) = (:w, :i10);
\endpipeline
\startpipeline
INSERT INTO order_line VALUES (:w, :d, :o, 1, :i1, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 2, :i2, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 3, :i3, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 4, :i4, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 5, :i5, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 6, :i6, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 7, :i7, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 8, :i8, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 9, :i9, 5, 50, NULL, repeat('x', 24));
INSERT INTO order_line VALUES (:w, :d, :o, 10, :i10, 5, 50, NULL, repeat('x', 24));
\endpipeline
\elif :kind <= 88
UPDATE district SET ytd = ytd + 10 WHERE (w, d) = (:w, :d);
SELECT filler FROM district WHERE (w, d) = (:w, :d);
UPDATE warehouse SET ytd = ytd + 10 WHERE w = :w;
SELECT filler FROM warehouse WHERE w = :w;
\if random(1, 10) <= 6
SELECT c FROM customer WHERE (w, d, name) = (:w, :d, :name);
\endif
SELECT balance, payments FROM customer WHERE (w, d, c) = (:w, :d, :c) FOR UPDATE;
UPDATE customer SET balance = balance - 10, payments = payments + 1 WHERE (w, d, c) = (:w, :d, :c);
INSERT INTO history VALUES (DEFAULT, :w, :d, :c, now(), 10, repeat('x', 24));
\elif :kind <= 92
SELECT balance FROM customer WHERE (w, d, c) = (:w, :d, :c);
SELECT coalesce(max(o), 0) AS o FROM orders WHERE (w, d, c) = (:w, :d, :c) \gset
SELECT i, quantity, amount FROM order_line WHERE (w, d, o) = (:w, :d, :o);
\elif :kind <= 96
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 1) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 1, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 1, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 1, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 1, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 1, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 1, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 2) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 2, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 2, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 2, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 2, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 2, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 2, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 3) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 3, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 3, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 3, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 3, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 3, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 3, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 4) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 4, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 4, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 4, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 4, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 4, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 4, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 5) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 5, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 5, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 5, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 5, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 5, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 5, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 6) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 6, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 6, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 6, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 6, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 6, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 6, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 7) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 7, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 7, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 7, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 7, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 7, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 7, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 8) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 8, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 8, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 8, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 8, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 8, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 8, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 9) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 9, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 9, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 9, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 9, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 9, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 9, :c);
SELECT coalesce(min(o), 1) AS o FROM new_order WHERE (w, d) = (:w, 10) \gset
DELETE FROM new_order WHERE (w, d, o) = (:w, 10, :o);
UPDATE orders SET carrier = 2 WHERE (w, d, o) = (:w, 10, :o);
SELECT c FROM orders WHERE (w, d, o) = (:w, 10, :o) \gset
UPDATE order_line SET delivered = now() WHERE (w, d, o) = (:w, 10, :o);
SELECT sum(amount) FROM order_line WHERE (w, d, o) = (:w, 10, :o);
UPDATE customer SET balance = balance + 500 WHERE (w, d, c) = (:w, 10, :c);
\else
SELECT count(DISTINCT l.i) FROM district a JOIN order_line l USING (w, d)
    WHERE (w, d) = (:w, :d) AND l.o BETWEEN a.next_o - 20 AND a.next_o - 1
      AND (SELECT quantity FROM stock s WHERE (s.w, s.i) = (l.w, l.i)) < 15;
\endif
COMMIT;
