-- One call of a function, which takes a gapless number from one of 20 counters and adds five lines.
-- [set-up]
create table counters (id int primary key, last bigint);
create table invoices (office int, number bigint, primary key (office, number));
create table lines (id bigserial primary key, office int, number bigint, item text);
insert into counters select i, 0 from generate_series(1, 20) i;
create function bill(o int) returns bigint language plpgsql as 'declare n bigint; begin update counters set last = last + 1 where id = o returning last into n; insert into invoices values (o, n); insert into lines (office, number, item) select o, n, ''item '' || i from generate_series(1, 5) i; return n; end';
-- [transaction]
\set office random(1, 20)
select bill(:office);
