#!/bin/bash
# A full disk, a closed pipe and Ctrl-C, under every command that writes.
# shellcheck source=tests/faults/lib.sh
. "${srcdir:?}/tests/faults/lib.sh"

PROBE='a.machine probe --directory . --duration 1ms --output written/a.machine --force'
NATIVE='native --workload message --clients 1 --fsync off --duration 10ms --replications 1'

# expect_printing_fails DESCRIPTOR CAUSE
expect_printing_fails() {
    local entry
    write_inputs
    for entry in "${PRINTING_CALLS[@]}" --version --help "$NATIVE --log-size 16MB --precision 50%" \
        "validate runs.csv $BRIEF --errors-only" "calibrate runs.csv $BRIEF --output a.fit" \
        "trace $TINY --duration 50us --output -"; do
        take_call "$entry"
        status=0
        "$WALSIM" "${call[@]}" 1>&"$1" 2>err || status=$?
        expect_status 1
        expect_error 'cannot write' "$2"
    done
}

test_printing_to_a_full_disk_is_an_error() {
    [[ -w /dev/full ]] || skip "no /dev/full"
    exec 4>/dev/full
    expect_printing_fails 4 'No space left on device'
}

test_printing_to_a_closed_pipe_is_an_error() {
    mkfifo pipe
    # shellcheck disable=SC2094
    exec 3<>pipe 4>pipe 3<&-
    expect_printing_fails 4 'Broken pipe'
}

# A limit on the size of files stands for the disk. It does not hold for a pipe.
run_without_room() {
    status=0
    (ulimit -f 0 && exec "$WALSIM" "${call[@]}") 2>&1 | cat >err
    status=${PIPESTATUS[0]}
}

test_a_full_disk_leaves_the_earlier_file() {
    local entry
    write_inputs
    for entry in "${WRITING_CALLS[@]}" "$PROBE"; do
        take_call "$entry"
        write_earlier_file
        run_without_room
        expect_status 1
        expect_error 'File too large'
        expect_earlier_file
    done
}

test_a_full_disk_leaves_the_rows_of_a_resumed_sweep() {
    take_call "sweep $TINY $BRIEF --resume rows.csv --vary locks=1,2"
    walsim_ok "${call[@]}"
    cp rows.csv whole.csv
    sed -i '$d' rows.csv
    run_without_room
    expect_status 1
    expect_error 'File too large'
    expect_same_files rows.csv <(sed '$d' whole.csv)
    walsim_ok "${call[@]}"
    expect_same_files rows.csv whole.csv
}

test_ctrl_c_at_the_last_moment_leaves_the_earlier_file() {
    local entry
    build_saboteur
    write_inputs
    for entry in "${WRITING_CALLS[@]}" "$PROBE"; do
        take_call "$entry"
        write_earlier_file
        # In the background, so that this shell does not take the signal for its own.
        env --default-signal=INT INTERRUPT=1 LD_PRELOAD="$saboteur" "$WALSIM" "${call[@]}" >out 2>err &
        status=0
        wait $! || status=$?
        expect_status 130
        expect_error 'walsim: interrupted'
        expect_earlier_file
    done
}

run_tests
