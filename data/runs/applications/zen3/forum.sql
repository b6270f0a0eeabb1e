-- A mix. Three in ten likes go to one of two popular posts; sessions are deleted and made anew.
-- [set-up]
create table posts (id int primary key, likes int, body text);
create table likes (post int, member int);
create index on likes (post);
create table sessions (member int primary key, token text);
insert into posts select i, 0, repeat('p', 100) from generate_series(1, 30000) i;
insert into sessions select i, 't' from generate_series(1, 30000) i;
-- [transaction]
\set kind random(1, 100)
\set member random(1, 30000)
\set post case when random(1, 10) <= 3 then random(1, 2) else random(3, 30000) end
\if :kind <= 70
begin;
insert into likes values (:post, :member);
update posts set likes = likes + 1 where id = :post;
end;
\else
begin;
delete from sessions where member = :member;
insert into sessions values (:member, md5(random()::text)) on conflict do nothing;
end;
\endif
