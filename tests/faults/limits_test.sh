#!/bin/bash
# The limits of docs/programs.md: walsim works at them, and refuses to go beyond.
# shellcheck source=tests/faults/lib.sh
. "${srcdir:?}/tests/faults/lib.sh"

INSTANT=(--duration 100us --replications 1 --threads 1 --format csv)

test_the_largest_machine_takes_the_most_clients() {
    walsim_ok run --machine 16x128x2 --clients 16384 "${INSTANT[@]}"
    expect_column clients 16384
    walsim run --machine 4097
    expect_refusal '1 to 4096 hardware threads'
    walsim run --sockets 2 --cores-per-socket 4096
    expect_refusal 'the most is 4096'
    walsim run --clients 16385
    expect_refusal 'from 1 to 16384'
}

test_a_runs_file_has_at_most_a_million_rows() {
    seq 0 1000001 | sed 1s/0/tps/ >runs.csv
    walsim predict runs.csv
    expect_refusal 'runs.csv:1000002: a runs file has at most 1000000 rows'
}

test_a_fit_has_at_most_ten_thousand_points() {
    seq 0 10001 | sed '1s/0/attempts,clients,tps/; 2,$s/.*/0,&,1000/' >runs.csv
    walsim calibrate runs.csv --workload message --output a.fit
    expect_refusal 'runs.csv:10002: more than 10000 rows have different settings'
}

test_a_scenario_in_which_nothing_finishes_ends_with_a_message() {
    local command
    printf '%s\n' round-trip 'repeat 1e9' 'compute 1e14' end >endless.workload
    for command in run recommend explain; do
        walsim "$command" --machine 1 --workload endless.workload --threads 1
        expect_refusal 'no transaction got any further'
    done
}

# Under UBSan, this finds a cost that overflows the clock.
test_every_setting_can_be_at_its_least_and_its_greatest() {
    local name value tried=0
    walsim_ok list settings --format csv
    while read -r name value; do
        walsim run --machine 2 --clients 2 --duration 2ms --replications 1 --threads 1 \
            --format csv "--$name=$value"
        if ((status == 0)); then
            [[ $(<out) != *nan* && $(<out) != *,inf* ]] || fail "a result is no number"
            tried=$((tried + 1))
        else
            expect_refusal 'walsim: '
        fi
    done < <(paste <(column name) <(column min) <(column max) |
        awk -F '\t' '$2 != "" { print $1, $2; print $1, $3 }')
    expect_true "$tried > 100"
}

run_tests
