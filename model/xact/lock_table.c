/*
 * The shared table of heavyweight locks (lock.c). It is divided into partitions, each with its own
 * LWLock, so that unrelated locks do not contend.
 *
 * Unlike an LWLock, a heavyweight lock is handed straight to its first waiter. These locks can be
 * held for a whole transaction, so fairness matters more than the cost of a context switch. Until
 * the waiter gets a CPU, though, the lock is held and nothing is done with it. So on busy CPUs a
 * queue that has once formed persists, and everyone who wants the lock sleeps for it.
 */
#include "model/server.h"

/* LockHashPartition */
int lock_table_partition_of(const server_config_t *config, lock_tag_t tag)
{
    /* Knuth's multiplicative hash. */
    const uint32_t hash = (uint32_t)(tag ^ tag >> 32) * UINT32_C(2654435761) >> 16;
    return (int)(hash % (uint32_t)config->lock_partitions);
}

/* SetupLockInTable or CleanUpLock. */
void lock_table_visit(proc_t *proc, lock_partition_t *partition, const char *lock_entry)
{
    machine_write(proc->task, lock_entry);
    machine_write(proc->task, &partition->holder_entry);
    machine_compute(proc->task, proc->config->costs.lock_table);
}

lock_partition_t *lock_table_enter(proc_t *proc, lock_tag_t tag)
{
    lock_partition_t *partition =
        &proc->server->lock_partitions[lock_table_partition_of(proc->config, tag)];

    lwlock_acquire(proc, &partition->lock, LW_EXCLUSIVE);
    lock_table_visit(proc, partition, &partition->lock_entry);
    return partition;
}

void lock_table_leave(proc_t *proc, lock_partition_t *partition)
{
    lwlock_release(proc, &partition->lock, LW_EXCLUSIVE);
}

/*
 * Stands for DeadLockCheck. Others may be checking at the same time in other partitions. Each
 * declares its wait before it looks, so the last one to join a cycle sees the cycle.
 */
bool would_deadlock(const proc_t *proc, const pgproc_t *holder)
{
    pgproc_t *self = proc->shared;

    STORE_IN_ORDER(self->waits_for, holder);
    for (int left = proc->config->clients; left > 0 && holder != NULL && holder != self; left--)
        holder = LOAD_IN_ORDER(holder->waits_for);
    if (holder == self)
        STORE_UNLOCKED(self->waits_for, NULL);
    return holder == self;
}

/* ProcSleep. A semaphore stands for the latch, and the rest of the latch's work is added. */
void proc_sleep(proc_t *proc, wait_event_t event)
{
    proc_semaphore_lock(proc, event);
    machine_compute(proc->task, proc->config->costs.lock_sleep);
}

/* ProcWakeup, with the lock's partition held. */
void proc_wakeup(proc_t *proc, pgproc_t *waiter)
{
    proc_note(proc, NOTE_DEQUEUED, NULL, 0, (uint64_t)waiter->number);
    machine_write(proc->task, &waiter->waits_for);
    STORE_UNLOCKED(waiter->waits_for, NULL);
    machine_compute(proc->task, proc->config->costs.set_latch);
    machine_semaphore_post(proc->task, waiter->task);
}

/* LockAcquireExtended. The first request for a tag is that of the lock's holder. */
int heavy_lock_acquire(proc_t *proc, lock_tag_t tag, wait_event_t event)
{
    lock_partition_t *partition = lock_table_enter(proc, tag);
    pgproc_t **link = &partition->first_request;
    const pgproc_t *in_front = NULL;
    int ahead = 0;

    for (; *link != NULL; link = &(*link)->next_request)
        if ((*link)->requested == tag) {
            in_front = *link;
            ahead++;
        }
    /* Whoever extends a file waits for no other heavyweight lock meanwhile. */
    if (ahead > 0 && event != WAIT_EXTEND && would_deadlock(proc, in_front)) {
        lock_table_leave(proc, partition);
        return DEADLOCK;
    }
    proc->shared->requested = tag;
    proc->shared->next_request = NULL;
    *link = proc->shared;
    proc_note(proc, ahead > 0 ? NOTE_WAITING : NOTE_LOCKED, NULL, tag,
              event == WAIT_EXTEND ? AWAIT_EXTENSION : AWAIT_TUPLE);
    lock_table_leave(proc, partition);
    if (ahead > 0)
        proc_sleep(proc, event);
    return ahead;
}

/* LockRelease and ProcLockWakeup. */
void heavy_lock_release(proc_t *proc)
{
    const pgproc_t *self = proc->shared;
    lock_partition_t *partition = lock_table_enter(proc, self->requested);
    pgproc_t **link = &partition->first_request;

    while (*link != self)
        link = &(*link)->next_request;
    *link = self->next_request;
    proc_note(proc, NOTE_UNLOCKED, NULL, self->requested, 0);

    pgproc_t *next = *link;
    while (next != NULL && next->requested != self->requested)
        next = next->next_request;
    if (next != NULL)
        proc_wakeup(proc, next);
    lock_table_leave(proc, partition);
}
