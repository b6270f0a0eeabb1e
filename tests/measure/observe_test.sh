#!/bin/bash
# What observe makes of a real server's standbys, counters and settings.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/server.sh
. "${srcdir:?}/tests/measure/server.sh"

# The arguments are further lines of its postgresql.conf.
make_standby() {
    echo 'local replication admin trust' >>"$place/data/pg_hba.conf"
    sql 'SELECT pg_reload_conf()' >/dev/null
    as_owner "$bindir/pg_basebackup" -h "$place/data" -p 5499 -U admin -D "$place/standby" -R -N -c fast
    rm -f "$place"/standby/.s.PGSQL.*
    printf '%s\n' "unix_socket_directories = '$place/standby'" "$@" >>"$place/standby/postgresql.conf"
}

start_standby() {
    trap 'as_owner "$bindir/pg_ctl" -D "$place/standby" -m immediate stop >/dev/null; stop_server; rm -rf "$place"' EXIT
    start_postmaster "$place/standby" "$place/standby.log"
}

commits_wait() {
    [[ $(sql "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'") -gt 0 ]]
}

# The standby replays each commit 20ms late, and commits wait for that.
test_explain_names_the_standby() {
    local before load
    start_server
    sql "CREATE TABLE events (n int); CREATE USER watcher PASSWORD 'w' IN ROLE pg_monitor;
         ALTER USER watcher SET default_transaction_read_only = on"
    make_standby 'recovery_min_apply_delay = 20ms'
    start_standby
    sql "ALTER SYSTEM SET synchronous_standby_names = '*'"
    sql 'ALTER SYSTEM SET synchronous_commit = remote_apply'
    sql 'SELECT pg_reload_conf()' >/dev/null
    echo 'INSERT INTO events SELECT generate_series(1, 10)' >load.sql
    "$bindir/pgbench" -h "$place/data" -p 5499 -U admin -n -c 6 -T 60 -f load.sql postgres &>/dev/null &
    load=$!
    await commits_wait
    before=$(state)
    PGPASSWORD=w walsim_ok observe -h "$place/data" -p 5499 -U watcher -d postgres --duration 4 -o seen
    kill "$load"
    expect_equal "$(state)" "$before"
    expect_error 'machine is taken to have' 'CPU quota'
    expect_in seen 'synchronous_commit = remote_apply' 'synchronous_standbys = 1' 'clients = 6' 'wal_buffers = 512kB'

    walsim_ok explain --scenario seen --replications 2
    expect_output '(replication)' 'were measured' 'synchronous_commit=local'
    grep -qE '^IPC:SyncRep +(9[0-9]|100)% +([89][0-9]|100)%' out || fail "the waits do not stand side by side"
    walsim_ok run --scenario seen --replications 2 --format csv
    expect_true "($(column tps) / $(sed -n 's/^tps = //p' seen) - 1)^2 < 0.2^2"
}

# With 20ms for each flush, the standby's is the whole of a commit's wait.
test_a_standbys_flush_is_found_and_other_senders_are_no_standbys() {
    start_server 'wal_level = logical'
    sql 'CREATE TABLE events (n int)'
    make_standby 'fsync = on' 'wal_init_zero = off'
    mkdir archive
    "$bindir/pg_receivewal" -h "$place/data" -p 5499 -U admin -D archive -n &>/dev/null &
    "$bindir/pg_recvlogical" -h "$place/data" -p 5499 -U admin -d postgres -S changes -P test_decoding \
        --create-slot --start -n -f /dev/null &>/dev/null &
    FLUSH_MS=20 start_standby
    sql "ALTER SYSTEM SET synchronous_standby_names = 'walreceiver'"
    sql 'SELECT pg_reload_conf()' >/dev/null
    start_load 'INSERT INTO events VALUES (1)' -c 1
    expect_equal "$(sql 'SELECT count(*) FROM pg_stat_replication')" 3
    observe_load --machine 2
    expect_equal "$(seen standbys)" 1
    [[ $(seen standby_flush_time) =~ ^([0-9]{2,3}(\.[0-9]+)?ms|[0-9]{5,6}us)$ ]] ||
        fail "$(grep standby seen.scenario)"
    walsim_ok run --scenario seen.scenario --standby-flush-time 1ms --replications 2 --format csv
    expect_true "$(column tps) > 2 * $(seen tps)"
}

