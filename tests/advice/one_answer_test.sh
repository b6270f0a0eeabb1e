#!/bin/bash
# One question has one answer, whichever command is asked, and the answer says something.
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

CROWDED=(--machine 4 --workload bulk-rows --rows 100 --clients 32 --fsync off --wal-buffers 1GB
    --synchronous-commit off --run-time 5s)
LARGE_RECORDS=(--machine 1x4x1 --workload message --message-bytes 256kB --clients 32 --fsync off)
TUNED=(--scale 1000 --huge-pages on --synchronous-commit off)

# cell NAME KEY VALUE: of the row of `out` whose column KEY has that value.
cell() {
    paste <(column "$2") <(column "$1") | awk -F '\t' -v value="$3" '$1 == value { print $2 }'
}

expect_near() {
    expect_true "($1 - $2) ^ 2 <= ($3) ^ 2"
}

# Asks every command, and holds them to recommend's figures. They must agree at any precision.
expect_one_answer() {
    local locks stock gain limit
    is_long || set -- "$@" "${QUICK[@]}"
    walsim_ok recommend "$@" --all --format csv
    locks=$(cell locks recommended true)
    stock="$(cell tps locks 8) $(cell tps_low locks 8) $(cell tps_high locks 8)"
    gain="$(cell gain locks 2) $(cell gain_low locks 2) $(cell gain_high locks 2) $(cell chance locks 2)"
    limit=$(cell bottleneck locks 8)
    walsim_ok run "$@" --format csv
    expect_equal "$(column tps) $(column tps_low) $(column tps_high) $(column bottleneck)" "$stock $limit"
    walsim_ok explain "$@" --format csv
    expect_equal "$(column advised_locks | sort -u) $(column tps_before | sort -u)" "$locks ${stock%% *}"
    expect_equal "$(column bottleneck_before | sort -u)" "$limit"
    expect_equal "$(for name in gain gain_low gain_high chance; do cell $name what_if locks=2; done | xargs)" "$gain"
    walsim_ok compare "$@" --patch locks=2 --format csv
    expect_equal "$(column gain) $(column gain_low) $(column gain_high) $(column chance)" "$gain"
    expect_column tps_base "${stock%% *}"
    walsim_ok recommend "$@" --across pg_version=18 --format csv
    expect_column locks "$locks"
    walsim_ok report "$@" --output report.html
    expect_in report.html "<dt>Recommended</dt><dd>$locks lock"
}

test_every_command_agrees_without_a_fit() {
    expect_one_answer "${LARGE_RECORDS[@]}" --wal-buffers 2MB
}

test_every_command_agrees_with_a_fit() {
    printf '%s\n' clients,tps 1,9000 4,14000 >runs.csv
    walsim_ok calibrate runs.csv "${LARGE_RECORDS[@]:0:6}" --fsync off --run-time 7d --duration 20ms --output a.fit
    expect_one_answer --scenario a.fit --clients 16
    walsim_ok run --scenario a.fit --clients 16 --duration 20ms --format csv
    expect_true "$(column tps_high) > 1.15 * $(column tps_low)"
}

test_the_advice_is_steady_and_names_the_best_setting() {
    slow_case
    local seed seeds=(1 2)
    ! is_long || seeds+=(3 4 5)
    for seed in "${seeds[@]}"; do
        shortened '--replications 2' recommend "${CROWDED[@]}" --search locks=8..128 --seed "$seed" --format csv
        expect_column try_first huge_pages=on
        column locks >>advised
    done
    expect_true "$(sort -n advised | tail -n 1) <= 2 * $(sort -n advised | head -n 1)"
}

# Two clients seldom meet at one of eight locks, so any gain that the replications show is chance.
test_noise_alone_advises_no_rebuild() {
    local seed seeds=(1)
    ! is_long || seeds+=(2 3)
    for seed in "${seeds[@]}"; do
        walsim_ok recommend --machine 2 --workload insert-rows --synchronous-commit off \
            --wal-buffers 1MB --search locks=8,64 --seed "$seed" --format csv
        expect_column locks 8
    done
}

test_the_stated_default_precision_is_the_default() {
    slow_case
    shortened '--search locks=4,8' recommend "${LARGE_RECORDS[@]}" --all --format csv
    mv out default
    shortened '--search locks=4,8' recommend "${LARGE_RECORDS[@]}" --all --format csv --precision 2%
    expect_same_files default out
}

