#!/bin/bash
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

FREUND=(--machine xeon-5215-2s --workload message --message-bytes 1MB --run-time 15s --fsync off
    --clients 80 --locks 128)
SOKOLOV=(--machine ryzen-5825u --cpu-ghz 2 --workload bulk-rows --fsync off --synchronous-commit off
    --wal-buffers 1GB --run-time 20s --clients 200 --client-threads 100)
SLOW_DISK=(--workload tpcb --clients 8 --flush-time 5ms)
SMALL=(--machine 2 --clients 4 "${QUICK[@]}")

test_freunds_ring_is_full() {
    shortened '--duration 50ms' explain "${FREUND[@]}" --replications 2 --format csv
    expect_equal "$(column bottleneck_before | sort -u)" wal-buffers
    [[ $(column what_if | head -n 1) =~ ^(wal_buffers=(64|256)MB|locks=(4|8|16|32))$ ]] ||
        fail "neither a larger ring nor fewer locks is on top"
}

test_sokolov_needs_more_locks() {
    shortened '--duration 5ms --replications 2' explain "${SOKOLOV[@]}" --duration 100ms --replications 3
    expect_output '(insertion-locks)' 'more throughput than the stock 8' 'page fault'
}

test_more_locks_do_not_help_a_slow_disk() {
    shortened '--replications 2' explain "${SLOW_DISK[@]}" --verbose
    expect_output '(flush)' 'more locks will not help' 'a crash loses' 'the next limit is' \
        'flush_time=500us' hardware LWLock:WALWrite IO:WalSync p99
    expect_equal "$(awk 'length > 79' out)" ''
}

test_a_saturated_disk_is_not_blamed_on_the_ring() {
    walsim_ok explain --machine 4 --workload message --message-bytes 1MB --synchronous-commit off \
        --disk-bandwidth 100MB --duration 2s --replications 2 --format csv
    expect_equal "$(column bottleneck_before | sort -u)" flush
    expect_equal "$(column what_if | head -n 1)" disk_bandwidth=400MB/s
}

test_a_what_if_is_a_real_run() {
    walsim_ok explain "${SMALL[@]}" --format csv
    paste <(column what_if) <(column tps) <(column gain) <(column tps_before) >rows
    column gain_expected | sort -c -gr || fail "the rows are not ranked"
    read -r _ tps gain before < <(grep '^locks=16' rows)
    expect_true "($tps / $before - 1 - $gain) ^ 2 < 1e-8"
    walsim_ok run "${SMALL[@]}" --locks 16 --format csv
    expect_column tps "$tps"
    walsim_ok run "${SMALL[@]}" --format csv
    expect_column tps "$before"
}

test_threads_change_nothing() {
    shortened '--duration 50ms' explain --clients 2 --flush-time 5ms --threads 1
    mv out one
    shortened '--duration 50ms' explain --clients 2 --flush-time 5ms --threads 3
    expect_same_files one out
}

test_any_duration_gives_an_answer() {
    walsim_ok explain --duration 1us --replications 1
    expect_error 'too short'
    expect_not_in out nan
    expect_not_in out 'more throughput'
    expect_not_in out 'not help'
    expect_output '(unknown)'
}

test_measured_rows_are_chosen_and_shown() {
    printf '%s\n' machine,clients,tps,wait_wal_write 2,4,1111,0.31 2,4,3333,0.33 2,4,2222,0.35 \
        2,6,9999,0.9 >runs.csv
    walsim_ok explain --measured runs.csv --clients 4 "${QUICK[@]}"
    expect_output 'machine=2,' 'where 2,222 were measured'
    grep -Eq '^LWLock:WALWrite +[0-9]+% +33%' out || fail "the measured share is missing"
    walsim explain --measured runs.csv --clients 5
    expect_refusal runs.csv 'clients = 5'
    walsim explain --measured runs.csv
    expect_refusal 'choose one with --clients'
}

test_a_table_of_waits_is_shown() {
    printf '%s\n' ' wait_event_type | wait_event | count' '-----------------+------------+------' \
        ' IO              | WALWrite   |     6' ' LWLock          | WALWrite   |     4' >waits.txt
    walsim_ok explain "${SMALL[@]}" --measured waits.txt
    grep -Eq '^IO:WalWrite +[0-9]+% +60%' out || fail "the measured share is missing"
    grep -Eq '^LWLock:WALWrite +[0-9]+% +40%' out || fail "the second share is missing"
    walsim explain --measured missing.txt
    expect_refusal missing.txt
}

test_a_fit_widens_the_intervals() {
    printf '%s\n' machine,workload,clients,tps 2,message,1,5000 2,message,4,11000 >runs.csv
    walsim_ok calibrate runs.csv --output fit "${QUICK[@]}"
    walsim_ok explain "${SMALL[@]}" --workload message --scenario fit --format csv
    paste <(column what_if) <(column tps_low) <(column tps_high) | sort >wide
    sed '/^\[uncertainty\]/,$d' fit >costs
    walsim_ok explain "${SMALL[@]}" --workload message --scenario costs --format csv
    paste <(column what_if) <(column tps_low) <(column tps_high) | sort | paste - wide >both
    expect_equal "$(awk -F '\t' '$1 != $4 || $5 > $2 || $6 <= $3' both)" ''
}

run_tests
