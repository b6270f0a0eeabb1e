#!/bin/bash
# Workloads that are learnt from the shipped dumps, whose scripts say what is right.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

APPLICATIONS=$srcdir/data/runs/applications

learn() {
    gzip -dc "$APPLICATIONS"/*/"$1.waldump.gz" | "$WALSIM" import - --output "$1.workload" >out 2>err || fail "not learnt"
}

# steps FILE: the file without its comments.
steps() {
    sed 's/ *#.*//; /^$/d' "$1"
}

test_the_shipped_workloads_are_what_is_learnt() {
    local dump name
    for dump in "$APPLICATIONS"/*/*.waldump.gz; do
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

# A sanitizer keeps freed memory, and is slow to search text. There a short dump takes the same path.
test_a_dump_of_any_length_takes_little_memory() {
    slow_case
    local copy copies=300
    ! is_sanitized || copies=5
    gzip -dc "$APPLICATIONS/zen5/ledger.waldump.gz" >dump
    learn ledger
    for ((copy = 0; copy < copies; copy++)); do cat dump; done |
        command time -f %M -o memory "$WALSIM" import - --output long.workload >out 2>err || fail "not learnt"
    ((copies < 300)) || expect_true "$(cat memory) < 100000"
    expect_in long.workload "with ${copies}000 commits"
}

# made_up PROGRAM: learns made.workload from 500 transactions, each of which that awk program logs.
made_up() {
    awk 'function put(manager, bytes, text) {
            printf "rmgr: %s len (rec/tot): %d/%d, tx: %d, lsn: 0/01000000, prev 0/01000000, desc: %s\n",
                manager, bytes, bytes, xid, text
        }
        function heap(text, table, block, bytes) { put("Heap", bytes, text ", blkref #0: rel 1663/5/" table " blk " block) }
        function update(table, block) { heap("HOT_UPDATE old_off: 1, new_off: 1", table, block, 70) }
        function cold() { return int(1e5 * rand()) }
        BEGIN { for (xid = 1000; xid < 1500; xid++) { '"$1"'; put("Transaction", 34, "COMMIT 2026-01-01") } }' >dump
    walsim_ok import dump --output made.workload
    walsim_ok run --workload made.workload --machine 2 "${QUICK[@]}" --format csv
}

test_the_hot_row_is_kept_when_the_tables_are_too_many() {
    made_up 'for (t = 1; t <= 18; t++) update(t, cold()); update(99, 0)'
    expect_in made.workload 'table table_99 rows=1 ' 'no room to declare every table'
}

test_steps_that_are_too_many_become_loops() {
    made_up 'for (t = 1; t <= 15; t++) for (i = 0; i < 3; i++) {
        update(t, cold()); heap("INSERT off: 2", t, cold(), 70); heap("DELETE off: 3", t, cold(), 54) }'
    expect_in made.workload 'repeat 3'
    expect_true "$(column wal_records_per_txn) > 130"
}

test_an_update_of_a_toasted_value_is_one_statement() {
    made_up 'row = cold(); heap("LOCK off: 1, infobits: [LOCK_ONLY, EXCL_LOCK]", 1, row, 54)
        heap("INSERT off: 1", 2, xid, 2070); heap("INSERT off: 2", 2, xid, 900); heap("DELETE off: 1", 2, row, 54)
        update(1, row)'
    expect_in made.workload 'round_trips = 1 ' 'update table_1'
    expect_not_in made.workload select-for-update
}

test_copy_has_its_table_and_index() {
    made_up 'put("Heap2", 4132, "MULTI_INSERT+INIT 100 tuples flags 0x00, blkref #0: rel 1663/5/1 blk " xid)
        for (i = 0; i < 100; i++) put("Btree", 64, "INSERT_LEAF off " 1 + ++n % 367 ", blkref #0: rel 1663/5/2 blk " int(n / 367))'
    expect_in made.workload 'ends=1 ' 'repeat 100' 'index-row table_1' 'insert bytes=4132'
    expect_true "$(column wal_records_per_txn) > 95 && $(column wal_records_per_txn) < 110"
}

test_a_fit_to_one_client_predicts_the_queue_for_a_hot_row() {
    shortened '--replications 2' validate "$APPLICATIONS/zen5/orders.csv" --precision 5% --format csv
    expect_true "$(column median_error | head -n 1) < 0.2 && $(column worst_error | head -n 1) < 0.35"
}

run_tests