# The server runs and stalls in turn, for a third of a second at a time.
test_precision_does_not_choose_the_state_that_is_measured() {
    long_form_only
    local option freund=(--machine xeon-5215-2s --workload message --message-bytes 1MB --clients 80
        --run-time 15s --fsync off --wal-buffers 1GB --locks 128 --format csv)
    walsim_ok run "${freund[@]}" --duration 12s --replications 2
    local long_run
    long_run=$(column tps)
    for option in --precision=5% --replications=4; do
        walsim_ok run "${freund[@]}" "$option"
        expect_near "$(column tps) / $long_run" 1 0.06
    done
}

test_a_change_that_touches_little_has_a_narrow_range() {
    long_form_only
    walsim_ok recommend --machine xeon-8488c-2s "${TUNED[@]}" --search locks=8,16,128 --precision 5% \
        --all --format csv
    expect_column recommended true false false
    expect_equal "$(cell bottleneck locks 8)" proc-array
    expect_true "$(cell gain_high locks 16) - $(cell gain_low locks 16) <= 0.15"
    expect_true "$(cell gain_high locks 128) - $(cell gain_low locks 128) <= 0.3"
}

test_a_limit_is_one_whose_removal_gains() {
    walsim_ok run --machine graviton4 --workload message-burst "${TUNED[@]:2}" --replications 2 --format csv
    expect_column bottleneck flush
    walsim_ok run --machine 4 --clients 40 --round-trip-time 100ms --flush-time 3ms --workload message \
        --format csv
    expect_column bottleneck clients
    walsim_ok run "${CROWDED[@]}" --locks 1 --replications 2 --format csv
    expect_column bottleneck insertion-locks
}

test_cases_that_each_keep_8_keep_8_together() {
    local burst=(--workload message-burst --rows 100 --message-bytes 4kB --fsync off --clients '8 * cpus'
        --search 'locks=8,32')
    shortened '--replications 2' recommend "${burst[@]}" --vary machine=2,4 --format csv
    expect_column locks 8 8
    shortened '--replications 2' recommend "${burst[@]}" --across machine=2,4 --format csv
    expect_column locks 8
}

test_cases_prints_each_loss() {
    local across=("${LARGE_RECORDS[@]}" --across 'wal_buffers=1MB,16MB' --search 'locks=1,8' "${QUICK[@]}")
    walsim_ok recommend "${across[@]}" --all --format csv
    local worst
    worst=$(cell worst_loss locks 8)
    walsim_ok recommend "${across[@]}" --cases --format csv
    expect_column wal_buffers 1MB 1MB 16MB 16MB
    expect_column locks 1 8 1 8
    expect_equal "$(cell loss locks 8 | sort -g | tail -n 1)" "$worst"
    expect_equal "$(cell loss wal_buffers 1MB | sort -g | head -n 1)" 0
    walsim_ok recommend "${across[@]}" --cases
    expect_output 'loss with this many locks' wal_buffers=1MB
    walsim recommend --cases
    expect_refusal --across
}

test_servers_that_keep_up_gain_latency_and_no_throughput() {
    walsim_ok compare --machine 4 --rate 100 --patch locks=64 --replications 2 --format csv
    expect_equal "$(column gain) $(column gain_low) $(column gain_high)" '0 0 0'
    expect_near "$(column latency_gain)" 0 0.2
    walsim_ok compare --machine 4 --rate 100 --flush-time 5ms --patch flush_time=50us --replications 2 \
        --format csv
    expect_true "$(column gain) == 0 && $(column latency_gain) > 0.5"
}

test_a_chance_does_not_depend_on_what_else_is_searched() {
    shortened "${QUICK[*]}" recommend "${LARGE_RECORDS[@]}" --wal-buffers 2MB --all --format csv
    local chance
    chance=$(cell chance locks 2)
    expect_true "$(cell gain_expected recommended true) >= $(column gain_expected | sort -g | tail -n 1) - 0.03"
    shortened "${QUICK[*]}" recommend "${LARGE_RECORDS[@]}" --wal-buffers 2MB --search locks=2,8 --all \
        --format csv
    expect_equal "$(cell chance locks 2)" "$chance"
}

