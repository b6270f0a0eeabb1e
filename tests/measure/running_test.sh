#!/bin/bash
# measure against a server that is already running, and has a user's data.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/server.sh
. "$srcdir/tests/measure/server.sh"

is_benchmarking() {
    [[ $(sql "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'INSERT INTO wide%'") != 0 ]]
}

expect_between() {
    expect_true "$1 >= $2 && $1 <= $3"
}

check_refusals() {
    walsim measure "${SERVER[@]}"
    expect_status 1
    expect_error 'cannot connect' 'no password'
    PGPASSWORD=wrong walsim measure "${SERVER[@]}"
    expect_status 1
    expect_error 'authentication failed'

    export PGPASSWORD=$SECRET
    walsim measure "${SERVER[@]}" --wal-buffers 16MB
    expect_refusal 'the server has wal_buffers = 512kB, not 16MB'
    walsim measure "${SERVER[@]}" --vary locks=8,64
    expect_refusal 'locks cannot be varied'
    walsim measure "${SERVER[@]}" --clients 20
    expect_refusal 'max_connections = 20'
    echo 'SELECT nonsense;' >bad.sql
    walsim measure "${SERVER[@]}" --script bad.sql
    expect_status 1
    expect_error '"nonsense" does not exist'
    unset PGPASSWORD
    [[ ! -e runs.csv ]] || fail 'a failure left a runs file'
}

check_every_workload() {
    (umask 077 && echo "*:*:*:bench:$SECRET" >passwords)
    PGPASSFILE=passwords walsim_ok measure "${SERVER[@]}" "${ONCE[@]}" --clients 2 --scale 1 \
        --rows 100 --synchronous-commit off --format csv \
        --vary workload=tpcb,bulk-rows,insert-rows,message-burst
    expect_error 'Will create, and drop at the end: the schema walsim_'
    expect_column wal_buffers 512kB{,,,}
    expect_column synchronous_commit off{,,,}
    paste <(column workload) <(column wal_records_per_txn) >records
    expect_between "$(awk '/tpcb/ { print $2 }' records)" 5 10
    expect_between "$(awk '/bulk-rows/ { print $2 }' records)" 301 306
    expect_between "$(awk '/insert-rows/ { print $2 }' records)" 101 102
    expect_between "$(awk '/message-burst/ { print $2 }' records)" 100 101
    rm passwords runs.csv
}

check_interrupt_and_secrecy() {
    local child
    mkdir tmp
    TMPDIR=$PWD/tmp start_walsim measure -w --pgbench "$bindir/pgbench" --workload insert-rows \
        -d "host=$place/data port=5499 user=bench dbname=postgres password='it\\'s s3cret'" \
        --clients 1 --run-time 600 --warm-up 0
    await is_benchmarking
    child=$(grep -ls "^PPid:.$measuring\$" /proc/[0-9]*/status || true)
    expect_in "${child%status}cmdline" pgbench
    expect_not_in "${child%status}cmdline" s3cret
    # An emulator keeps a command line of its own, which the program cannot wipe.
    [[ -n ${EMULATOR:-} ]] || expect_not_in "/proc/$measuring/cmdline" s3cret
    expect_equal "$(grep -rl s3cret . || true)" ''
    kill -INT "$measuring"
    finish_walsim
    expect_status 1
    expect_error interrupted
    expect_equal "$(ls -A tmp)" ''
}

check_death_in_mid_run() {
    PGPASSWORD=$SECRET start_walsim measure "${SERVER[@]}" --workload insert-rows --clients 1 \
        --run-time 1 --warm-up 0 --repeats 600
    await test -s runs.csv
    stop_server
    finish_walsim
    expect_status 1
    expect_error 'of 600 runs, which runs.csv keeps' 'DROP SCHEMA walsim_'
    expect_true "$(column tps runs.csv | head -n 1) > 0"

    cp runs.csv kept.csv
    walsim measure "${SERVER[@]}"
    expect_status 1
    expect_error 'cannot connect to the server' "$place/data"
    expect_same_files runs.csv kept.csv
}

# One test, as starting a server takes most of the time.
test_a_servers_life() {
    local before
    start_server
    before=$(state)
    check_refusals
    check_every_workload
    expect_equal "$(state)" "$before"
    check_interrupt_and_secrecy
    expect_equal "$(state)" "$before"
    check_death_in_mid_run
}

test_shows_no_password_of_a_bad_connection_string() {
    walsim measure -d "host=$PWD password=s3cret nonsense"
    expect_refusal 'not a valid connection string'
    expect_not_in err s3cret
}

test_behind_a_pooler_nothing_is_created() {
    local pooler before
    pooler=$(PATH=$PATH:/usr/sbin command -v pgbouncer) || skip 'PgBouncer is not installed'
    start_server
    printf '%s\n' '[databases]' "postgres = host=$place/data port=5499 user=admin" '[pgbouncer]' \
        'listen_addr =' 'listen_port = 6499' "unix_socket_dir = $place" 'auth_type = any' \
        'ignore_startup_parameters = options' "pidfile = $place/pooler.pid" "logfile = $place/pooler.log" \
        >"$place/pooler.ini"
    as_owner "$pooler" -q -d "$place/pooler.ini"
    trap 'kill "$(cat "$place/pooler.pid")"; stop_server; rm -rf "$place"' EXIT
    await "$bindir/psql" -X -h "$place" -p 6499 -U admin -d postgres -c 'SELECT 1'
    before=$(state)
    walsim measure -h "$place" -p 6499 -U admin -d postgres --pgbench "$bindir/pgbench" --scale 1 \
        --clients 1 "${ONCE[@]}"
    expect_refusal 'PgBouncer'
    expect_equal "$(state)" "$before"

    # Its socket does not tell where the server is.
    echo 'SELECT 1' >plain.sql
    walsim measure -h "$place" -p 6499 -U admin -d postgres --script plain.sql --clients 1 --dry-run
    expect_error 'the server is not on this host'
}

run_tests
