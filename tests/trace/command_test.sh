#!/bin/bash
# shellcheck source=tests/cli/lib.sh
. "${srcdir:?}/tests/cli/lib.sh"

GROUP_COMMIT=(--machine 4 --clients 4 --flush-time 5ms)

test_the_timeline_shows_group_commit() {
    walsim_ok trace "${GROUP_COMMIT[@]}"
    grep -Eq '^backend [0-3] .*ffffffff' out || fail "nobody flushes"
    grep -Eq '^backend [0-3] .*WWWWWWWW' out || fail "nobody waits for the flush"
    grep -Eq '^WALWrite .*!!!!!!!!' out || fail "the lock is not held by a sleeper"
    expect_output 'f flushing' '20ms|'
    expect_equal "$(awk 'length > 76' out)" ''
}

test_the_timeline_can_be_shaped() {
    walsim_ok trace "${GROUP_COMMIT[@]}" --duration 1500us --width 100 --show-backends 1 \
        --show-locks 2
    expect_output '(3 more backends)' '(6 more insertion locks)' '1.5ms|'
    expect_equal "$(awk '/^backend/ { print length }' out)" 100
}

test_the_file_follows_from_the_seed() {
    walsim_ok trace "${GROUP_COMMIT[@]}" --output trace.json
    expect_in trace.json '"traceEvents"' 'IO:WalSync' '"ph":"s"'
    walsim_ok trace "${GROUP_COMMIT[@]}" --output -
    expect_same_files trace.json out
    walsim_ok trace "${GROUP_COMMIT[@]}" --output - --seed 99
    ! cmp -s trace.json out || fail "the seed changes nothing"
}

test_surprises_are_warned_of() {
    walsim_ok trace "${GROUP_COMMIT[@]}" --duration 10s --events 1000 --huge-pages on --trigger fault
    expect_error 'the trace was full' 'no backend came to that'
}

test_the_help_lists_every_trigger() {
    walsim trace --trigger nothing
    local words word
    words=$(tr '\n' ' ' <err | grep -oE '\b[a-z-]+-(wait|cpu)\b')
    walsim_ok trace --help
    for word in work insert zero scan write spin fault flush idle $words; do
        grep -qw -- "$word" out || fail "the help lacks $word"
    done
    expect_true "$(wc -w <<<"$words") == 8"
}

test_bad_calls_are_refused() {
    walsim trace --duration 0ms
    expect_refusal --duration
    walsim trace --trigger flsh
    expect_refusal flush
    walsim trace --output missing/trace.json
    expect_refusal missing/trace.json
}

test_a_server_that_is_mostly_idle_is_shown_at_work() {
    walsim_ok trace --machine 2 --clients 4 --round-trip-time 2s --workload message
    expect_not_in out ' 0 transactions'
    expect_output 'ended'
}

run_tests