test_a_range_is_a_setting_that_is_not_known() {
    local ends
    walsim_ok sweep "${LARGE_RECORDS[@]}" --vary wal_buffers=1MB,32MB --format csv
    mapfile -t ends < <(column tps)
    walsim_ok run "${LARGE_RECORDS[@]}" --wal-buffers 512kB..64MB --format csv
    expect_column wal_buffers 512kB..64MB
    expect_true "$(column tps_low) < ${ends[0]} && $(column tps_high) > 0.97 * ${ends[1]}"
    mv out runs.csv
    walsim_ok predict runs.csv --format csv
    expect_equal "$(column tps_low)" "$(column tps_low runs.csv)"
    walsim_ok calibrate runs.csv "${QUICK[@]}" --output a.fit
    expect_in a.fit 'wal_buffers = 512kB..64MB'
    printf '%s\n' 'wal_buffers (MB);clients' '1..64;2..8' >runs.csv
    walsim_ok predict runs.csv --machine 2 "${QUICK[@]}" --format csv
    expect_equal "$(column wal_buffers) $(column clients)" '1MB..64MB 2..8'
}

test_a_range_that_decides_the_answer_is_named() {
    long_form_only
    walsim_ok recommend "${CROWDED[@]}" --wal-buffers 4MB..1GB --search locks=8,32 --format csv
    expect_column decided_by wal_buffers
    expect_output 'The value of wal_buffers decides the answer'
    walsim_ok recommend "${LARGE_RECORDS[@]}" --wal-buffers 2MB --commit-siblings 1..10 \
        --search locks=2,8 --format csv
    expect_column decided_by ''
}

test_a_bad_range_is_refused() {
    walsim run --wal-buffers 1GB..16MB
    expect_refusal --wal-buffers backwards
    walsim run --commit-delay 0ms..1ms
    expect_refusal 'above 0'
    walsim run --wal-buffers 16..64MB
    expect_refusal 'only one end'
    walsim run --wal-buffers 16MB..
    expect_refusal 'two values'
    walsim run --clients 1..2..3
    expect_refusal 'two dots'
    walsim run --wal-buffers 16MB-1GB
    expect_refusal 'two dots'
    walsim run --wal-buffers '16MB to 1GB'
    expect_refusal 'two dots'
    walsim run --clients 10..200 --max-connections 100
    expect_refusal max_connections
    walsim memory --clients 10..200
    expect_refusal 'one value of clients'
    walsim run --cores-per-socket 2..16 --clients '2 * cpus'
    expect_refusal 'clients follows from cores_per_socket'
    walsim run --shared-buffers 128MB..8GB --wal-buffers -1
    expect_refusal 'wal_buffers follows from shared_buffers'
}

test_sensitivity_names_a_setting_and_how_to_measure_it() {
    local standby=(--machine 2 --workload message --clients 2 --synchronous-standbys 1
        --flush-time 20us --duration 20ms)
    walsim_ok explain "${standby[@]}" --sensitivity --format csv
    expect_equal "$(head -n 1 out)" setting,value,low,high,effect,source,to_measure,what_if,description
    expect_equal "$(cell value setting standby_round_trip_time)" 200us
    expect_equal "$(cell to_measure setting standby_round_trip_time)" 'ping the standby from the server'
    expect_true "$(cell effect setting standby_round_trip_time) > 0.5"
    walsim_ok explain "${standby[@]}" --sensitivity --standby-round-trip-time 200us --rows 1..9 --format csv
    expect_not_in out standby_round_trip_time,
    expect_equal "$(cell source setting rows)" 'given as a range'
}

test_the_effect_of_a_range_is_the_gain_at_its_ends() {
    local ring effect patch gains=()
    shortened '--duration 5ms' explain "${LARGE_RECORDS[@]}" --wal-buffers 1MB..8MB "${QUICK[@]}" \
        --sensitivity --format csv
    effect=$(cell effect setting wal_buffers) patch=$(cell what_if setting wal_buffers)
    for ring in 1MB 8MB; do
        shortened '--duration 5ms' compare "${LARGE_RECORDS[@]}" --wal-buffers $ring \
            --patch "$patch" "${QUICK[@]}" --format csv
        gains+=("$(column gain)")
    done
    expect_near "$effect" "(${gains[1]} - (${gains[0]}))" 0.001
}

test_the_ends_of_a_range_count_as_extrapolation() {
    local server=(--machine 2 --workload message --fsync off "${QUICK[@]}")
    printf '%s\n' tps 39000 >runs.csv
    walsim_ok calibrate runs.csv "${server[@]}" --output a.fit
    walsim_ok compare --patch locks=2 --scenario a.fit --wal-buffers 256kB..1GB "${QUICK[@]}" --format csv
    expect_column basis extrapolated
    expect_in err 'wal_buffers = 256kB..1GB is far outside'
    walsim_ok calibrate runs.csv "${server[@]}" --wal-buffers 256kB..1GB --output b.fit
    walsim_ok compare --patch locks=2 --scenario b.fit "${QUICK[@]}" --format csv
    expect_column basis fit
}

