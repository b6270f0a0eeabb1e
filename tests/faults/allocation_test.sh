#!/bin/bash
# Whichever allocation fails, a command either gives its usual output, or says that memory ran out
# and exits with 1, leaving the earlier file whole.
#
# The short form tells allocations apart by their caller, and the long form by two callers.
# WALSIM_FAIL_DEPTH=8 tells still more paths apart, and takes minutes.
# shellcheck source=tests/faults/lib.sh
. "${srcdir:?}/tests/faults/lib.sh"

DEPTH=1
! is_long || DEPTH=2
DEPTH=${WALSIM_FAIL_DEPTH:-$DEPTH}
DRAWS=${WALSIM_FAIL_DRAWS:-3}

# Runs the call under the saboteur, whose plan is in the environment.
run_sabotaged() {
    write_earlier_file
    : >failed.count
    status=0
    FAIL_LOG=failed LD_PRELOAD=$saboteur "$WALSIM" "${call[@]}" >out 2>err || status=$?
}

keep_usual_output() {
    run_sabotaged
    expect_status 0
    allocations=$(<failed.count)
    usual_out=$(<out) usual_err=$(<err) usual_file=$(<"${file:-out}")
}

# What is wrong with the last call, if anything. The library that failed may have the last word.
find_fault() {
    local said
    said=$(<err)
    fault=
    if [[ $said == *Sanitizer* ]]; then
        fault="a sanitizer objects"
    elif ((status == 0)); then
        [[ $(<out) == "$usual_out" && $(<"${file:-out}") == "$usual_file" ]] ||
            fault="the result is another"
        [[ $said == "$usual_err" || $said == *'a warning was lost'* ]] ||
            fault="the warnings are others"
    else
        [[ ${said,,} == *'out of memory'* || $said == *'Cannot allocate memory'* ]] ||
            fault="the message is not about memory"
        ((status == 1)) || fault="the exit status is $status"
        [[ -z $file || $(<"$file") == earlier || $(<"$file") == "$usual_file" ]] ||
            fault="$file is damaged"
    fi
}

# Names the callers of the allocation that failed, as far as they are in the program.
show_callers() {
    tail -n 1 failed | grep -o '[< ]+[0-9a-f]*' | cut -d + -f 2 | addr2line -fpse "$WALSIM" || true
}

judge() {
    expect_no_temporary
    find_fault
    [[ -n $fault ]] || return 0
    faults=$((faults + 1))
    echo "$last_command: $fault: $(tail -n 3 err)"
    show_callers
}

# for_each_call FUNCTION: and reports all the faults, not only the first.
for_each_call() {
    local entry
    faults=0
    build_saboteur
    write_inputs
    # Each call is made hundreds of times, and a server whose clients are far away is quick to simulate.
    write_runs machine,workload,fsync,round_trip_time,clients,locks,tps 2,message,off,250us,2,8,7000.5 \
        2,message,off,250us,2,8,7200 2,message,off,250us,2,1,6800
    for entry in "${PRINTING_CALLS[@]}" "${WRITING_CALLS[@]}"; do
        take_call "$entry"
        keep_usual_output
        "$1"
    done
    echo "$(wc -l <failed) allocations failed"
    expect_equal "$faults faults" '0 faults'
}

fail_each_path() {
    while FAIL_DEPTH=$DEPTH run_sabotaged && [[ ! -s failed.count ]]; do
        judge
        ((faults < 50)) || fail "too many faults"
    done
}

fail_at_random() {
    local draw
    for ((draw = 0; draw < DRAWS; draw++)); do
        FAIL_AT=$(((RANDOM << 15 | RANDOM) % allocations + 1)) run_sabotaged
        judge
    done
}

test_the_first_allocation_on_each_path_may_fail() {
    for_each_call fail_each_path
    # Without link-time optimisation, nearly every allocation has the same few callers.
    if ((DEPTH == 1 && $(wc -l <failed) <= 100)); then
        mkdir deeper && cd deeper
        DEPTH=2 for_each_call fail_each_path
    fi
    expect_true "$(wc -l <failed) > 100"
}

test_an_allocation_drawn_at_random_may_fail() {
    RANDOM=${WALSIM_FAIL_SEED:-1}
    for_each_call fail_at_random
}

run_tests
