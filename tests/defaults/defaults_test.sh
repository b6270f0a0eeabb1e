#!/bin/bash
# Defaults that once gave a wrong number, and their right values.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

between() {
    expect_true "$1 > $2 && $1 < $3"
}

test_a_default_run_has_the_images_of_a_checkpoint_cycle() {
    walsim_ok sweep --machine 4 --vary warm_pages=off,on --format csv
    between "$(column wal_bytes_per_txn | head -n 1)" 950 1060
    between "$(column wal_bytes_per_txn | tail -n 1)" 380 405
    walsim_ok compare --machine 4 --disk-bandwidth 20MB --patch wal_compression=lz4 --format csv
    between "$(column gain)" 0.08 0.3
}

test_a_burst_sets_an_observed_share_aside() {
    local run=(run --machine 4 --scenario quiet.scenario --format csv)
    echo 'full_page_share = 1e-6' >quiet.scenario
    walsim_ok "${run[@]}"
    between "$(column wal_bytes_per_txn)" 380 405
    walsim_ok "${run[@]}" --since-checkpoint 1s
    expect_true "$(column wal_bytes_per_txn) > 2000"
}

test_a_fit_of_the_last_release_keeps_its_warm_pages() {
    local run=(run --workload tpcb --duration 300ms --replications 2 --format csv)
    walsim_ok "${run[@]}" --scenario "$srcdir/tests/release/f8a1faa/server.fit"
    expect_column warm_pages on
    between "$(column wal_bytes_per_txn)" 380 420

    printf '%s\n' machine,clients,tps 2,1,3000 >runs.csv
    walsim_ok calibrate runs.csv "${QUICK[@]}" --output new.fit
    walsim_ok "${run[@]}" --scenario new.fit
    expect_true "$(column wal_bytes_per_txn) > 1000"
}

test_a_rare_step_counts() {
    walsim_ok run --machine 4 --workload "$srcdir/tests/evidence/samples/rare-step.workload" --fsync off \
        --smt-gain 1.25 --turbo-boost 0 --format csv
    between "$(column tps)" 36000 41000
    between "$(column wal_records_per_txn)" 11 13
}

test_a_rare_case_counts() {
    printf '%s\n' round-trip choose 'case 99999' 'compute 1e5' end 'case 1' 'compute 1e10' end end >rare.workload
    printf '%s\n' round-trip 'compute 2e5' >mean.workload
    walsim_ok sweep --machine 1 --vary workload=rare.workload,mean.workload --format csv
    between "$(column tps | paste -sd /)" 0.93 1.07
}

test_a_rare_wait_counts() {
    printf '%s\n' round-trip 'compute 3e6' 'sometimes 0.0001' 'repeat 10000' round-trip end end >chatty.workload
    walsim_ok run --machine 2 --clients 2 --workload chatty.workload --round-trip-time 10ms --format csv
    between "$(column tps)" 80 110
    printf '%s\n' round-trip 'compute 1e6' 'sometimes 0.00001' 'repeat 10000' assign-xid commit end end >batch.workload
    walsim_ok run --machine 2 --clients 1 --workload batch.workload --flush-time 5ms --format csv
    between "$(column tps)" 850 1400
}

test_a_sweeps_csv_reproduces_its_rows() {
    printf '%s\n' 'disk_bandwidth = 1MB/s' 'synchronous_standbys = 1' 'standby_round_trip_time = 3ms' \
        'standby_flush_time = 2ms' 'standby_replay_rate = 5MB/s' >slow.scenario
    walsim_ok sweep --scenario slow.scenario --machine 4 --vary clients=1,4 --format csv
    mv out sweep.csv
    walsim_ok predict sweep.csv --format csv
    expect_equal "$(column tps)" "$(column tps sweep.csv)"
    walsim_ok plan --scenario slow.scenario --machine 4 --runs 2 "${QUICK[@]}" --output plan.csv
    expect_equal "$(column disk_bandwidth plan.csv | sort -u) $(column standby_flush_time plan.csv | sort -u)" '1MB/s 2ms'
}

test_a_standby_has_the_primarys_cap() {
    local run=(run --machine 4 --clients 16 --disk-iops 1000 --synchronous-standbys 1 --format csv) capped
    walsim_ok "${run[@]}"
    capped=$(column tps)
    walsim_ok "${run[@]}" --standby-flush-time 100us
    expect_true "$capped < 0.93 * $(column tps)"
}

test_a_fit_keeps_the_standbys_cap() {
    local run=(run --scenario server.fit --machine 4 --clients 16 --format csv) capped
    printf '%s\n' machine,clients,disk_iops,synchronous_standbys,tps 4,16,1000,1,4700 >runs.csv
    walsim_ok calibrate runs.csv "${QUICK[@]}" --output server.fit
    walsim_ok "${run[@]}"
    capped=$(column tps)
    walsim_ok "${run[@]}" --standby-disk-iops 1000
    expect_column tps "$capped"

    # With a larger volume the standby gets one too. A fit from before the cap has none.
    walsim_ok "${run[@]}" --disk-iops 3000
    capped=$(column tps)
    walsim_ok "${run[@]}" --disk-iops 3000 --standby-disk-iops 3000
    expect_column tps "$capped"
    sed -i 's/^model_revision = .*/model_revision = 6/' server.fit
    walsim_ok "${run[@]}"
    expect_column standby_disk_iops 0
}

test_any_one_of_two_standbys_is_the_faster() {
    local run=(run --machine 8 --clients 1 --flush-time 10us --standby-flush-time 5ms --flush-spread 0.9 --format csv) first
    echo "synchronous_standby_names = 'FIRST 1 (a, b)'" >first.scenario
    echo "synchronous_standby_names = 'ANY 1 (a, b)'" >any.scenario
    walsim_ok "${run[@]}" --scenario first.scenario
    first=$(column tps)
    walsim_ok "${run[@]}" --scenario any.scenario
    expect_column standbys 2
    expect_true "$(column tps) > 1.08 * $first"
}

test_a_sparse_segment_costs_a_second_flush() {
    walsim_ok sweep --machine 4 --clients 1 --workload message --message-bytes 8kB --flush-time 1ms \
        --wal-recycle off --vary wal_init_zero=on,off --duration 2s --replications 4 --format csv
    between "$(column tps | paste -sd /)" 1.7 2.05
}

test_the_p99_counts_starved_transactions() {
    walsim_ok run --machine 56 --clients 56 --workload insert-rows --rows 1000 --row-bytes 103 \
        --synchronous-commit off --pg-version 15 --format csv
    expect_true "$(column latency_p99_ms) > $(column latency_ms)"

    # One transaction in twenty never ends within the simulation.
    printf '%s\n' round-trip 'sometimes 0.05' 'repeat 1000' round-trip end end >slow.workload
    walsim_ok run --machine 4 --clients 200 --round-trip-time 1ms --workload slow.workload \
        --duration 40ms --replications 8 --format csv
    expect_true "$(column latency_p99_ms) > 10"
}

test_a_run_under_a_rate_is_no_capacity() {
    printf '%s\n' 'number of clients: 4' 'rate limit schedule lag: avg 0.071 (max 2.1) ms' \
        'tps = 499.700000 (without initial connection time)' >run.txt
    walsim_ok import run.txt --format csv
    expect_column rate 500
}

run_tests