test_a_rate_near_capacity_leaves_room_for_a_gain() {
    walsim_ok compare "${LARGE_RECORDS[@]}" --wal-buffers 2MB --rate 9600 --patch locks=2 --format csv
    expect_true "$(column gain_low) > -0.03 && $(column gain_high) > 0.1"
}

test_a_cost_that_only_the_patch_has_is_named() {
    walsim_ok compare --machine 2 --clients 2 --fsync off --patch query_mode=simple --precision 1% \
        --core-speed 1 --statement-cycles 40000 --format csv
    expect_output plan_cycles
}

test_each_part_of_a_wide_table_names_its_rows() {
    walsim_ok recommend --vary machine=graviton4,epyc-7763 --vary workload=message-burst,insert-rows \
        --vary huge_pages=on,off --clients 2 --search locks=8,16 --duration 2ms --replications 2 --verbose
    expect_true "$(grep -c '^machine ' out) > 1"
    expect_equal "$(grep -c '^machine  *workload  *huge_pages' out)" "$(grep -c '^machine ' out)"
}

test_a_measured_gain_settles_the_question() {
    walsim_ok compare "${CROWDED[@]}" --patch locks=64 "${QUICK[@]}" --format csv
    local before
    before="$(column gain_high) - $(column gain_low)"
    printf '%s\n' locks,tps 8,{5000,5020,4980} 64,{6500,6520,6480} >runs.csv
    walsim_ok calibrate runs.csv "${CROWDED[@]}" "${QUICK[@]}" --output a.fit
    walsim_ok compare --scenario a.fit --patch locks=64 "${QUICK[@]}" --format csv
    expect_true "$(column gain_low) < 0.3 && $(column gain_high) > 0.3"
    expect_true "$(column gain_high) - $(column gain_low) < 0.6 * ($before)"
}

test_what_a_fitted_run_did_not_have_widens_the_interval() {
    printf '%s\n' tps 39000 39500 38500 >runs.csv
    walsim_ok calibrate runs.csv --machine 2 --workload message --fsync off "${QUICK[@]}" --output a.fit
    walsim_ok run --scenario a.fit --format csv
    expect_true "$(column tps_high) < 1.3 * $(column tps_low)"
    for change in --clients=1..4 --core-speed=0.2..3 --core-speed=3; do
        walsim_ok run --scenario a.fit "$change" --format csv
        expect_true "$(column tps_high) > 1.5 * $(column tps_low)"
    done
}

test_an_interval_that_is_wide_anyway_gets_few_replications() {
    local server=(--machine 2 --workload message --fsync off)
    printf '%s\n' tps 39000 39500 38500 >runs.csv
    walsim_ok calibrate runs.csv "${server[@]}" "${QUICK[@]}" --output a.fit
    walsim_ok run --scenario a.fit --precision 0.2% --format csv
    local near_the_runs
    near_the_runs=$(column replications)
    walsim_ok run --scenario a.fit --precision 0.2% --core-speed=0.2..3 --format csv
    expect_true "$(column replications) < $near_the_runs"
}

# Asked alone, the fitted run behind the interval has one noisy replication.
test_an_interval_stays_when_its_fitted_run_is_asked_too() {
    long_form_only
    printf '%s\n' tps 14600 14650 14700 >runs.csv
    walsim_ok calibrate runs.csv --machine 2 --workload insert-rows --synchronous-commit off \
        --wal-buffers 1MB --duration 10ms --replications 2 --output a.fit
    walsim_ok run --scenario a.fit --locks 16 --seed 1 --format csv
    local low high
    low=$(column tps_low) high=$(column tps_high)
    walsim_ok sweep --scenario a.fit --vary locks=16,8 --seed 1 --format csv
    expect_near "$(cell tps_low locks 16)" "$low" "0.02 * $low"
    expect_near "$(cell tps_high locks 16)" "$high" "0.02 * $high"
}

