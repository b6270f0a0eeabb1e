#!/bin/bash
# What every shipped lesson claims is what the model shows.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

list_names() {
    walsim_ok lesson --format csv
    mapfile -t names < <(column name)
    expect_true "${#names[@]} >= 8"
}

# expect_firm_claims SEED: each holds wherever in its interval a run's TPS lies. So does one choice.
expect_firm_claims() {
    local name
    list_names
    walsim_ok lesson "${names[@]}" --format csv --seed "$1"
    paste <(column lesson) <(column kind) <(column holds) <(column holds_firmly) <(column line) \
        <(column objection) >rows
    if grep -E $'\t(claim|answer|goal|solution)\tfalse|\ttrue\tfalse' rows; then
        exit 1
    fi
    [[ ! -s err ]] || fail "a lesson warns"
    expect_not_in out '(no figure)'
    for name in "${names[@]}"; do
        expect_equal "$name: $(grep -c "^$name"$'\tchoice\ttrue' rows) right" "$name: 1 right"
        expect_in rows "$name"$'\tclaim\ttrue' "$name"$'\tanswer\ttrue' "$name"$'\tsolution\ttrue'
    done
    expect_equal "$(column check | grep -c '^$')" 0
}

test_every_claim_and_answer_holds_on_several_seeds() {
    long_form_only
    local seed
    for seed in 1 2 3; do
        expect_firm_claims "$seed"
        awk '$2 == "choice" { place[$1]++; if ($3 == "true") print $1, place[$1] }' rows >"right.$seed"
        expect_same_files right.1 "right.$seed"
    done
    # No place among the choices is right more often than in four lessons.
    expect_true "$(cut -d ' ' -f 2 right.1 | sort | uniq -c | awk '{ print $1 }' | sort -n | tail -n 1) <= 4"
}

test_every_lesson_can_be_shown() {
    list_names
    walsim_ok lesson "${names[@]}" --duration 1ms --replications 1
    expect_equal "$(grep -c '^Predict: ' out)" "${#names[@]}"
    expect_not_in out '{'
    expect_not_in err 'no backend came to'
    walsim_ok lesson "${names[@]}" --duration 1ms --replications 1 --format csv
    expect_in out holds_firmly
}

run_tests