# Each transaction takes three IDs, and its role commits asynchronously. Meanwhile segments end early.
test_commits_and_wal_are_counted_as_the_application_has_them() {
    start_server
    sql "CREATE TABLE events (n int); CREATE USER shop; GRANT ALL ON events TO shop;
         ALTER USER shop SET synchronous_commit = off; ALTER USER admin SET synchronous_commit = local;
         ALTER DATABASE postgres SET synchronous_commit = remote_write"
    sed -i '1i local all shop trust' "$place/data/pg_hba.conf"
    sql 'SELECT pg_reload_conf()' >/dev/null
    LOAD_USER=shop start_load 'BEGIN; SAVEPOINT a; INSERT INTO events VALUES (1); RELEASE a;
                               SAVEPOINT b; INSERT INTO events VALUES (2); COMMIT;' -c 4 -R 200
    (sleep 2 && sql 'SELECT pg_switch_wal()') &>/dev/null &
    observe_load --machine 2
    expect_equal "$(seen synchronous_commit)" off
    expect_true "$(seen tps) > 130 && $(seen tps) < 280"
    walsim_ok run --scenario seen.scenario --replications 2 --format csv
    expect_true "$(column wal_bytes_per_txn) < 400"
}

test_a_load_that_takes_no_transaction_id_is_seen() {
    start_server
    start_load "SELECT count(pg_logical_emit_message(false, 'test', 'x')) FROM generate_series(1, 50)" -c 2 -R 200
    observe_load --machine 2
    expect_equal "$(seen workload)" message-burst
    expect_true "$(seen tps) > 130 && $(seen tps) < 280 && $(seen rows) > 40 && $(seen rows) < 60"
}

test_a_workload_file_of_the_users_is_kept() {
    start_server
    sql 'CREATE TABLE events (n int); CREATE EXTENSION pg_walinspect'
    echo mine >seen.workload
    start_load 'INSERT INTO events VALUES (1)' -c 2 -R 100
    observe_load --machine 2
    expect_equal "$(cat seen.workload) $(seen workload)" 'mine seen-2.workload'
}

# Functions on the role's path stand in for a slow pg_stat_activity, and then for one that hangs.
test_it_rests_between_samples_and_gives_up_on_a_server_that_hangs() {
    start_server "log_statement = 'all'"
    sql "ALTER USER admin SET search_path = public, pg_catalog;
         CREATE TABLE pause AS SELECT 0.02 seconds;
         CREATE FUNCTION public.pg_backend_pid() RETURNS int STABLE LANGUAGE sql
         AS 'SELECT pg_sleep(seconds / count(*)) FROM pause, pg_stat_activity GROUP BY seconds;
             SELECT pg_catalog.pg_backend_pid()'"
    walsim observe -h "$place/data" -p 5499 -U admin -d postgres --duration 3 -o seen
    expect_true "$(grep -c pg_stat_get_activity "$place/log") <= 6"
    sql 'UPDATE pause SET seconds = 1000'
    walsim observe -h "$place/data" -p 5499 -U admin -d postgres --duration 3 -o seen
    expect_status 1
    expect_error 'no longer answers'
}

test_aurora_is_named() {
    start_server
    sql "CREATE FUNCTION pg_catalog.aurora_version() RETURNS text RETURN '15.4'"
    walsim observe -h "$place/data" -p 5499 -U admin -d postgres -o seen
    expect_refusal 'Aurora' "PostgreSQL's WAL"
}

test_a_role_that_sees_too_little_and_an_idle_server_are_named() {
    start_server
    PGPASSWORD=$SECRET walsim observe -h "$place/data" -p 5499 -U bench -d postgres -o seen
    expect_refusal 'GRANT pg_monitor'
    walsim observe -h "$place/data" -p 5499 -U admin -d postgres --duration 1 -o seen
    expect_status 1
    expect_error 'no transaction wrote'
    [[ ! -e seen ]] || fail "a file was left"
}

run_tests