test_a_rate_near_capacity_keeps_the_doubt_about_that_capacity() {
    slow_case
    local low tps
    printf '%s\n' clients,tps 1,9000 2,13000 >runs.csv
    walsim_ok calibrate runs.csv "${LARGE_RECORDS[@]:0:6}" --fsync off --duration 20ms --output a.fit
    walsim_ok run --scenario a.fit --clients 16 --format csv
    low=$(column tps_low) tps=$(column tps)
    walsim_ok sweep --scenario a.fit --clients 16 --format csv \
        --vary rate="$(awk "BEGIN { print int($low / 2) \",\" int(0.9 * $tps) }")"
    expect_column bottleneck rate rate
    expect_true "$(column tps_low | head -n 1) > 0.45 * $low"
    expect_equal "$(column tps_low | tail -n 1)" "$low"
    walsim_ok run --scenario a.fit --clients 16 --rate 1000..4000 --format csv
    expect_equal "$(column tps_low) $(column tps_high)" '1000 4000'
    # The fitted server itself is in doubt too.
    shortened '--replications 2' run --scenario a.fit --clients 2 --format csv
    low=$(column tps_low)
    shortened '--replications 2' run --scenario a.fit --clients 2 \
        --rate "$(awk "BEGIN { print int($low) + 200 }")" --format csv
    expect_true "$(column tps_low) <= $low"
}

test_a_run_that_kept_up_does_not_measure_capacity() {
    slow_case
    printf '%s\n' machine,clients,rate,tps 4,16,5000,5010 >runs.csv
    walsim_ok calibrate runs.csv --output a.fit
    walsim_ok run --scenario a.fit --rate 0 --format csv
    expect_error 'every fitted run kept up'
    expect_true "$(column tps_low) >= 5000 && $(column tps_high) > 1.5 * 5000"
    walsim_ok compare --scenario a.fit --vary rate=5000,20000 --patch locks=16 --precision 5% --format csv
    expect_column basis fit extrapolated
    expect_equal "$(cell gain_high rate 5000)" 0
    walsim_ok run --scenario a.fit --rate 5000 --format csv
    expect_true "$(column tps_low) > 4800 && $(column tps_high) < 5200"
    # It says nothing of a server with a slower disk.
    walsim_ok run --scenario a.fit --rate 4500 --flush-time 1ms --format csv
    expect_true "$(column tps_low) < 4000"
}

test_a_run_that_fell_behind_its_rate_measures_capacity() {
    slow_case
    printf '%s\n' machine,clients,rate,tps 4,16,7500,6910 >runs.csv
    shortened '--replications 2' calibrate runs.csv --output a.fit
    walsim_ok run --scenario a.fit --rate 0 --format csv
    expect_not_in err 'kept up'
    expect_true "$(column tps_low) < 6700 && $(column tps_high) > 6910 && $(column tps_high) < 7800"
}

test_a_rate_leaves_no_gain_open_where_both_sides_keep_up() {
    walsim_ok compare --machine 4 --clients 16 --rate 3000 --patch locks=8 --precision 5% --format csv
    expect_equal "$(column gain) $(column gain_low) $(column gain_high)" '0 0 0'
    # Flat out, no transaction would end in this time.
    walsim_ok compare --machine 2 --clients 2000 --workload message --message-bytes 16MB --rate 5 \
        --duration 1s --replications 2 --patch locks=16 --format csv
    expect_equal "$(column gain) $(column gain_low) $(column gain_high)" '0 0 0'
}

test_a_warning_about_a_comparison_names_its_case() {
    walsim_ok compare --machine 2 --clients 8 --patch locks=64 --vary rate=100,90000 --duration 50ms \
        --replications 2 --format csv
    grep 'cannot keep up' err >warning
    expect_in warning '2 of 4 scenarios' rate=90000
    expect_not_in warning rate=100
}

test_a_rate_caps_what_a_change_can_gain() {
    long_form_only
    local server=(--machine 8 --workload bulk-rows --rows 100 --clients 32 --run-time 5s --fsync off
        --synchronous-commit off --wal-buffers 1GB --precision 5% --format csv)
    walsim_ok compare "${server[@]}" --patch locks=16
    local gain capacity
    gain=$(column gain)
    walsim_ok run "${server[@]}"
    capacity=$(printf %.0f "$(column tps)")
    walsim_ok compare "${server[@]}" --rate $((4 * capacity)) --patch locks=16
    expect_near "$(column gain)" "$gain" 0.0001
    # Over a range of rates, more locks gain at the top, and fewer gain nowhere.
    walsim_ok recommend "${server[@]}" --rate $((capacity / 3))..$((2 * capacity)) --all
    expect_true "$(cell gain_low locks 16) == 0 && $(cell gain_high locks 16) > $gain / 2"
    expect_true "$(cell gain_high locks 1) <= 0 && $(cell gain_high locks 4) <= 0"
    expect_true "$(cell tps_high locks 128) <= 2 * $capacity"
}

