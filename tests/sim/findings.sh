#!/usr/bin/env bash
# What has been measured on real servers, and the shipped presets must show without any fitting.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

FREUND=(--machine xeon-5215-2s --workload message --message-bytes 1MB --clients 80 --fsync off
    --run-time 15s)
SOKOLOV=(--machine ryzen-5825u --cpu-ghz 2 --workload bulk-rows --clients 200 --client-threads 100
    --fsync off --synchronous-commit off --wal-buffers 1GB --run-time 20s)
SMALL_COMMITS=(--workload message --fsync off --pg-version 16)

sweep() {
    walsim_ok sweep --format csv --replications 2 "$@"
}

# cell COLUMN ROW
cell() {
    column "$1" | sed -n "$2p"
}

test_large_records_lose_with_many_locks_because_the_ring_fills() {
    sweep "${FREUND[@]}" --vary locks=8,128
    local kept
    kept="$(cell tps 2) / $(cell tps 1)"
    expect_true "$kept <= 0.8"
    expect_equal "$(cell bottleneck 2)" wal-buffers

    sweep "${FREUND[@]}" --wal-buffers 1GB --huge-pages on --vary locks=8,128
    expect_true "$(cell wal_buffers_full_per_txn 2) == 0"
    expect_true "$(cell tps 2) / $(cell tps 1) > $kept"
}

test_many_records_gain_with_many_locks() {
    sweep "${SOKOLOV[@]}" --duration 300ms --vary locks=8,128
    expect_true "$(cell tps 2) >= 1.3 * $(cell tps 1)"
    expect_equal "$(cell bottleneck 1)" insertion-locks
}

# Ten connections of 10 ms each take a tenth of one CPU's second.
test_start_up_takes_its_share_of_a_short_run() {
    printf '%s\n' round-trip 'start-up 1e7' 'compute 1e5' commit >new.workload
    sweep --workload new.workload --machine 1x1x1 --cpu-ghz 1 --clients 10 --vary run_time=1s,1h
    expect_true "$(cell tps 1) / $(cell tps 2) > 0.89 && $(cell tps 1) / $(cell tps 2) < 0.91"
}

test_a_locked_inserting_at_collapses_only_with_many_clients() {
    sweep "${SMALL_COMMITS[@]}" --machine 2x16x2 --message-bytes 16 --vary clients=4,256 \
        --vary inserting_at=atomic,locked
    expect_true "$(cell tps 2) > 0.95 * $(cell tps 1)"
    expect_true "$(cell tps 4) < 0.6 * $(cell tps 3)"
}

# Contending for busy locks falls with more of them, so only the reads must grow.
test_the_scans_reads_grow_with_the_count_and_the_distance() {
    sweep "${SMALL_COMMITS[@]}" --clients 64 --duration 20ms --vary machine=1x64x1,2x32x1 \
        --vary locks=8,128
    local reads row
    mapfile -t reads < <(column scan_read_us_per_txn)
    expect_true "${reads[1]} > 2 * ${reads[0]} && ${reads[3]} > 2 * ${reads[2]}"
    expect_true "${reads[2]} > ${reads[0]} && ${reads[3]} > ${reads[1]}"
    for row in 1 2 3 4; do
        expect_true "${reads[row - 1]} < $(cell scan_us_per_txn "$row")"
    done
}

# The disk takes 125MB a second, and a transaction is 4,188 bytes: 31,300 at the very most.
test_a_large_ring_does_not_hide_a_slow_disk() {
    local duration
    for duration in "" "--duration 2s"; do
        # shellcheck disable=SC2086
        sweep --machine 4 --workload message --clients 8 --synchronous-commit off $duration \
            --message-bytes 4kB --disk-bandwidth 125MB --vary wal_buffers=256MB,2000MB
        expect_true "$(cell tps 1) > 25000 && $(cell tps 1) < 31300"
        expect_true "$(cell tps 2) > 25000 && $(cell tps 2) < 31300"
        expect_equal "$(cell bottleneck 1)" flush
    done
}

# A real server gained 1.9 times.
test_a_second_cpu_about_doubles_tpcb() {
    sweep --workload tpcb --scale 20 --clients 8 --fsync off --l2-size 1MB --vary machine=1,2
    expect_true "$(cell tps 2) / $(cell tps 1) > 1.7 && $(cell tps 2) / $(cell tps 1) < 2.3"
}

# A real server gave 0.70 and 0.54 of the prepared rate.
test_unprepared_statements_are_dearer() {
    sweep --workload tpcb --machine 1 --clients 1 --fsync off \
        --vary query_mode=prepared,simple,extended
    expect_true "$(cell tps 2) / $(cell tps 1) > 0.6 && $(cell tps 2) / $(cell tps 1) < 0.8"
    expect_true "$(cell tps 3) / $(cell tps 1) > 0.45 && $(cell tps 3) < $(cell tps 2)"
}

test_a_small_clog_cache_holds_back_updates_of_a_large_table() {
    local host=(--machine epyc-9654-2s --sockets 1 --cores-per-socket 48 --threads-per-core 1
        --l3-per-socket 8 --scheduler cfs --synchronous-commit off --clients 40 --duration 60ms)
    sweep "${host[@]}" --vary workload=sysbench-update,sysbench-insert --vary pg_version=16,17
    expect_true "$(cell tps 2) > 1.4 * $(cell tps 1) && $(cell tps 4) < 1.1 * $(cell tps 3)"
    expect_equal "$(cell bottleneck 1)" clog
}

test_workloads_write_what_the_real_ones_do() {
    local name file metric measured
    for name in message-16b message-1mb burst-64b burst-4kb bulk-rows; do
        file=$srcdir/data/runs/lab/$name.csv
        head -n 2 "$file" >first.csv
        walsim_ok predict first.csv --format csv --replications 2
        for metric in wal_records_per_txn wal_bytes_per_txn; do
            measured=$(column "$metric" first.csv)
            expect_true "$(cell "$metric" 1) > 0.98 * $measured && $(cell "$metric" 1) < 1.02 * $measured"
        done
    done
}

run_tests
