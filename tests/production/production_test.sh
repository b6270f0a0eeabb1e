#!/bin/bash
# The WAL path of a production server. Each mechanism is held to what arithmetic says of it.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

ONE=(--machine 2 --workload message --clients 1 --replications 4 --format csv)

near() {
    expect_true "$1 > (1 - $3) * ($2) && $1 < (1 + $3) * ($2)"
}

nth() {
    column "$1" | sed -n "$2p"
}

test_each_commit_level_waits_for_its_part() {
    walsim_ok sweep "${ONE[@]}" --flush-time 1ms --synchronous-standbys 1 --standby-flush-time 4ms \
        --standby-round-trip-time 2ms --standby-replay-rate 1MB --message-bytes 1kB \
        --vary synchronous_commit=off,local,remote_write,on,remote_apply
    expect_column synchronous_commit off local remote_write on remote_apply
    expect_true "$(nth latency_ms 1) < 0.1"
    near "$(nth latency_ms 2)" 1.05 0.1
    near "$(nth latency_ms 4)" 7.1 0.05
    near "$(nth latency_ms 5)" 8.2 0.05
    # The walreceiver cannot write while it flushes the commit before.
    expect_true "$(nth latency_ms 3) > 3 && $(nth latency_ms 3) < 4.3"
    expect_equal "$(nth bottleneck 4)" replication
    near "$(nth wait_sync_rep 4)" 0.85 0.05
}

test_a_level_without_a_standby_says_so() {
    walsim_ok run --machine 2 --synchronous-commit remote_apply "${QUICK[@]}"
    expect_error 'remote_apply waits for no standby'
    printf '%s\n' "synchronous_standby_names = 'ANY 2 (a, b, c)'" 'wal_sync_method = open_datasync' >a.conf
    walsim_ok run --machine 2 --scenario a.conf "${QUICK[@]}" --format csv
    expect_column synchronous_standbys 2
    expect_error 'a.conf:2: walsim models fdatasync'
}

test_a_capped_disk_rewards_commit_delay() {
    walsim_ok sweep --machine 1x4x2 --workload simple-update --clients 10 --disk-iops 1000 \
        --vary commit_delay=0,500,1000 --replications 2 --format csv
    expect_true "$(nth tps 2) > 1.2 * $(nth tps 1) && $(nth tps 3) > 1.2 * $(nth tps 1)"
    walsim_ok run "${ONE[@]}" --disk-iops 500
    near "$(column tps)" 500 0.02
}

test_a_quota_stalls_the_server() {
    walsim_ok sweep --machine 4 --clients 8 --vary cpu_limit=0,1.5 --replications 2 --format csv
    expect_true "$(nth latency_p99_ms 2) > 5 * $(nth latency_p99_ms 1)"
    expect_equal "$(nth bottleneck 2)" cpu-limit
    walsim_ok run --machine 4 --clients 8 --cpu-limit 1.5 --round-trip-time 1us --replications 2 --format csv
    near "$(column cpu_busy)" 1.5/4 0.02
}

# A queue with random arrivals and a steady service waits rho / (2 (1 - rho)) services.
test_a_rate_queues_as_theory_says() {
    walsim_ok sweep "${ONE[@]}" --flush-time 5ms --flush-spread 0.01 --vary rate=0,100,400
    local service
    service=$(nth latency_ms 1)
    near "$(nth tps 2)" 100 0.05
    near "$(nth latency_ms 2)" "$service * (1 + $service / 20 / (1 - $service / 10))" 0.08
    expect_column bottleneck flush rate flush
    expect_true "$(nth latency_p99_ms 3) > 20000"
    expect_error 'cannot keep up' 'rate=400'
}

