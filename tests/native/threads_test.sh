#!/bin/bash
# The model on real threads: it has no data race, and the checks that say so can fail.
# shellcheck source=tests/protocol/lib.sh
. "${srcdir:?}/tests/protocol/lib.sh"

build=$PWD
driver_objects=("$build"/tests/native/stress.o "$build"/tests/protocol/random_scenario.o)
# The native machine is in no library, so its objects are not libtool's.
machine_objects=()
for object in "$build"/sim/native/*.o; do
    [[ -e ${object%.o}.lo ]] || machine_objects+=("$object")
done
export TSAN_OPTIONS=halt_on_error=1

# Some kernels lay out memory in a way that it refuses.
require_thread_sanitizer() {
    [[ $TEST_CFLAGS != *-fsanitize=*address* ]] ||
        skip "ThreadSanitizer cannot be mixed with AddressSanitizer"
    echo 'int main(void) { return 0; }' >empty.c
    { compile -fsanitize=thread empty.c "${libraries[@]}" -o empty && ./empty; } 2>/dev/null ||
        skip "ThreadSanitizer cannot run here"
}

# Builds the model and the native machine.
compile_with_thread_sanitizer() {
    local source
    mkdir objects
    while read -r source; do
        compile -O1 -fsanitize=thread -c "$srcdir/$source" -o "objects/${source//\//-}.o"
    done < <(cd "$srcdir" && find model sim/native -name '*.c' ! -name launch.c ! -name series.c)
}

link_with_thread_sanitizer() {
    compile -fsanitize=thread objects/*.o "${driver_objects[@]}" "${libraries[@]}" -o stress
}

test_thread_sanitizer_finds_no_race_but_a_planted_one() {
    slow_case
    require_thread_sanitizer
    compile_with_thread_sanitizer
    link_with_thread_sanitizer
    ./stress >out 2>err || fail "the sound model failed"
    expect_not_in err ThreadSanitizer

    # A store to a field of ProcArrayLock's, under XidGenLock.
    mutate xact/transaction.c 'xact->xid_gen.lock, LW_EXCLUSIVE);
    machine_write(proc->task, &xact->next_xid);' 'xact->xid_gen.lock, LW_EXCLUSIVE);
    machine_write(proc->task, &xact->completions);'
    compile -O1 -fsanitize=thread -c mutant.c -o objects/model-xact-transaction.c.o
    link_with_thread_sanitizer
    ! ./stress >out 2>err || fail "the race went unnoticed"
    expect_error 'ThreadSanitizer: data race'
}

# expect_damage TEXT FILE OLD NEW
expect_damage() {
    mutate "${@:2}"
    silence_assertions
    compile -w mutant.c "${driver_objects[@]}" "${machine_objects[@]}" "${libraries[@]}" -o stress
    ! ${EMULATOR:-} ./stress >out 2>err || fail "the log passed its check"
    expect_output 'the log is damaged at' "$1"
}

test_log_check_finds_a_wrong_link() {
    expect_damage 'not linked' wal/insert.c 'size, position_to_lsn(previous)' 'size, start'
}

test_log_check_finds_a_slot_reused_too_early() {
    expect_damage '' wal/ring.c 'entry) != page_end(lsn)' 'entry) == 0'
}

test_a_false_assertion_ends_the_run() {
    mutate lock/spinlock.c 'held.value) != 0' 'held.value) == 0'
    compile -w mutant.c "${driver_objects[@]}" "${machine_objects[@]}" "${libraries[@]}" -o stress
    ! ${EMULATOR:-} ./stress >out 2>err || fail "the run went on"
    expect_output 'assertion failed at' 'in process ' 'held.value) == 0'
}

TIMES_REAL_WORK=yes run_tests
