/*
 * The WAL writer writes what nobody is waiting for: asynchronous commits and completed pages. After
 * each write it zeroes the slots that have come free, so that inserters need not.
 *
 * Where every commit flushes for itself, it mostly finds nothing to do, and then zeroes nothing.
 */
#include "model/replication/replication.h"
#include "model/wal/xlog.h"

enum {
    ROUNDS_UNTIL_HIBERNATION = 50,
    HIBERNATION_FACTOR = 25,
};

/* Whole pages if there are any; otherwise up to the last asynchronous commit. */
static write_request_t find_work(proc_t *proc)
{
    xlog_ctl_t *xlog = proc->xlog;

    spinlock_acquire(proc, &xlog->info_lck);
    machine_read(proc->task, &xlog->write_request);
    machine_read(proc->task, &xlog->flush_request);
    write_request_t request = {.write = page_start(xlog->write_request), .flexible = true};
    xlog_release_info_and_refresh(proc);

    if (request.write <= proc->flush_result) {
        spinlock_acquire(proc, &xlog->info_lck);
        machine_read(proc->task, &xlog->async_commit);
        request = (write_request_t){.write = xlog->async_commit};
        spinlock_release(proc, &xlog->info_lck);
    }
    return request;
}

/* XLogBackgroundFlush. Returns whether there was anything to do. */
static bool background_flush(proc_t *proc, picos_t *next_flush)
{
    const server_config_t *config = proc->config;
    write_request_t request = find_work(proc);
    if (request.write <= proc->flush_result)
        return false;

    const picos_t now = machine_now(proc->task);
    if (now >= *next_flush ||
        page_of(request.write) >= page_of(proc->flush_result) + config->wal_writer_flush_pages) {
        request.flush = request.write;
        *next_flush = now + config->wal_writer_delay;
    }

    wait_xlog_insertions_to_finish(proc, request.write);
    lwlock_acquire(proc, &proc->xlog->write.lock, LW_EXCLUSIVE);
    xlog_refresh(proc);
    if (request.write > proc->write_result || request.flush > proc->flush_result)
        xlog_write(proc, request);
    lwlock_release(proc, &proc->xlog->write.lock, LW_EXCLUSIVE);

    wal_senders_wake(proc);
    xlog_initialize_written_slots(proc);
    return true;
}

/* SetWalWriterSleeping */
static void announce_hibernation(proc_t *proc, bool hibernating)
{
    spinlock_acquire(proc, &proc->xlog->info_lck);
    machine_write(proc->task, &proc->xlog->wal_writer_sleeping);
    proc->xlog->wal_writer_sleeping = hibernating;
    spinlock_release(proc, &proc->xlog->info_lck);
}

/* WalWriterMain */
void wal_writer_main(void *argument)
{
    proc_t *proc = argument;
    latch_t *latch = &proc->xlog->wal_writer_latch;
    const picos_t delay = proc->config->wal_writer_delay;
    int rounds_left = ROUNDS_UNTIL_HIBERNATION;
    bool announced = false;
    picos_t next_flush = 0;

    /* The run begins somewhere in the middle of a sleep. */
    machine_activity(proc->task, ACTIVITY_WRITE);
    latch_wait(proc, latch, (picos_t)((double)delay * machine_random(proc->task, STREAM_WORK)));

    for (;;) {
        if (announced != (rounds_left <= 1)) {
            announced = !announced;
            announce_hibernation(proc, announced);
        }
        latch_reset(proc, latch);
        if (background_flush(proc, &next_flush))
            rounds_left = ROUNDS_UNTIL_HIBERNATION;
        else if (rounds_left > 0)
            rounds_left--;
        latch_wait(proc, latch, rounds_left > 0 ? delay : delay * HIBERNATION_FACTOR);
    }
}
