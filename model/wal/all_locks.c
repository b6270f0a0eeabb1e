/*
 * Some operations, such as fixing a checkpoint's redo point or switching segments, need the insert
 * position to stand still. They take all the insertion locks, which stops every insertion. The
 * stall begins with the first lock, and lasts while the others are acquired one by one. So it grows
 * with their number, and a single holder without a CPU prolongs it for everyone.
 */
#include "model/wal/xlog.h"

/* WALInsertLockAcquireExclusive */
void insertion_locks_acquire_all(proc_t *proc)
{
    const int last = proc->config->insertion_locks - 1;

    proc->stalling_since = machine_now(proc->task);
    for (int i = 0; i <= last; i++) {
        proc->held_insertion_lock = &proc->xlog->insertion_locks[i];
        lwlock_acquire(proc, &proc->held_insertion_lock->lock, LW_EXCLUSIVE);
        /*
         * Let WaitXLogInsertionsToFinish skip all but the last lock, which shows the real progress.
         */
        if (i < last)
            insertion_lock_advertise(proc, UINT64_MAX);
    }
}

/*
 * WALInsertLockRelease, for all the locks. LWLockRelease searches its array of held locks from the
 * newest, and closes the gap. So releasing them oldest first takes quadratic time.
 */
void insertion_locks_release_all(proc_t *proc)
{
    const int locks = proc->config->insertion_locks;
    const bool forward = proc->config->release_order == RELEASE_FORWARD;

    for (int held = locks; held > 0; held--) {
        insertion_lock_t *lock = &proc->xlog->insertion_locks[forward ? locks - held : held - 1];
        machine_compute(proc->task, proc->config->costs.held_lock * (forward ? 2 * held - 1 : 1));
        lock->record_start = 0;
        lwlock_release_clear_var(proc, &lock->lock, &lock->inserting_at);
    }
    proc->counters.stalls++;
    proc->counters.stall_time += machine_now(proc->task) - proc->stalling_since;
}

/*
 * RequestXLogSwitch and ReserveXLogSwitch. A record that takes the rest of its segment, and the
 * next one too if its header does not fit.
 */
void xlog_switch(proc_t *proc)
{
    lsn_t end = 0;

    insertion_locks_acquire_all(proc);
    const uint64_t used =
        machine_load(proc->task, &proc->xlog->current_position) % USABLE_IN_SEGMENT;
    if (used > 0) {
        const uint64_t left = USABLE_IN_SEGMENT - used;
        end = xlog_insert_header_only(proc,
                                      left >= RECORD_HEADER_SIZE ? left : left + USABLE_IN_SEGMENT);
    }
    insertion_locks_release_all(proc);
    xlog_flush(proc, end);
}
