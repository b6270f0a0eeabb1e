/*
 * The checkpointer, as far as the insertion locks see it: it begins checkpoints, and switches
 * segments for archive_timeout. A simulation starts at a random point of each interval.
 *
 * Left out: writing the dirty buffers, and the time that this takes.
 */
#include "model/wal/xlog.h"

enum {
    CHECKPOINT_RECORD_SIZE = 114
};

/* GetLastImportantRecPtr */
static void visit_each_lock(proc_t *proc)
{
    for (int i = 0; i < proc->config->insertion_locks; i++) {
        lwlock_t *lock = &proc->xlog->insertion_locks[i].lock;
        lwlock_acquire(proc, lock, LW_EXCLUSIVE);
        lwlock_release(proc, lock, LW_EXCLUSIVE);
    }
}

/* CreateCheckPoint. From version 17 the redo point is a record, inserted in a second hold. */
static void create_checkpoint(proc_t *proc)
{
    visit_each_lock(proc);
    insertion_locks_acquire_all(proc);
    if (proc->config->version >= 17) {
        insertion_locks_release_all(proc);
        insertion_locks_acquire_all(proc);
        xlog_insert_header_only(proc, RECORD_HEADER_SIZE);
    }
    machine_write(proc->task, &proc->xlog->redo);
    insertion_locks_release_all(proc);
    xlog_flush(proc, xlog_insert(proc, CHECKPOINT_RECORD_SIZE));
}

/* XLogCheckpointNeeded and RequestCheckpoint. */
void checkpoint_if_needed(proc_t *proc)
{
    xlog_ctl_t *xlog = proc->xlog;

    if (!proc->config->checkpoints || proc->write_result < xlog->next_checkpoint)
        return;
    xlog->next_checkpoint = proc->write_result + proc->config->checkpoint_distance;
    latch_set(proc, &xlog->checkpointer_latch);
}

static picos_t first_time(proc_t *proc, picos_t interval)
{
    const double phase = machine_random(proc->task, STREAM_WORK);
    return interval > 0 ? (picos_t)(phase * (double)interval) : INT64_MAX;
}

/* CheckpointerMain */
void checkpointer_main(void *argument)
{
    proc_t *proc = argument;
    const server_config_t *config = proc->config;
    latch_t *latch = &proc->xlog->checkpointer_latch;
    picos_t next_checkpoint =
        first_time(proc, config->checkpoints ? config->checkpoint_timeout : 0);
    picos_t next_switch = first_time(proc, config->archive_timeout);

    machine_activity(proc->task, ACTIVITY_ALL_LOCKS);
    for (;;) {
        const picos_t now = machine_now(proc->task);
        const bool requested = machine_load(proc->task, &latch->is_set) != 0;

        if (now >= next_switch && next_switch <= next_checkpoint) {
            xlog_switch(proc);
            next_switch = machine_now(proc->task) + config->archive_timeout;
        } else if (now >= next_checkpoint || requested) {
            latch_reset(proc, latch);
            create_checkpoint(proc);
            next_checkpoint = machine_now(proc->task) + config->checkpoint_timeout;
        } else {
            latch_wait(proc, latch,
                       (next_switch < next_checkpoint ? next_switch : next_checkpoint) - now);
        }
    }
}
