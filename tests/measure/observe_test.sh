#!/bin/bash
# observe against a server under load, whose commits wait for a real standby.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/server.sh
. "${srcdir:?}/tests/measure/server.sh"

# The standby replays each commit 20ms late, and commits wait for that.
start_standby() {
    echo 'local replication admin trust' >>"$place/data/pg_hba.conf"
    sql 'SELECT pg_reload_conf()' >/dev/null
    as_owner "$bindir/pg_basebackup" -h "$place/data" -p 5499 -U admin -D "$place/standby" -R -N -c fast
    rm -f "$place"/standby/.s.PGSQL.*
    printf '%s\n' "unix_socket_directories = '$place/standby'" 'recovery_min_apply_delay = 20ms' \
        >>"$place/standby/postgresql.conf"
    trap 'as_owner "$bindir/pg_ctl" -D "$place/standby" -m immediate stop >/dev/null; stop_server; rm -rf "$place"' EXIT
    as_owner "$bindir/pg_ctl" -D "$place/standby" -l "$place/standby.log" -w start >/dev/null
    sql "ALTER SYSTEM SET synchronous_standby_names = '*'"
    sql 'ALTER SYSTEM SET synchronous_commit = remote_apply'
    sql 'SELECT pg_reload_conf()' >/dev/null
}

commits_wait() {
    [[ $(sql "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'") -gt 0 ]]
}

test_explain_names_the_standby() {
    local before load
    start_server
    sql "CREATE TABLE events (n int); CREATE USER watcher PASSWORD 'w' IN ROLE pg_monitor;
         ALTER USER watcher SET default_transaction_read_only = on"
    start_standby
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
