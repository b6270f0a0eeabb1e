-- Bookings of eight flights, with a foreign key to the flight and a seat count for each cabin.
-- [set-up]
create table flights (id int primary key, name text);
create table cabins (id int primary key, sold int);
create table bookings (id bigserial primary key, flight int references flights, traveller int);
create index on bookings (traveller);
insert into flights select i, 'flight ' || i from generate_series(1, 8) i;
insert into cabins select i, 0 from generate_series(1, 24) i;
-- [transaction]
\set cabin random(1, 24)
\set flight 1 + :cabin % 8
\set traveller random(1, 1000000)
begin;
select name from flights where id = :flight;
savepoint seat;
update cabins set sold = sold + 1 where id = :cabin;
release seat;
insert into bookings (flight, traveller) values (:flight, :traveller);
end;
