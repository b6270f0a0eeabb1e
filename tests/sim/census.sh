#!/usr/bin/env bash
# The shared accesses of a simulated transaction, against those counted in a real server.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

accesses() {
    walsim_ok run --accesses --format csv --machine 1x2x1 --fsync off --replications 2 "$@"
    paste -d, <(column access) <(column per_txn) >simulated
}

# count ACCESS
count() {
    awk -F, -v name="$1" '$1 == name { found = $2 } END { print found + 0 }' simulated
}

# misses FILE: counts from 0.9 that are off by over 20%, and those from 0.2 off by over twofold.
misses() {
    local workload scale clients
    while IFS=, read -r workload scale clients; do
        accesses --workload "$workload" --clients "$clients" ${scale:+--scale "$scale"}
        awk -F, -v run="$workload,$scale,$clients" '
            NR == FNR { simulated[$1] = $2; next }
            $1 "," $2 "," $3 == run && $5 >= 0.2 {
                ratio = simulated[$4] / $5
                if ($5 >= 0.9 ? ratio < 0.8 || ratio > 1.2 : ratio < 0.5 || ratio > 2)
                    print $1, $3, $4
            }' simulated "$1"
    done < <(tail -n +2 "$1" | cut -d, -f1-3 | uniq)
}

# docs/validation.md has these. Two censuses of tpcb counted 0.35 and 0.74 horizon scans.
KNOWN_MISSES=(
    'tpcb 16 horizon-scan'
    {tpcc,benchmarksql}\ {1,16}\ {'XactSLRU shared',clog-lookup}
    benchmarksql\ {1,16}\ 'BufferContent shared'
    'benchmarksql 16 '{LockFastPath,PgStatsData}' exclusive'
)

# A known miss is an expected failure. One that has gone is reported, and fails nothing.
test_the_census_is_met_but_for_the_published_misses() {
    local miss
    misses "$srcdir/data/census/zen5.csv" >found
    for miss in "${KNOWN_MISSES[@]}"; do
        if grep -qxF "$miss" found; then
            echo "xfail the census is missed in: $miss"
        else
            echo "xpass the census is now met in: $miss. Take it off KNOWN_MISSES and docs/validation.md"
        fi
    done
    expect_equal "$(printf '%s\n' "${KNOWN_MISSES[@]}" | grep -vxFf - found)" ''
    accesses --workload tpcb --scale 20 --clients 16
    expect_true "$(count horizon-scan) > 0.35 && $(count horizon-scan) < 0.8"
}

test_the_census_of_another_processor_is_met() {
    expect_equal "$(misses "$srcdir/data/census/zen4.csv")" ''
    expect_true "$(count snapshot) > 0"
}

test_extended_mode_takes_a_third_snapshot() {
    accesses --workload simple-update --clients 1 --query-mode extended
    expect_true "$(count snapshot) > 8.9 && $(count snapshot) < 9.1"
}

# With 2.2 million pages, the last writer is 66 CLOG pages old: 128 buffers miss about a quarter.
test_the_clog_cache_follows_the_version_and_transaction_buffers() {
    accesses --workload sysbench-update --clients 1 --pg-version 16
    expect_true "$(count clog-read) > 0.2 && $(count clog-read) < 0.3"
    accesses --workload sysbench-update --clients 1 --pg-version 17
    expect_true "$(count clog-read) < 0.01"
    accesses --workload sysbench-update --clients 1 --pg-version 17 --transaction-buffers 128
    expect_true "$(count clog-read) > 0.2 && $(count clog-read) < 0.3"
}

test_a_table_that_starts_empty_grows_by_its_row_size() {
    printf '%s\n' 'table t rows=0 row-bytes=100' 'index i on=t ends=1' round-trip \
        'insert-row t bytes=72' commit >empty.workload
    accesses --workload empty.workload --clients 1
    expect_true "$(count 'LockManager exclusive') < 2.1 && $(count 'WALInsert exclusive') < 3.1"
}

test_a_range_scan_starts_anywhere() {
    printf '%s\n' 'table t rows=1e7 row-bytes=100' round-trip 'update next-row=t bytes=72' commit \
        >range.workload
    accesses --workload range.workload --clients 8
    expect_true "$(count row-wait) == 0"
}

test_commits_in_a_loop_each_age_the_clog() {
    printf '%s\n' 'table t rows=1e9 row-bytes=100' 'repeat 10' round-trip 'update t bytes=72' \
        commit end >loop.workload
    accesses --workload loop.workload --clients 1
    expect_true "$(count clog-read) > 1 && $(count clog-read) < 2"
}

test_a_workload_without_statements_says_that_query_mode_does_nothing() {
    printf '%s\n' round-trip 'compute 1e5' commit >plain.workload
    walsim_ok run --workload plain.workload --query-mode simple --duration 20ms
    expect_error "query_mode has no effect"
}

run_tests
