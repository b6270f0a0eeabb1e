-- Payments from wallets whose use follows Zipf's law. The row is locked before it is read.
-- [set-up]
create table wallets (id int primary key, balance bigint, owner text);
create table payments (id bigserial primary key, wallet int, amount int);
insert into wallets select i, 1000000, 'owner ' || i from generate_series(1, 20000) i;
-- [transaction]
\set rank random_zipfian(1, 20000, 1.1)
\set wallet 1 + permute(:rank, 20000, 7)
begin;
select balance from wallets where id = :wallet for update;
insert into payments (wallet, amount) values (:wallet, 5);
update wallets set balance = balance - 5 where id = :wallet;
end;
