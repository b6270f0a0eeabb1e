/* Commits that wait for standbys (syncrep.c). A semaphore stands in for the latch of each,
 * and the rest of the latch's work is added on both sides. */
#include "model/replication/replication.h"

#include "model/server.h"

/* SyncRepQueueInsert. Commits arrive nearly in order, so the search starts at the tail. */
static void queue_insert(proc_t *proc, wal_senders_t *senders)
{
    pgproc_t *own = proc->shared;
    pgproc_t *before = senders->last_waiter;

    for (; before != NULL && before->wait_lsn > own->wait_lsn; before = before->sync_previous)
        machine_read(proc->task, &before->wait_lsn);
    pgproc_t **link = before != NULL ? &before->sync_next : &senders->first_waiter;

    machine_write(proc->task, link);
    own->sync_previous = before;
    own->sync_next = *link;
    *(*link != NULL ? &(*link)->sync_previous : &senders->last_waiter) = own;
    *link = own;
}

static int count_confirmations(const proc_t *proc, lsn_t lsn)
{
    const wal_sender_t *senders = proc->server->replication->senders;
    int count = 0;

    for (int i = 0; i < proc->config->synchronous_candidates; i++)
        count += LOAD_UNLOCKED(senders[i].confirmed.value) >= lsn;
    return count;
}

/*
 * SyncRepGetSyncRecPtr: how far enough standbys have come. With FIRST n that is the slowest of the
 * n. With ANY n it is the nth fastest of all.
 */
static lsn_t confirmed_by_enough(proc_t *proc)
{
    wal_sender_t *senders = proc->server->replication->senders;
    lsn_t furthest = 0;

    for (int i = 0; i < proc->config->synchronous_candidates; i++) {
        const lsn_t lsn = machine_load(proc->task, &senders[i].confirmed);

        if (lsn > furthest && count_confirmations(proc, lsn) >= proc->config->synchronous_standbys)
            furthest = lsn;
    }
    return furthest;
}

/* SyncRepWaitForLSN */
void sync_rep_wait_for_lsn(proc_t *proc, lsn_t lsn)
{
    PROFILE_AS(proc->task, SyncRepWaitForLSN);
    wal_senders_t *senders = proc->server->replication;
    const activity_t before = machine_activity(proc->task, ACTIVITY_REPLICATION);

    lwlock_acquire(proc, &senders->sync_rep.lock, LW_EXCLUSIVE);
    machine_read(proc->task, &senders->released);
    const bool must_wait = senders->released < lsn;
    if (must_wait) {
        machine_write(proc->task, &proc->shared->wait_lsn);
        proc->shared->wait_lsn = lsn;
        queue_insert(proc, senders);
        proc_note(proc, NOTE_WAITING, &senders->first_waiter, 0, AWAIT_STANDBY);
    }
    lwlock_release(proc, &senders->sync_rep.lock, LW_EXCLUSIVE);
    if (must_wait) {
        proc_semaphore_lock(proc, WAIT_SYNC_REP);
        machine_compute(proc->task, proc->config->costs.set_latch);
    }
    ASSERT(proc->task, count_confirmations(proc, lsn) >= proc->config->synchronous_standbys);
    machine_activity(proc->task, before);
}

/* SyncRepReleaseWaiters and SyncRepWakeQueue. The waiters are woken with the lock still held. */
void sync_rep_release_waiters(proc_t *proc)
{
    wal_senders_t *senders = proc->server->replication;

    lwlock_acquire(proc, &senders->sync_rep.lock, LW_EXCLUSIVE);
    const lsn_t confirmed = confirmed_by_enough(proc);
    machine_write(proc->task, &senders->released);
    if (senders->released < confirmed)
        senders->released = confirmed;
    while (senders->first_waiter != NULL && senders->first_waiter->wait_lsn <= senders->released) {
        pgproc_t *waiter = senders->first_waiter;

        machine_write(proc->task, &waiter->wait_lsn);
        senders->first_waiter = waiter->sync_next;
        *(waiter->sync_next != NULL ? &waiter->sync_next->sync_previous : &senders->last_waiter) =
            NULL;
        proc_note(proc, NOTE_DEQUEUED, NULL, 0, (uint64_t)waiter->number);
        machine_compute(proc->task, proc->config->costs.set_latch);
        machine_semaphore_post(proc->task, waiter->task);
    }
    lwlock_release(proc, &senders->sync_rep.lock, LW_EXCLUSIVE);
}
