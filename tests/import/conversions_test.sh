#!/bin/bash
# What import writes, and what other commands make of it.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

fixtures=$srcdir/tests/import/fixtures

expect_near() {
    local value
    value=$(column "$1")
    expect_true "$value > 0.97 * $2 && $value < 1.03 * $2"
}

test_benchmarks_become_a_runs_file() {
    walsim_ok import "$fixtures"/pgbench-{9,runs}.txt --locks 64 --machine 2 --format csv
    expect_column tps 820.551903 9121.05 15006.25
    expect_column pg_version 15 17 16
    expect_column run_time '' 20s 20s
    expect_column locks 64 64 64
    expect_error 'assumed the nearest, 15'
    cp out runs.csv
    walsim_ok predict runs.csv "${QUICK[@]}" --format csv
    expect_column clients 12 16 64
    expect_not_in err 'unknown column'
}

test_runs_get_the_settings_before_them() {
    cp "$fixtures/mail.txt" .
    walsim_ok import mail.txt --output runs.csv
    cp runs.csv out
    expect_column wal_buffers 4MB 128MB
    expect_column machine mail.txt mail.txt
    walsim_ok import - --format csv <mail.txt
    expect_column cores_per_socket 4 4
}

test_settings_listed_once_below_the_runs() {
    walsim_ok import "$fixtures"/{pgbench-runs.txt,fork.conf,test-fsync.txt} --format csv
    expect_column locks 24 24
    expect_column flush_time 249us 249us
    expect_error 'held for the runs before them'
}

test_waldump_becomes_a_workload() {
    walsim_ok import "$fixtures/waldump-records.txt" --output ours.workload
    expect_in ours.workload 'Heap/HOT_UPDATE: 3 in a transaction' 'insert bytes=8000'
    walsim_ok run --workload ours.workload --machine 4 --fsync off --duration 300ms --replications 2 --format csv
    expect_near wal_records_per_txn 7
    expect_near wal_bytes_per_txn 1275.6
}

test_two_readings_are_subtracted() {
    walsim_ok import "$fixtures/stat-wal-twice.txt" --output ours
    expect_in ours 'repeat 49' '50 WAL records a transaction, of 10166 bytes'
}

test_transactions_are_assumed_or_given() {
    walsim_ok import "$fixtures/stat-wal-aligned.txt" --output ours.workload
    expect_error 'assumed 10000000, one for each flush'
    walsim_ok import "$fixtures/stat-wal-aligned.txt" --output ours.workload --transactions 800000
    expect_in ours.workload '100 WAL records a transaction, of 15000 bytes'
    walsim import "$fixtures/stat-wal-aligned.txt" --output ours.workload --transactions 90000000
    expect_refusal 'no WAL besides the commits'
    expect_in ours.workload '100 WAL records'
}

test_the_rest_become_a_scenario() {
    walsim_ok import "$fixtures"/{fork.conf,test-fsync.txt} --output ours.scenario
    walsim_ok run --scenario ours.scenario --machine 2 "${QUICK[@]}" --format csv
    expect_column locks 24
    expect_column flush_time 249us
}

test_scenario_takes_wal_statistics() {
    walsim_ok run --scenario "$fixtures/waldump-records.txt" --machine 4 --fsync off --duration 300ms --replications 2 --format csv
    expect_near wal_records_per_txn 7
    expect_near wal_bytes_per_txn 1275.6
}

test_scenario_takes_a_mail_and_a_forks_conf() {
    walsim_ok run --scenario "$fixtures/fork.conf" --scenario "$fixtures/mail.txt" "${QUICK[@]}" --format csv
    expect_column locks 24
    expect_column wal_buffers 128MB
    expect_column machine "$fixtures/mail.txt"
    expect_column scale 50
}

test_a_scenario_file_stays_strict() {
    printf '%s\n' '# tps = 5.000000 (without initial connection time)' 'fsync = off' 'wal_bufers = 1MB' >ours.scenario
    walsim run --scenario ours.scenario "${QUICK[@]}"
    expect_refusal wal_bufers
}

test_nothing_suitable_to_write() {
    walsim import "$fixtures/fork.conf" --output ours.csv
    expect_refusal 'no run'
    walsim import "$fixtures/fork.conf" --output ours.workload
    expect_refusal 'needs WAL statistics'
    walsim import "$fixtures/fork.conf" --output ours.machine
    expect_refusal 'no settings of a machine'
    expect_equal "$(echo ours*)" 'ours*'
}

test_an_input_is_not_overwritten() {
    cp "$fixtures/fork.conf" postgresql.conf
    walsim import postgresql.conf --output ./postgresql.conf
    expect_refusal 'also an input'
    expect_same_files postgresql.conf "$fixtures/fork.conf"
}

run_tests
