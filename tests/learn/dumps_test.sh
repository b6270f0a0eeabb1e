#!/bin/bash
# Workloads that are learnt from the shipped dumps, whose scripts say what is right.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

APPLICATIONS=$srcdir/data/runs/applications

learn() {
    gzip -dc "$APPLICATIONS"*/"$1.waldump.gz" | "$WALSIM" import - --output "$1.workload" >out 2>err || fail "not learnt"
}

# steps FILE: the file without its comments.
steps() {
    sed 's/ *#.*//; /^$/d' "$1"
}

test_the_shipped_workloads_are_what_is_learnt() {
    local dump name
    for dump in "$APPLICATIONS"*/*.waldump.gz; do
        name=$(basename "$dump" .waldump.gz)
        learn "$name"
        expect_equal "$(steps "$name.workload")" "$(steps "${dump%.waldump.gz}.workload")"
    done
}

test_the_steps_are_the_scripts() {
    learn wallets
    expect_in wallets.workload 'select-for-update' 'update same-row=' 'next-value' 'skew='
    learn forum
    expect_in forum.workload 'choose' 'delete' 'hot-rows=2 '
    learn bookings
    expect_in bookings.workload 'savepoint' 'share-row' 'rows=8 ' 'rows=24 '
    learn meters
    expect_in meters.workload 'indexed=1' 'repeat 4' 'rows=3 '
}

test_a_dump_of_any_length_takes_little_memory() {
    local copy
    gzip -dc "$APPLICATIONS/ledger.waldump.gz" >dump
    learn ledger
    for ((copy = 0; copy < 300; copy++)); do cat dump; done |
        command time -f %M -o memory "$WALSIM" import - --output long.workload >out 2>err || fail "not learnt"
    [[ ${TEST_CFLAGS:-} == *-fsanitize* ]] || expect_true "$(cat memory) < 100000"
    expect_in long.workload 'with 300000 commits'
}

test_a_fit_to_one_client_predicts_the_queue_for_a_hot_row() {
    walsim_ok validate "$APPLICATIONS/orders.csv" --precision 5% --format csv
    expect_true "$(column median_error | head -n 1) < 0.2 && $(column worst_error | head -n 1) < 0.35"
}

run_tests
