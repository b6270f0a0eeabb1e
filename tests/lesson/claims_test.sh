#!/bin/bash
# What every shipped lesson claims is what the model shows.
# shellcheck source=tests/cli/lib.sh
. "$srcdir/tests/cli/lib.sh"

list_names() {
    walsim_ok lesson --format csv
    mapfile -t names < <(column name)
    expect_true "${#names[@]} >= 8"
}

test_every_claim_and_answer_holds() {
    slow_case
    local name
    list_names
    walsim_ok lesson "${names[@]}" --format csv
    paste <(column lesson) <(column kind) <(column holds) <(column line) <(column objection) >rows
    if grep -E $'\t(claim|answer|goal|solution)\tfalse' rows; then
        exit 1
    fi
    [[ ! -s err ]] || fail "a lesson warns"
    expect_not_in out '(no figure)'
    for name in "${names[@]}"; do
        expect_equal "$name: $(grep -c "^$name"$'\tchoice\ttrue' rows) right" "$name: 1 right"
        expect_in rows "$name"$'\tclaim\ttrue' "$name"$'\tanswer\ttrue' "$name"$'\tsolution\ttrue'
    done
    # No place among the choices is right more often than in four lessons.
    expect_true "$(awk '$2 == "choice" { place[$1]++; if ($3 == "true") print place[$1] }' rows |
        sort | uniq -c | awk '{ print $1 }' | sort -n | tail -n 1) <= 4"
}

test_every_lesson_can_be_shown() {
    list_names
    walsim_ok lesson "${names[@]}" --duration 1ms --replications 1
    expect_equal "$(grep -c '^Predict: ' out)" "${#names[@]}"
    expect_not_in out '{'
    expect_not_in err 'no backend came to'
}

run_tests
