#!/bin/bash
# observe and then explain, on a real server whose limit the test has set up. Each load is seen
# twice: through the counters alone, and with pg_walinspect. The short form sees each in one way.
# shellcheck disable=SC2154
# shellcheck source=tests/measure/server.sh
. "${srcdir:?}/tests/measure/server.sh"

ROOMY=('max_connections = 100' 'wal_buffers = 16MB' 'max_wal_size = 2GB' 'wal_init_zero = off')

# expect_limit WAY LIMIT SQL OPTION...: the way is the short form's, and the options are pgbench's.
expect_limit() {
    local way ways=("$1")
    shift
    ! is_long || ways=(counters wal)
    for way in "${ways[@]}"; do
        [[ $way == counters ]] || sql 'CREATE EXTENSION pg_walinspect'
        start_load "${@:2}"
        observe_load --machine 2
        expect_output 'reproduces that'
        [[ $way == counters ]] || expect_in seen.workload 'Learnt from the WAL'
        walsim_ok explain --scenario seen.scenario --replications 3 --format csv
        echo "# $way: $(seen workload), $(column tps_before | head -n 1) TPS for $(seen tps)"
        expect_equal "$(column bottleneck_before | sort -u)" "$1"
        expect_true "($(column tps_before | head -n 1) / $(seen tps) - 1)^2 < 0.25^2"
        expect_not_in out poor-fit
    done
}

test_a_hot_row() {
    FLUSH_MS=1 start_server "${ROOMY[@]}" 'fsync = on'
    sql 'CREATE TABLE stock (id int PRIMARY KEY, n int); INSERT INTO stock VALUES (1, 0);
         CREATE TABLE sales (id serial PRIMARY KEY, note text)'
    expect_limit wal row-locks "BEGIN; INSERT INTO sales (note) VALUES ('sold');
                                UPDATE stock SET n = n + 1 WHERE id = 1; COMMIT;" -c 16
    expect_equal "$(seen workload)" seen.workload
    expect_in seen.workload 'table stock rows=1 ' 'insert-row sales'
}

# On two CPUs, as here, eight locks are never too few. So the queue for them is made as it usually
# is on a small server: their holders find the ring full, while a slow disk leaves the CPUs idle.
test_wal_insert() {
    slow_case
    taskset -pc 0,1 "$BASHPID" >/dev/null
    FLUSH_MS=40 start_server "${ROOMY[@]}" 'fsync = on' 'synchronous_commit = off' 'wal_buffers = 1MB'
    expect_limit wal wal-buffers "SELECT count(pg_logical_emit_message(true, 'test', repeat('x', 4000)))
                                  FROM generate_series(1, 100);" -c 64
    walsim_ok run --scenario seen.scenario --replications 3 --format csv
    expect_true "$(seen wait_wal_insert) > 0.5 && ($(column wait_wal_insert) - $(seen wait_wal_insert))^2 < 0.3^2"
}

test_a_slow_flush() {
    FLUSH_MS=5 start_server "${ROOMY[@]}" 'fsync = on'
    sql 'CREATE TABLE events (id serial PRIMARY KEY, note text)'
    expect_limit counters flush "INSERT INTO events (note) VALUES ('seen');" -c 8
}

test_a_light_rate() {
    slow_case
    FLUSH_MS=4 start_server "${ROOMY[@]}" 'fsync = on'
    sql 'CREATE TABLE events (id serial PRIMARY KEY, note text)'
    expect_limit wal rate "INSERT INTO events (note) VALUES ('seen');" -c 20 -R 200
    expect_true "$(column headroom_before | head -n 1) > 4"
    expect_not_in out 'clients='

    # A commit waits out half of a flush, and then its own. The clients' idle time is no latency.
    walsim_ok run --scenario seen.scenario --rate 200 --format csv
    expect_true "$(column latency_ms) > 4 && $(column latency_ms) < 14"
    walsim_ok run --scenario seen.scenario --rate 300 --format csv
    expect_column bottleneck rate
    walsim_ok explain --scenario seen.scenario --replications 3
    expect_output "ALTER SYSTEM SET synchronous_commit = 'off';" 'loses the last commits'
}

run_tests
