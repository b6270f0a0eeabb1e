#!/bin/bash
# The workloads and settings that lead past the WAL: partitions, fast-path locks, images, memory.
# shellcheck source=tests/variants/lib.sh
. "${srcdir:?}/tests/variants/lib.sh"

ONE=(--machine 2 --clients 1 --fsync off --replications 2 --format csv)

# The expected counts are pg_waldump's, on version 18.
test_tpcc_and_copy_write_what_a_real_server_does() {
    walsim_ok sweep "${ONE[@]}" --vary workload=tpcc,copy,join --warm-pages on --duration 1s
    expect_near "$(cell wal_records_per_txn 1)" 31.8 0.1
    expect_near "$(cell wal_bytes_per_txn 1)" 2480 0.1
    expect_near "$(cell wal_records_per_txn 2)" 1886 0.01
    expect_near "$(cell wal_bytes_per_txn 2)" 11.9e6 0.01
    expect_equal "$(cell wal_bytes_per_txn 3)" 0
}

test_copy_is_also_given_in_megabytes() {
    walsim_ok run "${ONE[@]}" --workload copy --rows 1024 --row-bytes 512 --duration 50ms
    expect_near "$(cell data_mb_per_s 1)" "0.5 * $(cell tps 1)" 0.001
    walsim_ok run --machine 2 --workload copy "${QUICK[@]}"
    expect_output 'MB/s'
}

test_a_choice_counts_as_one_transaction_whatever_its_length() {
    printf '%s\n' round-trip choose 'case 3' 'insert bytes=100' end 'case 1' 'repeat 9' \
        'insert bytes=100' end end 'case 0' 'insert bytes=1MB' end end commit >mix.workload
    walsim_ok run "${ONE[@]}" --workload mix.workload --duration 400ms
    expect_near "$(cell wal_records_per_txn 1)" 3 0.03
    expect_near "$(cell wal_bytes_per_txn 1)" 300 0.03
}

test_bad_choices_and_locks_are_refused() {
    local steps message
    while IFS=: read -r steps message; do
        tr , '\n' <<<"$steps" >bad.workload
        walsim run --workload bad.workload
        expect_refusal "$message"
    done <<'END'
case 1,snapshot,end:directly inside a choose
choose,snapshot,end:holds only case blocks
choose,case 0,snapshot,end,end:the weight 0
choose,case 1,snapshot,end,case 1,commit,end,end:could take no time
snapshot,choose,case 1,assign-xid,end,case 1,commit,end,end:no commit is sure to follow
lock-relations 5:takes locks, but no commit
repeat 3,lock-relations 50000,end,commit:could lock 150000 relations
END
}

test_fast_path_groups_keep_locks_out_of_the_shared_table() {
    walsim_ok sweep --workload join --relations 1000 --machine 2x16x2 --format csv \
        --vary max_locks_per_transaction=16,2048 --duration 40ms --replications 2
    expect_column bottleneck lock-manager cpu
    expect_equal "$(cell wait_lock_manager 2)" 0
    expect_true "$(cell tps 2) > 1.5 * $(cell tps 1)"
}

test_the_seventeenth_lock_overflows_one_group() {
    walsim_ok sweep --workload join --machine 32 --pg-version 16 --row-cycles 20 \
        --vary relations=16,17 "${QUICK[@]}" --format csv
    expect_true "$(cell wait_lock_manager 1) == 0 && $(cell wait_lock_manager 2) > 0"
}

test_lock_partitions_relieve_the_table_but_cost_every_commit() {
    walsim_ok sweep --workload join --machine 16 --fast-path-groups 0 --row-cycles 1000 \
        --vary lock_partitions=1,128,65536 "${QUICK[@]}" --format csv
    expect_true "$(cell tps 2) > 1.3 * $(cell tps 1) && $(cell tps 2) > 1.3 * $(cell tps 3)"
}

test_buffer_partitions_matter_once_the_data_outgrows_the_pool() {
    walsim_ok sweep --workload tpcc --machine 1x16x1 --fsync off --vary shared_buffers=1GB,1TB \
        --vary buffer_partitions=1,128 "${QUICK[@]}" --format csv
    expect_true "$(cell wait_buffer_mapping 1) > 10 * $(cell wait_buffer_mapping 2)"
    expect_true "$(cell wait_buffer_mapping 3) == 0 && $(cell tps 4) > 1.05 * $(cell tps 2)"
}

test_warm_pages_get_images_only_after_a_checkpoint_within_the_run() {
    walsim_ok sweep "${ONE[@]}" --warm-pages on --scale 10000 --vary run_time=60s,10min \
        --vary full_page_writes=off,on --duration 50ms
    expect_true "$(column wal_bytes_per_txn | head -n 3 | sort -g | tail -n 1) < 500"
    # Nearly every account is on a new page, which is changed twice and logged once.
    expect_near "$(cell wal_bytes_per_txn 4)" 8000 0.1
}

test_a_given_share_of_records_carries_images() {
    walsim_ok run "${ONE[@]}" --workload insert-rows --rows 1000 --full-page-share 0.1 \
        --duration 100ms
    expect_near "$(cell wal_bytes_per_txn 1)" "1000 * (164 + 780)" 0.05
}

test_remote_clients_take_time_but_no_cpu() {
    walsim_ok sweep "${ONE[@]}" --workload message --round-trip-time 1ms --duration 200ms \
        --vary client_cycles=1000,1000000
    expect_equal "$(cell tps 1)" "$(cell tps 2)"
    expect_true "$(cell latency_ms 1) > 1 && $(cell latency_ms 1) < 1.1"
    expect_true "$(cell cpu_busy 1) < 0.05"
}

test_memory_matches_the_published_figures() {
    local published=$srcdir/data/runs/published/vondra-memory.csv ours theirs
    walsim_ok memory "$published" --pg-version 16 --format csv
    expect_equal "$(column bytes_per_connection | wc -l)" 8
    while read -r ours theirs; do
        expect_near "$ours" "$theirs" 0.01
    done < <(paste <(column bytes_per_connection) <(column bytes_per_connection "$published"))
}

# postgres -C shared_memory_size on version 18 grows by 74MB and by 418MB over 900 connections.
test_memory_follows_version_18() {
    walsim_ok memory --vary max_locks_per_transaction=64,1024 --format csv
    expect_column fast_path_groups 4 64
    expect_near "$(cell bytes_per_connection 1)" "74 * 1048576 / 900" 0.02
    expect_near "$(cell bytes_per_connection 2)" "418 * 1048576 / 900" 0.02
}

run_tests
