#!/bin/bash
# No answer contradicts a measurement.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

BRIEF=(--replications 2)

samples() {
    cp "$srcdir"/tests/evidence/samples/* .
    chmod u+w ./*
}

# expect_all COLUMN VALUE: every row has it.
expect_all() {
    expect_equal "$(column "$1" | sort -u)" "$2"
}

test_a_fit_that_lacks_a_wait_is_poor_in_every_command() {
    local command
    samples
    shortened '--replications 2' calibrate row-waits.csv --output x.fit
    expect_equal "$(head -c 26 out)" 'The simulation contradicts'
    expect_output 'Lock:transactionid'
    expect_output 'learn the workload from its WAL'

    for command in run 'sweep --vary clients=2,4' 'predict row-waits.csv' recommend 'recommend --machine 192' \
        'compare --patch locks=64' explain 'explain --measured row-waits.csv'; do
        # shellcheck disable=SC2086
        walsim_ok $command --scenario x.fit "${QUICK[@]}" --format csv
        expect_all basis poor-fit
        expect_error 'Lock:transactionid'
    done
    expect_all bottleneck_before row-locks
    expect_all helps false
    expect_all advised_locks ''

    for command in 'run --accesses' 'run --profile' 'native --clients 2 --duration 50ms --fsync off'; do
        # shellcheck disable=SC2086
        walsim_ok $command --scenario x.fit "${BRIEF[@]}"
        expect_equal "$(head -c 26 out)" 'The simulation contradicts'
    done

    walsim_ok recommend --scenario x.fit "${QUICK[@]}" --format csv
    expect_column locks 8
    expect_output 'no verdict on the lock count'
    walsim_ok report --scenario x.fit --measured row-waits.csv "${QUICK[@]}" --output x.html
    expect_in x.html 'contradicts what was measured' 'no verdict' 'a poor fit'
    expect_not_in x.html 'a fit to runs like this one'
}

test_a_fit_that_invents_a_wait_is_poor() {
    samples
    printf '%s\n' machine,workload,flush_time,clients,tps,wait_transaction_id,wait_tuple \
        2,hot-row.workload,1ms,32,900,0,0 >runs.csv
    walsim_ok calibrate runs.csv --output x.fit --format csv
    expect_error "0% of the real server's backends wait in Lock:"
    expect_in x.fit 'conflict = invents-wait'
}

test_a_fit_that_needs_an_implausible_cost_is_poor() {
    printf '%s\n' machine,workload,fsync,round_trip_time,clients,tps 2,message,off,100us,8,20 >runs.csv
    walsim_ok calibrate runs.csv --output x.fit
    expect_output 'the runs are matched only with'
    walsim_ok run --scenario x.fit "${QUICK[@]}" --format csv
    expect_column basis poor-fit
}

test_an_observation_that_is_not_reproduced_gets_no_verdict_at_any_precision() {
    local precision
    samples
    for precision in 20% 5%; do
        shortened "${QUICK[*]}" explain --scenario observed-wal-insert.scenario --precision $precision \
            --format csv
        expect_all basis poor-fit
        expect_all bottleneck_before insertion-locks
        expect_all advised_locks ''
        is_long || break
    done
    walsim_ok recommend --scenario observed-wal-insert.scenario "${QUICK[@]}"
    expect_output "86% of the real server's backends wait in LWLock:WALInsert"
    expect_not_in out 'will not help'
}

test_nothing_else_hides_an_observations_conflict() {
    samples
    printf '%s\n' clients,tps 64,480 >one.csv
    shortened '--duration 5ms' explain --scenario observed-wal-insert.scenario \
        --measured one.csv "${QUICK[@]}" --format csv
    expect_all basis poor-fit
    # One lock would give the observed wait, but the file says that the server has more.
    sed 's/^pg_version.*/&\nlocks = 128/; s/^workload.*/workload = message-burst/; /^format_version/d' \
        observed-wal-insert.scenario >many.scenario
    walsim_ok run --scenario many.scenario --locks 8 "${QUICK[@]}" --format csv
    expect_column basis poor-fit
    walsim_ok run --scenario observed-idle.scenario --workload bulk-rows --rows 100000 "${QUICK[@]}" --format csv
    expect_column basis poor-fit
    shortened '--duration 5ms' plan --scenario observed-wal-insert.scenario --runs 2 "${QUICK[@]}" \
        --output plan.csv
    expect_output 'contradicts what was measured'
    expect_equal "$(column run_time plan.csv | sort -u)" 5min

    sed 's/^wait_client_read.*/wait_client_read = 0.05\nother_wait = 0.93 advisory/' observed-idle.scenario >locked.scenario
    walsim_ok calibrate locked.scenario "${QUICK[@]}" --output x.fit
    expect_output 'wait in advisory'
}

test_a_report_weighs_runs_with_another_lock_count() {
    samples
    sed '1s/$/,locks/; 2,$s/$/,16/' row-waits.csv >sixteen.csv
    walsim_ok report --measured sixteen.csv "${QUICK[@]}" --output x.html
    expect_in x.html 'contradicts what was measured' 'no verdict'
}

