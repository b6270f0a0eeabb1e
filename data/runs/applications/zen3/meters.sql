-- Each reading changes an indexed column of its meter. One in five also adds to one of three totals.
-- [set-up]
create table meters (id int primary key, seen bigint, value int);
create index on meters (seen);
create table readings (meter int, value int, note text);
create table totals (id int primary key, value bigint);
insert into meters select i, 0, 0 from generate_series(1, 5000) i;
insert into totals select i, 0 from generate_series(1, 3) i;
-- [transaction]
\set meter random_exponential(1, 5000, 8)
\set total random(1, 15)
begin;
update meters set seen = seen + 1, value = 7 where id = :meter;
insert into readings select :meter, i, repeat('r', 60) from generate_series(1, 4) i;
\if :total <= 3
update totals set value = value + 7 where id = :total;
\endif
end;
