#!/bin/bash
# Each of the auditor's checks must fail when what it guards is broken. A test breaks one file of
# the model, and links it ahead of the library, where it takes the place of the sound one.
# shellcheck source=tests/protocol/lib.sh
. "${srcdir:?}/tests/protocol/lib.sh"

audit_objects=("$PWD"/tests/protocol/{audit,auditor,audit_locks,audit_wal,random_scenario}.o)
main_object=$PWD/cli/main.o

# expect_caught CHECK FILE OLD NEW
expect_caught() {
    mutate "${@:2}"
    silence_assertions
    compile -w mutant.c "${audit_objects[@]}" "${libraries[@]}" -o audit
    # The auditor stops at its first finding, and a fault can break several promises.
    for seed in 1 2 3 4 5 6 7 8; do
        ! ${EMULATOR:-} ./audit "$seed" >out 2>err || fail "no check noticed"
        ! grep -qF "check $1 failed" out || return 0
    done
    expect_output "check $1 failed"
}

test_exclusive_lock_ignores_sharers() {
    expect_caught one-holder lock/lwlock.c '? LW_HOLDERS : LW_VAL_EXCLUSIVE' \
        '? LW_VAL_EXCLUSIVE : LW_VAL_EXCLUSIVE'
}

test_spinlock_is_taken_without_a_second_test() {
    expect_caught one-holder lock/spinlock.c '&lock->held, 1) != 0);' '&lock->held, 1) > 1);'
}

test_wait_list_bit_is_ignored() {
    expect_caught one-holder lock/wait_list.c 'LW_FLAG_LOCKED) & LW_FLAG_LOCKED' \
        'LW_FLAG_LOCKED) & 0'
}

test_reservations_leave_a_gap() {
    expect_caught reservation wal/reserve.c '&xlog->current_position);' \
        '&xlog->current_position) + 8;'
}

test_reservations_overlap() {
    expect_caught reservation wal/reserve.c '&xlog->current_position);' \
        '&xlog->current_position) - 8;'
}

test_link_names_the_wrong_record() {
    expect_caught prev-link wal/prev_link.c 'make_link(end, end - start)' 'make_link(end, 8)'
}

test_next_link_advertises_the_page_it_reaches_for() {
    expect_caught copied-first wal/ring.c 'advertise(proc, copied_up_to)' 'advertise(proc, lsn)'
}

test_holder_of_all_locks_keeps_scanners_waiting() {
    expect_caught progress wal/all_locks.c 'if (i < last)' 'if (false)'
}

test_copy_runs_over_a_page_header() {
    expect_caught reservation wal/insert.c 'start; at < end; at = page_body(page_end(at))' \
        'start; at < end; at = page_end(at)'
}

test_scan_misses_a_lock() {
    expect_caught copied-first wal/insertion_locks.c 'i < proc->config->insertion_locks;' \
        'i < proc->config->insertion_locks - 1;'
}

test_scan_forgets_what_was_advertised() {
    expect_caught copied-first wal/insertion_locks.c '? seen : finished;' '? finished : finished;'
}

test_full_ring_is_written_without_a_scan() {
    expect_caught copied-first wal/ring.c 'wait_xlog_insertions_to_finish(proc, victim);' ''
}

test_scan_takes_a_held_lock_for_free() {
    expect_caught copied-first lock/lwlock.c '&lock->state) & LW_VAL_EXCLUSIVE) != 0' \
        '&lock->state) & LW_VAL_SHARED) != 0'
}

test_writer_starts_from_a_stale_position() {
    expect_caught write-order wal/write.c 'xlog_publish_results(proc);' ''
}

test_inserter_zeroes_an_unwritten_slot() {
    expect_caught slot-reuse wal/ring.c 'proc->write_result >= victim;' \
        'proc->write_result + 8 * 100 >= victim;'
}

test_wal_writer_zeroes_one_slot_too_many() {
    expect_caught slot-reuse wal/ring.c 'next_victim(proc) <= proc->write_result)' \
        'next_victim(proc) <= proc->write_result + WAL_PAGE_SIZE)'
}

test_inserter_takes_any_page_for_its_own() {
    expect_caught slot-reuse wal/ring.c 'entry) != page_end(lsn)' 'entry) == 0'
}

test_follower_trusts_the_flush_it_slept_through() {
    expect_caught durable-commit wal/flush.c 'write_lock))
            continue;' 'write_lock))
            break;'
}

test_commit_writes_without_flushing() {
    expect_caught durable-commit wal/flush.c '.write = safe, .flush = safe' '.write = safe'
}

test_waiter_sleeps_without_trying_again() {
    expect_caught wake-up lock/lwlock.c 'wait_mode);
    if (lwlock_conditional_acquire(proc, lock, mode))' 'wait_mode);
    if (false)'
}

test_woken_waiter_leaves_releases_off() {
    expect_caught wake-up lock/lwlock.c 'LW_FLAG_RELEASE_OK);
        slept = true;' '0);
        slept = true;'
}

test_inserter_waits_without_advertising() {
    expect_caught progress wal/insertion_locks.c \
        'lwlock_update_var(proc, &held->lock, &held->inserting_at, lsn);' ''
}

test_group_leader_wakes_nobody() {
    expect_caught progress xact/group_update.c 'if (member != proc->shared)' 'if (false)'
}

test_row_deadlock_goes_unnoticed() {
    expect_caught progress xact/lock_table.c 'return holder == self;' 'return false;'
}

# expect_assertion TEXT: every command that simulates ends with that failure, and with no result.
expect_assertion() {
    local call words
    compile -w mutant.c "$main_object" "${libraries[@]}" -o faulty
    read -ra emulator <<<"${EMULATOR:-}"
    for call in run explain 'trace --output trace.json'; do
        read -ra words <<<"$call"
        WALSIM_DATA=$srcdir/data capture "${emulator[@]}" ./faulty "${words[@]}" --machine 2 \
            --workload message
        expect_status 1
        expect_error 'assertion failed at' 'ms of simulated time, in process ' '(backend)' "$1"
        [[ ! -s out && ! -e trace.json ]] || fail "$call gave a result"
    done
}

test_assertion_stops_the_release_of_a_lock_that_is_not_held() {
    mutate xact/transaction.c 'lwlock_acquire(proc, &xact->xid_gen.lock, LW_EXCLUSIVE);' ''
    expect_assertion ': lwlock_held_by_me(proc, lock, mode)'
    expect_error 'model/lock/lwlock.c:'
}

test_assertion_stops_an_event_in_the_past() {
    mutate wal/insert.c 'proc->config->costs.insert' '-1e9'
    expect_assertion ': time >= engine->now'
}

run_tests
