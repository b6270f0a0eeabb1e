#!/bin/bash
# walsim native. Throughput is the host's own, so only what holds on any host is checked.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

SHORT=(--workload message --clients 3 --fsync off --duration 150ms --log-size 16MB --precision 20%)

test_one_row_has_both_results() {
    walsim_ok native "${SHORT[@]}" --directory . --format csv
    expect_column machine host
    expect_true "$(column tps) > 0 && $(column tps_simulated) > 0 && $(column records_checked) > 0"
    expect_true "($(column tps_simulated) / $(column tps) - 1 - $(column error)) ^ 2 < 1e-4"
    expect_true "($(column wal_records_per_txn) - 2) ^ 2 < 0.04"
    expect_true "($(column wal_bytes_per_txn) / $(column wal_bytes_per_txn_simulated) - 1) ^ 2 < 0.01"
    expect_true "$(column wait_client_read) > 0 && $(column wait_client_read) < 1"
    expect_column wait_io_wal_sync 0
    expect_equal "$(find . -name 'walsim-log*')" ""
}

test_vary_and_replications() {
    walsim_ok native "${SHORT[@]}" --duration 30ms --replications 3 --vary locks=1,4 --format csv
    expect_column locks 1 4
    paste <(column tps_min) <(column tps) <(column tps_max) | awk '$1 > $2 || $2 > $3 { exit 1 }'
}

test_people_are_told_of_the_log_and_of_a_machine_that_differs() {
    walsim_ok native "${SHORT[@]}" --machine 1x251x1 --huge-pages off
    expect_output simulated 'read back from the log'
    expect_error 'the simulated machine 1x251x1 has 251' 'huge_pages = on'
}

test_a_transaction_longer_than_the_run_is_stopped() {
    printf 'compute 1e10\n' >slow.workload
    walsim_ok native "${SHORT[@]}" --workload ./slow.workload --duration 20ms --format csv
    expect_true "$(column tps) < 2"
    expect_error 'too few transactions'
}

test_a_transaction_that_never_computes_or_waits_is_stopped() {
    walsim_ok native --vary workload=atomic-add,spin-lock --clients 1 --duration 20ms --replications 1 \
        --log-size 16MB --format csv
    expect_true "$(column tps | paste -sd '*') > 0"
}

test_bad_options_are_refused() {
    walsim native --directory missing
    expect_refusal 'cannot create the log in missing'
    walsim native --duration 0
    expect_refusal duration
    walsim native --log-size 1MB
    expect_refusal log-size
    walsim native --clients 16384 --working-set 64MB
    expect_refusal "half of this host's memory"
}

test_a_log_that_cannot_be_written_is_a_failure() {
    ulimit -f 1024
    walsim native "${SHORT[@]}"
    expect_status 1
    expect_error 'cannot write the log'
}

test_threads_that_cannot_all_start_are_a_failure() {
    ulimit -n 40
    walsim native "${SHORT[@]}" --clients 50
    expect_status 1
    expect_error 'cannot start thread'
}

# Starts a long run, as $parent, and waits until its $child has the log open.
start_long_run() {
    local tries
    env --default-signal=INT "$WALSIM" native "${SHORT[@]}" --duration 100s --directory . >out 2>err &
    parent=$!
    for ((tries = 0; tries < 1200; tries++)); do
        child=$(grep -lsx "PPid:.$parent" /proc/[0-9]*/status | cut -d / -f 3)
        [[ $(readlink "/proc/$child"/fd/*) != *walsim-log*deleted* ]] || return 0
        sleep 0.05
    done
    kill "$parent"
    fail "no run began"
}

finish_long_run() {
    status=0
    wait "$parent" || status=$?
    expect_equal "$(find . -name 'walsim-log*')" ""
}

test_an_interrupt_ends_the_run_on_threads_too() {
    local tries
    start_long_run
    kill -INT "$parent"
    finish_long_run
    expect_status 130
    for ((tries = 0; tries < 200; tries++)); do
        [[ -e /proc/$child/exe ]] || return 0
        sleep 0.05
    done
    kill "$child"
    fail "the threads go on"
}

test_a_crash_of_the_threads_is_a_failure() {
    start_long_run
    kill -KILL "$child"
    finish_long_run
    expect_status 1
    expect_error 'the run on threads crashed' Killed
}

test_a_program_that_is_missing_or_silent_is_a_failure() {
    WALSIM_NATIVE=./missing walsim native "${SHORT[@]}"
    expect_status 1
    expect_error 'cannot run on threads' ./missing
    WALSIM_NATIVE=/bin/true walsim native "${SHORT[@]}"
    expect_status 1
    expect_error 'gave no result'
}

test_a_moved_installation_uses_its_own_program_if_the_builds_match() {
    local sum program=libexec/walsim/walsim-native
    [[ -z ${EMULATOR:-} ]] || skip "the program is started through a script"
    export WALSIM_DATA=$srcdir/data
    mkdir -p bin libexec/walsim
    cp "$WALSIM" bin/walsim
    cp "$WALSIM-native" "$program"
    capture bin/walsim native "${SHORT[@]}"
    expect_status 0

    sum=$("$srcdir/scripts/fingerprint" "$srcdir")
    LC_ALL=C sed -i "s/$sum/${sum//?/0}/" "$program"
    capture bin/walsim native "${SHORT[@]}"
    expect_status 1
    expect_error "$program is of another build"
}

TIMES_REAL_WORK=yes run_tests
