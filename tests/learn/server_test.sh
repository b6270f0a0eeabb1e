#!/bin/bash
# Workloads that are learnt from the WAL of a real server, with many clients and page images.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/server.sh
. "${srcdir:?}/tests/measure/server.sh"

start_busy_server() {
    start_server 'full_page_writes = on' 'wal_buffers = 16MB' 'wal_keep_size = 256MB' 'shared_buffers = 256MB'
}

bench() {
    "$bindir/pgbench" -h "$place/data" -p 5499 -U admin "$@" postgres &>bench.log || fail "$(cat bench.log)"
}

# learn OPTION...: writes learnt.workload from a run of pgbench that begins just after a checkpoint.
learn() {
    local start end
    sql CHECKPOINT
    start=$(sql 'SELECT pg_current_wal_insert_lsn()')
    bench -n -M prepared "$@"
    end=$(sql 'SELECT pg_current_wal_flush_lsn()')
    "$bindir/pg_waldump" -p "$place/data/pg_wal" -s "$start" -e "$end" >dump
    walsim_ok import dump --output learnt.workload
}

# expect_like_tpcb SCALE
expect_like_tpcb() {
    local tps waits
    start_busy_server
    bench -i -s "$1"
    learn -c 8 -t 400
    expect_in learnt.workload 'page images'
    walsim_ok sweep --machine 16 --clients 32 --scale "$1" --vary workload=tpcb,learnt.workload --precision 4% --format csv
    mapfile -t tps < <(column tps)
    mapfile -t waits < <(paste <(column wait_transaction_id) <(column wait_tuple) | awk '{ print $1 + $2 }')
    expect_true "(${tps[1]} / ${tps[0]} - 1)^2 < 0.15^2 && (${waits[1]} - ${waits[0]})^2 < 0.15^2"
}

test_pgbench_at_scale_1_is_the_preset() {
    expect_like_tpcb 1
}

test_pgbench_at_scale_20_is_the_preset() {
    expect_like_tpcb 20
}

# Clients that share a parent make multixacts, and those that wait for a row log locks of their own.
test_the_effects_of_waits_are_no_steps() {
    start_busy_server
    sql 'CREATE TABLE parents (id int PRIMARY KEY); INSERT INTO parents SELECT generate_series(1, 4);
         CREATE TABLE totals (id int PRIMARY KEY, n int); INSERT INTO totals VALUES (1, 0), (2, 0);
         CREATE TABLE children (parent int REFERENCES parents, part int) PARTITION BY HASH (part)'
    for part in 0 1 2 3; do
        sql "CREATE TABLE children_$part PARTITION OF children FOR VALUES WITH (MODULUS 4, REMAINDER $part)"
    done
    printf '%s\n' '\set parent random(1, 4)' '\set total random(1, 2)' '\set part random(1, 1000)' 'BEGIN;' \
        'INSERT INTO children VALUES (:parent, :part);' 'UPDATE totals SET n = n + 1 WHERE id = :total;' 'END;' >load.sql
    learn -f load.sql -c 8 -t 300
    expect_in learnt.workload 'share-row' 'rows=4 ' 'rows=2 ' 'copies=4'
    expect_not_in learnt.workload 'select-for-update'
}

run_tests
