#!/bin/bash
# The proposed patches, and taking all the locks: each must move what its mechanism says it moves.
# shellcheck source=tests/variants/lib.sh
. "${srcdir:?}/tests/variants/lib.sh"

BURST=(--workload message-burst --huge-pages on --fsync off --wal-buffers 256MB)
SMALL=(--machine 4 --workload message --fsync off)

test_lock_free_reservation_lifts_a_contended_spinlock() {
    walsim_ok sweep "${BURST[@]}" --machine 2x24x2 --locks 128 "${QUICK[@]}" --format csv \
        --vary reservation=spinlock,next-link,hash-link
    expect_equal "$(cell bottleneck 1)" reservation
    expect_true "$(cell tps 2) > 1.5 * $(cell tps 1) && $(cell tps 3) > 1.5 * $(cell tps 1)"
}

# A spin sleep is the only way to wait long for a link, and only a preempted process makes one late.
test_a_preempted_publisher_stalls_its_successor() {
    walsim_ok sweep "${BURST[@]}" --machine 1x4x1 --locks 64 --reservation hash-link --rows 100000 \
        --row-cycles 20 --round-trip-time 1us --vary clients=3,16 --duration 60ms \
        --replications 2 --format csv
    expect_true "$(cell wait_spin_delay 1) < 0.002 && $(cell wait_spin_delay 2) > 0.01"
}

test_next_link_passes_records_longer_than_the_ring() {
    walsim_ok run "${SMALL[@]}" --reservation next-link --message-bytes 1MB --wal-buffers 64kB \
        "${QUICK[@]}" --format csv
    expect_true "$(cell tps 1) > 100"
}

test_lock_free_mapping_lifts_the_zeroing_of_pages() {
    walsim_ok sweep --machine xeon-5215-2s --workload message --message-bytes 1MB --clients 80 \
        --fsync off --vary wal_buffer_mapping=lock,lock-free --format csv
    expect_true "$(cell wait_wal_buf_mapping 1) > 0.02"
    expect_equal "$(cell wait_wal_buf_mapping 2)" 0
    expect_true "$(cell tps 2) > 1.1 * $(cell tps 1)"
}

test_lock_free_mapping_changes_little_for_one_client() {
    slow_case
    shortened '--replications 4' sweep "${SMALL[@]}" --message-bytes 64kB --clients 1 \
        --vary wal_buffer_mapping=lock,lock-free --precision 1% --format csv
    expect_near "$(cell tps 2)" "$(cell tps 1)" 0.03
}

test_affinity_changes_nothing_on_one_node() {
    walsim_ok sweep "${SMALL[@]}" --vary lock_affinity=none,node,l3 "${QUICK[@]}" --format csv
    expect_equal "$(column tps | sort -u | wc -l)" 1
}

test_affinity_saves_the_cpu_time_of_fetching_locks_from_afar() {
    walsim_ok sweep "${BURST[@]}" --machine 2x8x1 --transfer-remote 500ns --locks 2 \
        --vary lock_affinity=none,node "${QUICK[@]}" --format csv
    expect_true "$(cell cpu_busy 2) / $(cell tps 2) < 0.8 * $(cell cpu_busy 1) / $(cell tps 1)"
}

test_the_stall_grows_with_the_locks_and_reverse_release_shortens_it() {
    walsim_ok sweep "${SMALL[@]}" --clients 1 --checkpoint-timeout 2ms --vary locks=8,192 \
        --vary release_order=forward,reverse "${QUICK[@]}" --format csv
    expect_true "$(cell stall_us 3) > 10 * $(cell stall_us 1)"
    expect_true "$(cell stall_us 4) < 0.7 * $(cell stall_us 3)"
    expect_error 'refuses a checkpoint_timeout under 30s'
}

test_wal_switches_cost_throughput() {
    walsim_ok sweep "${SMALL[@]}" --vary archive_timeout=0,5ms --duration 60ms --replications 2 \
        --format csv
    expect_equal "$(cell stall_us 1)" ''
    expect_true "$(cell tps 2) < 0.8 * $(cell tps 1)"
}

test_max_wal_size_forces_checkpoints() {
    walsim_ok run "${SMALL[@]}" --message-bytes 1MB --max-wal-size 64MB --duration 60ms \
        --replications 2 --format csv
    expect_true "$(cell stall_us 1) > 0"
}

test_too_many_locks_are_simulated_with_a_warning() {
    walsim_ok run "${SMALL[@]}" --locks 198 "${QUICK[@]}"
    expect_not_in err 'too many LWLocks taken'
    for call in 'run --locks 199' 'sweep --vary locks=8,256' \
        'explain --locks 256' 'trace --locks 256 --output trace.json'; do
        read -ra words <<<"$call"
        [[ ${words[0]} == trace ]] || words+=("${QUICK[@]}")
        walsim_ok "${words[@]}" "${SMALL[@]}"
        expect_error 'too many LWLocks taken'
    done
}

test_recommend_never_chooses_a_count_that_crashes() {
    shortened '--duration 4ms' recommend "${BURST[@]}" --machine 8 --search locks=256,1 --all "${QUICK[@]}" \
        --format csv
    expect_true "$(cell tps 2) > 1.2 * $(cell tps 1)"
    expect_column locks 1 256
    expect_column recommended true false
    expect_error 'too many LWLocks taken'
    walsim recommend --search locks=256,512
    expect_refusal 'too many LWLocks taken'
}

test_recommend_searches_other_settings_with_the_count() {
    walsim_ok recommend --machine 16 --workload message --message-bytes 1MB --fsync off \
        --huge-pages on --wal-buffers 256kB --search locks=8,24 --search wal_buffers=256kB,64MB \
        --search attempts=0,2 --duration 60ms --replications 4 --format csv
    expect_column wal_buffers 64MB
    expect_output 'wal_buffers = 64MB'
    expect_true "$(cell gain 1) > 0.1"
}

test_bad_searches_are_refused() {
    walsim recommend --search fsync=on,off
    expect_refusal '--search' 'only locks, attempts and wal_buffers'
    walsim recommend --search locks=0,8
    expect_refusal '--search' 'locks'
    walsim recommend --search "locks=$(seq -s, 33)"
    expect_refusal 'more than 32 values'
    walsim recommend --search wal_buffers=-1
    expect_refusal 'needs sizes'
    walsim recommend --search attempts=0,1 --vary attempts=0,2
    expect_refusal 'also varied'
}

run_tests