test_an_observation_is_fitted_as_one_run() {
    samples
    walsim_ok calibrate observed-idle.scenario --output x.fit "${BRIEF[@]}" --format csv
    expect_true "$(column tps | head -n 1) == 150.705 && ($(column tps_fitted | head -n 1) / 150.705 - 1)^2 < 0.1^2"
    expect_in x.fit 'workload = insert-rows' 'clients = 40'
    walsim_ok calibrate observed-wal-insert.scenario --output y.fit "${QUICK[@]}"
    expect_in y.fit 'workload = insert-rows' 'clients = 64' 'rows = 2067'
}

test_a_table_of_waits_gives_the_clients_and_asks_for_the_workload() {
    samples
    walsim_ok explain --measured waits-wal-insert.txt --machine 2 "${QUICK[@]}" --format csv
    expect_true "$(column clients | sort -n | uniq -c | sort -n | tail -n 1 | awk '{ print $2 }') == 65"
    expect_all bottleneck_before insertion-locks
    expect_error 'name yours with --workload'
}

test_a_fit_takes_its_disk_to_another_machine() {
    printf '%s\n' machine,workload,clients,tps 2,message,1,300 2,message,4,600 >runs.csv
    walsim_ok calibrate runs.csv --output x.fit "${BRIEF[@]}"
    walsim_ok run --scenario x.fit --machine r8g.4xlarge "${BRIEF[@]}" --format csv
    expect_true "$(column tps) > 500 && $(column tps) < 750"
    expect_column basis extrapolated
    expect_error "it keeps the workload's costs" 'flush_time = '
    walsim_ok run --scenario x.fit --machine r8g.4xlarge --flush-time 100us "${BRIEF[@]}" --format csv
    expect_true "$(column tps) > 5000"
}

test_the_limit_of_an_idle_server_is_its_demand() {
    samples
    walsim_ok explain --scenario observed-idle.scenario --format csv
    expect_all bottleneck_before clients
    expect_not_in out 'clients='
    expect_true "$(column headroom_before | head -n 1) > 5"
    expect_equal "$(column statement | head -n 1) $(column restart | head -n 1) $(column takes | tail -n 1)" \
        "ALTER SYSTEM SET synchronous_commit = 'off'; false rebuild"
    expect_equal "$(column risk | head -n 1)" 'a crash loses the last commits'
    walsim_ok run --machine 4 --clients 40 --round-trip-time 100ms --flush-time 3ms --workload message --format csv
    expect_column bottleneck clients
}

test_a_server_is_overloaded_as_soon_as_the_rate_passes_its_capacity() {
    slow_case
    local clients capacity
    for clients in 16 64; do
        walsim_ok run --machine 4 --clients $clients --format csv
        capacity=$(column tps)
        shortened '--replications 2' sweep --machine 4 --clients $clients --format csv \
            --vary "rate=$(awk "BEGIN { print int(0.8 * $capacity) \",\" int(1.05 * $capacity) }")"
        expect_equal "$(column bottleneck | sed 's/^rate$/keeps-up/; /keeps-up/!s/.*/overloaded/' | xargs)" \
            'keeps-up overloaded'
        expect_true "$(column headroom | head -n 1) > 1.1 && $(column headroom | tail -n 1) < 1"
        expect_true "$(column latency_p99_ms | tail -n 1) > 1000"
    done
}

# A public report of such a load has 5,216, 3,107 and 1,450 TPS.
test_a_thousand_backends_on_one_row_slow_it_but_do_not_stop_it() {
    local tps
    samples
    walsim_ok sweep --machine 1x12x1 --workload hot-row.workload --round-trip-time 170us --flush-time 170us \
        --vary clients=10,100,1000 "${BRIEF[@]}" --format csv
    mapfile -t tps < <(column tps)
    expect_true "${tps[0]} > 5216 / 1.5 && ${tps[1]} < 3107 * 1.5 && ${tps[2]} > 1450 / 2 && ${tps[2]} < 1450 * 1.5"
    expect_true "$(column wait_tuple | tail -n 1) > 0.3"
}

test_each_copy_of_a_table_has_its_own_extension_lock() {
    local many
    samples
    sed 's/copies=128/copies=1/' many-tables.workload >one-table.workload
    walsim_ok run --machine 56 --clients 56 --workload many-tables.workload "${QUICK[@]}" --format csv
    many=$(column wait_extend)
    walsim_ok run --machine 56 --clients 56 --workload one-table.workload "${QUICK[@]}" --format csv
    expect_true "$many < 0.02 && $(column wait_extend) > 5 * $many + 0.02"
}

test_a_lock_that_is_held_is_not_logged_again() {
    printf '%s\n' 'table parent rows=1' 'index key on=parent' round-trip 'statement 1e4' 'repeat 20' \
        'share-row parent' end commit >children.workload
    walsim_ok run --machine 2 --clients 1 --workload children.workload "${QUICK[@]}" --format csv
    expect_true "$(column wal_records_per_txn) < 2.5"
}

test_instances_are_machines() {
    walsim_ok list instances --format csv
    expect_output 'r8g.48xlarge,2x96x1,192,' 'm7i.large,1x1x2,2,' 'c6i.metal,2x32x2,128,' 'c7a.16xlarge,1x64x1,64,'
    walsim_ok run --machine db.R8G.2xlarge "${QUICK[@]}" --format csv
    expect_equal "$(column machine) $(column clients)" 'r8g.2xlarge 8'
    walsim run --machine r8g.48xl
    expect_refusal 'did you mean "r8g.48xlarge"'
    walsim run --machine m5.large
    expect_refusal 'list instances'
}

run_tests
