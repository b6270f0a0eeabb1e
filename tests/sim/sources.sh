#!/bin/bash
# Where the model follows PostgreSQL's source, Linux's, or a measured machine in a detail.
# shellcheck source=tests/variants/lib.sh
. "${srcdir:?}/tests/variants/lib.sh"

LARGE=(--machine 2x24x2 --synchronous-commit off --huge-pages on --wal-buffers 256MB)
BURST=(--workload message-burst --huge-pages on --fsync off --wal-buffers 64MB)

# accesses NAME OPTION...: how often a transaction makes that shared access.
accesses() {
    walsim_ok run --accesses --format csv --machine 1x2x1 --fsync off --replications 2 "${@:2}"
    paste -d, <(column access) <(column per_txn) | awk -F, -v name="$1" '$1 == name { n = $2 } END { print n + 0 }'
}

test_a_contended_line_is_within_a_factor_of_the_measured_ones() {
    local file
    for file in "$srcdir"/data/runs/contention/*.csv; do
        walsim_ok predict "$file" --duration 20ms --replications 2 --format csv
        paste -d' ' <(column clients) <(column tps) <(column tps "$file") >ratios
        expect_equal "$(awk '$1 >= 8 && ($2 > 1.5 * $3 || $3 > 1.5 * $2)' ratios)" ''
        expect_equal "$(column bottleneck | tail -n 1)" shared-counter
        expect_true "$(awk '$1 >= 8' ratios | wc -l) >= 3"
    done
}

test_validate_fits_nothing_to_a_microbenchmark() {
    printf '%s\n' machine,workload,clients,tps 4,atomic-add,2,4e7 4,atomic-add,4,4e7 >adds.csv
    walsim_ok validate adds.csv --duration 2ms --replications 2 --format csv
    expect_column fitted_points 0
    expect_column predicted_points 2
    expect_column coverage ''
}

test_a_doubted_set_is_in_no_total_and_tunes_nothing() {
    mkdir sets
    printf '%s\n' machine,workload,clients,tps 4,atomic-add,2,4e7 >sets/a.csv
    printf '%s\n' machine,workload,clients,tps,doubt 4,atomic-add,4,4e3,overheated >sets/b.csv
    walsim_ok validate sets --duration 2ms --replications 2 --format csv
    expect_column predicted_points 1 1 1
    expect_equal "$(cell median_error 3)" "$(cell median_error 1)"
    expect_column machines 1 1 1
    walsim pool sets/b.csv
    expect_refusal 'tune nothing'
}

test_a_doubted_sets_gains_are_in_no_total() {
    mkdir sets
    printf '%s\n' machine,workload,fsync,clients,locks,tps 2,message,off,2,{8,16},5e4 >sets/a.csv
    printf '%s\n' machine,workload,fsync,clients,locks,tps,doubt 4,message,off,2,{8,16},5e4,overheated >sets/b.csv
    walsim_ok validate sets --no-fit "${QUICK[@]}" --format csv
    expect_column no_fit_gains 1 1 1
    expect_column no_fit_gain_machines 1 1 1
    cp sets/b.csv sets/a.csv
    walsim_ok validate sets --no-fit "${QUICK[@]}"
    expect_output 'No total counts a' 'No total counts b'
    expect_equal "$(grep -cE '^(a|b|all) +1 ' out)" 2
}

test_a_longer_hold_makes_a_spinlock_collapse() {
    walsim_ok sweep --machine 1x16x1 --workload spin-lock --vary spinlock_cycles=1,16 \
        --duration 10ms --replications 2 --format csv
    expect_true "$(cell tps 2) < 0.6 * $(cell tps 1)"
}

test_waiters_sleep_after_spins_per_delay() {
    walsim_ok sweep --machine 1x16x1 --workload spin-lock --vary spins_per_delay=10,1e9 \
        --duration 10ms --replications 2 --format csv
    expect_true "$(cell wait_spin_delay 1) > 0.5 && $(cell wait_spin_delay 2) == 0"
}

# A function that runs for long keeps its xmin, so the rows that others update cannot be pruned.
test_a_nested_snapshot_keeps_the_outer_xmin() {
    local inner
    for inner in snapshot 'statement 1'; do
        printf '%s\n' 'table t rows=100 row-bytes=100' 'sometimes 0.002' round-trip 'statement 1' \
            'repeat 200' "$inner" 'compute 1e5' end commit end \
            round-trip 'statement 1e4' 'update t bytes=72' commit >"${inner% *}.workload"
    done
    expect_true "$(accesses 'WALInsert exclusive' --workload snapshot.workload --machine 1x8x1) < \
        $(accesses 'WALInsert exclusive' --workload statement.workload --machine 1x8x1)"
}

test_the_horizon_passes_subtransactions() {
    expect_true "$(accesses horizon-scan --workload tpcc --scale 4 --clients 16) > 0.2"
}

# Only the lock's own line then moves, and not the two counters of the cache.
test_a_look_up_in_the_newest_clog_page_writes_no_counter() {
    walsim_ok run --profile --machine 2x8x1 --workload tpcb --scale 16 --synchronous-commit off \
        --transfer-remote 1us --duration 30ms --replications 2 --format csv
    expect_true "$(share TransactionIdGetStatus) < 1.5 * $(share TransactionIdSetPageStatus)"
}

share() {
    paste -d, <(column function) <(column cpu_share) | awk -F, -v name="$1" '$1 == name { print $2 }'
}

test_commit_timestamps_take_two_more_locks() {
    expect_equal "$(accesses 'CommitTs exclusive' --clients 1)" 0
    expect_near "$(accesses 'CommitTs exclusive' --clients 1 --track-commit-timestamp on)" 2 0.02
}

test_pg_stat_statements_counts_what_it_tracks() {
    local on=('pg_stat_statements shared' --clients 1 --pg-stat-statements on)
    expect_near "$(accesses "${on[@]}")" 7 0.02
    expect_near "$(accesses "${on[@]}" --workload tpcc)" 1 0.05
    expect_near "$(accesses "${on[@]}" --workload tpcc --pg-stat-statements-track all)" 20.6 0.15
    expect_equal "$(accesses "${on[@]}" --pg-stat-statements-track none)" 0
    printf '%s\n' round-trip 'repeat 10' 'statement 1e4' end >batch.workload
    expect_near "$(accesses "${on[@]}" --workload batch.workload)" 10 0.02
}

test_pg_stat_statements_can_be_the_limit() {
    printf '%s\n' round-trip 'compute 1e4' >ping.workload
    walsim_ok sweep --machine 2x64x2 --workload ping.workload --vary pg_stat_statements=off,on \
        --duration 10ms --replications 2 --format csv
    expect_true "$(cell tps 2) < 0.5 * $(cell tps 1)"
    expect_equal "$(cell bottleneck 2)" pg-stat-statements
}

test_a_configuration_tells_of_extensions_and_hints() {
    printf '%s\n' "shared_preload_libraries = 'auto_explain, \$libdir/pg_stat_statements'" \
        'pg_stat_statements.track = all' 'track_commit_timestamp = on' 'wal_log_hints = on' \
        'wal_segment_size = 64MB' >postgresql.conf
    walsim_ok run --scenario postgresql.conf "${QUICK[@]}" --format csv
    expect_column pg_stat_statements on
    expect_column pg_stat_statements_track all
    expect_column track_commit_timestamp on
    expect_column wal_log_hints on
    expect_error 'segments have 16MB'
    echo "shared_preload_libraries = 'pg_stat_statements_extra'" >postgresql.conf
    walsim_ok run --scenario postgresql.conf "${QUICK[@]}" --format csv
    expect_column pg_stat_statements off
}

test_checksums_log_an_image_with_a_hint_and_not_again_with_the_update() {
    walsim_ok sweep --machine 2 --clients 1 --fsync off --scale 2000 --vary data_checksums=off,on \
        --format csv
    expect_true "$(cell wal_records_per_txn 2) > $(cell wal_records_per_txn 1)"
    expect_near "$(cell wal_bytes_per_txn 2)" "$(cell wal_bytes_per_txn 1)" 0.1
}

test_only_versions_with_checksums_before_19_lock_a_leafs_header() {
    local version shares=()
    printf '%s\n' 'table t rows=10' 'index i on=t' 'compute 1e3' 'select t' commit >read.workload
    for version in 17 18 19; do
        walsim_ok run --profile --workload read.workload --pg-version "$version" "${QUICK[@]}" --format csv
        shares+=("$(share LockBufHdr)")
    done
    expect_true "${shares[0]} == 0 && ${shares[1]} > 0.005 && ${shares[2]} == 0"
}

test_version_19_shows_commit_delay_and_has_more_fast_path_slots() {
    walsim_ok sweep --clients 16 --commit-delay 1ms --vary pg_version=18,19 "${QUICK[@]}" --format csv
    expect_true "$(cell wait_commit_delay 1) == 0 && $(cell wait_commit_delay 2) > 0.02"
    local join=('LockManager exclusive' --workload join --relations 100 --clients 1)
    expect_true "$(accesses "${join[@]}" --pg-version 18) > 30 && $(accesses "${join[@]}" --pg-version 19) < 8"
}

test_a_lone_core_runs_at_its_turbo_clock() {
    echo 'compute 1e5' >alone.workload
    walsim_ok sweep --machine 1x32x1 --workload alone.workload --turbo-boost 0.3 --vary clients=1,32 \
        "${QUICK[@]}" --format csv
    expect_near "$(cell tps 1)" "$(cell tps 2) / 32 * 1.3" 0.03
}

test_an_ideal_reservation_bounds_its_patches() {
    slow_case
    walsim_ok sweep "${BURST[@]}" --machine 2x24x2 --locks 128 --duration 200ms --replications 1 --format csv \
        --vary ideal=none,reservation --vary reservation=spinlock,hash-link
    expect_true "$(cell tps 2) > $(cell tps 1) && $(cell tps 3) > $(cell tps 2)"
    expect_equal "$(cell tps 4)" "$(cell tps 3)"
}

test_an_ideal_part_takes_no_cpu_time() {
    local part function
    for part in insertion-scan:WaitXLogInsertionsToFinish wal-buffer-mapping:AdvanceXLInsertBuffer \
        proc-array:GetSnapshotData clog:TransactionIdSetPageStatus; do
        function=${part#*:}
        walsim_ok run --profile --machine 8 --flush-time 20us "${QUICK[@]}" --format csv
        expect_true "$(share "$function") > 0"
        walsim_ok run --profile --machine 8 --flush-time 20us --ideal "${part%:*}" "${QUICK[@]}" --format csv
        expect_equal "$(share "$function")" 0
    done
}

test_an_ideal_part_lifts_the_limit_that_it_is_and_no_other() {
    walsim_ok sweep "${LARGE[@]}" --machine 2x64x1 --workload tpcb --scale 5000 --locks 32 \
        --vary ideal=none,proc-array,wal-buffer-mapping "${QUICK[@]}" --format csv
    expect_equal "$(cell bottleneck 1)" proc-array
    expect_true "$(cell tps 2) > 1.2 * $(cell tps 1) && $(cell tps 3) < 1.15 * $(cell tps 1)"
}

test_nothing_real_can_be_ideal() {
    walsim plan --ideal clog --output plan.csv
    expect_refusal 'only a simulation'
    walsim native --ideal clog
    expect_refusal 'only a simulation'
}

run_tests
