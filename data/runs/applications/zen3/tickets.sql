-- Seats for five shows. A foreign key shares the show's row, a sale changes an index, and a savepoint guards it.
-- [set-up]
create table shows (id int primary key, title text);
create table seats (id int primary key, changed timestamptz, holder int);
create index on seats (changed);
create table sales (id bigserial primary key, show int references shows, seat int);
insert into shows select i, 'show ' || i from generate_series(1, 5) i;
insert into seats select i, now(), 0 from generate_series(1, 50000) i;
-- [transaction]
\set show random(1, 5)
\set seat random(1, 50000)
begin;
insert into sales (show, seat) values (:show, :seat);
savepoint sale;
update seats set changed = clock_timestamp(), holder = :client_id where id = :seat;
release sale;
end;