# The run ends before every client has a backlog, or before most have had a transaction.
test_a_short_run_tells_whether_the_server_keeps_up() {
    local server=(--machine 1x4x1 --workload message --message-bytes 256kB --fsync off --format csv)
    walsim_ok run "${server[@]}" --clients 32
    local clients rate
    rate=$(awk "BEGIN { print int(1.6 * $(column tps)) }")
    for clients in 32 1000; do
        walsim_ok run "${server[@]}" --clients $clients --duration 100ms --replications 4 --rate "$rate"
        expect_error 'cannot keep up'
    done
    walsim_ok sweep "${server[@]}" --clients 1000 --duration 100ms --replications 1 \
        --vary rate=100,110,120,130
    expect_column bottleneck rate rate rate rate
}

test_too_high_a_rate_is_seen_with_many_clients() {
    slow_case
    local server=(--machine 1x8x2 --workload message --message-bytes 16kB --fsync off --clients 500)
    shortened '--replications 2' run "${server[@]}" --precision 5% --format csv
    shortened '--replications 2' run "${server[@]}" --precision 5% \
        --rate "$(awk "BEGIN { print int(1.25 * $(column tps)) }")"
    expect_error 'cannot keep up'
}

# A transaction is seven round trips, so a client's queue needs seconds to fill.
test_slow_clients_are_given_time_to_fill_their_queues() {
    long_form_only
    local server=(--machine 1x8x2 --scale 2000 --fsync off --clients 400 --round-trip-time 20ms
        --replications 2 --format csv)
    walsim_ok run "${server[@]}"
    local capacity
    capacity=$(printf %.0f "$(column tps)")
    walsim_ok run "${server[@]}" --rate $((capacity * 85 / 100))
    expect_column bottleneck rate
    expect_true "$(column tps) > 0.83 * $capacity"
    walsim_ok run "${server[@]}" --rate $((capacity * 130 / 100))
    expect_error 'cannot keep up'
    expect_true "$(column tps) > 0.98 * $capacity"
}

test_a_new_segment_costs_its_zeros() {
    local full=(--machine 2 --workload message --message-bytes 256kB --clients 4 --disk-bandwidth 100MB
        --huge-pages on --replications 2 --format csv)
    walsim_ok sweep "${full[@]}" --vary wal_init_zero=on,off --vary wal_recycle=on,off
    near "$(nth tps 2)" "$(nth tps 1) / 2" 0.15
    near "$(nth tps 4)" "$(nth tps 1)" 0.1
    walsim_ok sweep "${full[@]}" --min-wal-size 80MB --max-wal-size 8GB --vary run_time=20s,7d
    expect_true "$(nth tps 1) < 0.7 * $(nth tps 2)"
}

test_images_come_in_a_burst_and_can_be_compressed() {
    walsim_ok sweep --machine 2 --scale 10 --run-time 2s --vary wal_compression=off,lz4 \
        --vary since_checkpoint=0,200s "${QUICK[@]}" --duration 200ms --format csv
    expect_true "$(nth wal_bytes_per_txn 1) > 5000 && $(nth wal_bytes_per_txn 2) < 600"
    near "$(nth wal_bytes_per_txn 3)" "0.38 * $(nth wal_bytes_per_txn 1)" 0.2
}

test_a_flush_takes_cpu_time_and_switches() {
    walsim_ok sweep "${ONE[@]}" --flush-time 1ms --vary flush_cycles=2000,1000000
    near "$(nth switches_per_txn 1)" 8 0.3
    near "$(nth cpu_busy 2)" "$(nth cpu_busy 1) + 0.357 / 1.05 / 2" 0.1
}

test_explain_tries_the_remedies() {
    walsim_ok explain --machine 4 --clients 4 --synchronous-standbys 1 --standby-round-trip-time 5ms \
        --disk-iops 3000 --cpu-limit 3 --wal-recycle off --duration 100ms --replications 2 --verbose
    expect_output '(replication)' synchronous_commit=local disk_iops=12000 cpu_limit=6 wal_recycle=on
}

test_what_no_server_would_take_gets_a_warning() {
    walsim_ok run --machine 2 --wal-buffers 2GB --max-wal-size 16MB --locks 199 --duration 1ms
    expect_error 'refuses wal_buffers = 2GB' 'refuses max_wal_size = 16MB' 'too many LWLocks'
}

run_tests