test_a_range_has_one_effect_in_every_command() {
    long_form_only
    local server=(--machine 8 --workload bulk-rows --rows 100 --clients 32 --run-time 5s --fsync off
        --synchronous-commit off --wal-buffers 16MB..1GB --precision 5%)
    walsim_ok explain "${server[@]}" --sensitivity --format csv
    local points
    points=$(awk "BEGIN { printf \"%.0f\", 100 * $(cell effect setting wal_buffers) }")
    walsim_ok recommend "${server[@]}"
    paste -sd " " out >joined
    expect_in joined " $points percentage points"
}

test_the_interval_of_a_change_is_no_narrower_than_that_of_its_base() {
    walsim_ok recommend --machine 8 --workload bulk-rows --rows 100 --clients 32 --run-time 5s --fsync off \
        --synchronous-commit off --wal-buffers 1GB --precision 5% --all --format csv
    expect_true "$(cell tps_high locks 32) / $(cell tps locks 32) >= $(cell tps_high locks 8) / $(cell tps locks 8)"
}

test_two_fits_do_not_vouch_for_what_lies_between_them() {
    local ring widths=()
    printf '%s\n' tps 5000 5020 4980 >runs.csv
    for ring in 1MB 64MB; do
        walsim_ok calibrate runs.csv "${LARGE_RECORDS[@]}" --wal-buffers $ring "${QUICK[@]}" --output $ring.fit
    done
    for ring in 64MB 4MB; do
        walsim_ok run --scenario 1MB.fit --scenario 64MB.fit --wal-buffers $ring --format csv
        widths+=("$(column tps_high) / $(column tps_low)")
    done
    expect_true "${widths[1]} > 1.05 * ${widths[0]}"
}

test_a_rate_that_may_be_too_high_leaves_room_for_a_gain() {
    walsim_ok compare --machine 4 --rate 10..4000 --flush-time 5ms --patch flush_time=100us \
        --duration 1s --replications 2 --format csv
    expect_true "$(column gain) == 0 && $(column gain_high) > 1"
}

test_the_limit_does_not_depend_on_what_is_searched() {
    slow_case
    local burst=(--machine 32 --workload message-burst --fsync off --huge-pages on --wal-buffers 64MB
        --duration 5ms --replications 2 --format csv) limit
    shortened '--duration 1ms' run "${burst[@]}" --locks 16
    limit=$(column bottleneck)
    shortened '--duration 1ms' recommend "${burst[@]}" --all --search locks=16
    expect_equal "$(cell bottleneck locks 16)" "$limit"
    shortened '--duration 1ms' explain "${burst[@]}" --locks 16 --wal-buffers 16MB
    expect_equal "$(cell bottleneck what_if wal_buffers=64MB)" "$limit"
}

test_a_count_that_would_crash_does_not_help() {
    walsim_ok compare "${CROWDED[@]}" --base locks=1 --patch locks=256 "${QUICK[@]}" --format csv
    expect_true "$(column gain) > 0.1"
    expect_column helps false
}

test_cases_that_measured_nothing_have_no_loss() {
    walsim_ok recommend --across machine=2,4 --duration 10us --replications 1 --format csv
    expect_equal "$(cell worst_loss locks 8)" ''
    expect_output 'too short'
}

test_the_next_run_is_of_a_count_that_may_pay() {
    printf '%s\n' tps 5000 >runs.csv
    shortened '--duration 5ms' calibrate runs.csv "${CROWDED[@]}" --wal-buffers 4MB..1GB "${QUICK[@]}" \
        --output a.fit --format csv
    expect_true "$(cell locks kind next-run) > 8 && $(cell narrowing kind next-run) > 0"
}

test_a_chart_has_a_cell_for_each_answer() {
    cp "$srcdir/data/workloads/message.workload" 'a<b.workload'
    walsim_ok recommend --vary machine=2,4 --vary 'workload=tpcb,a<b.workload' --search locks=8,16 \
        --duration 5ms --chart atlas.svg
    expect_equal "$(grep -c '<g><title>' atlas.svg)" 4
    expect_in atlas.svg '</svg>' 'a&#60;b' '4 threads, 1 socket' '% sure'
    walsim recommend --chart atlas.svg
    expect_refusal --vary
}

run_tests
