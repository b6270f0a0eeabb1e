/*
 * The shared table of heavyweight locks (lock.c), which is guarded in partitions.
 *
 * Unlike an LWLock, a heavyweight lock is handed straight to its first waiter. Until that process
 * gets a CPU, the lock is held and nothing is done with it. So on busy CPUs a queue that has once
 * formed stays, and everyone who wants the lock sleeps for it.
 */
#include "model/server.h"

/* LockHashPartition */
int lock_table_partition_of(const server_config_t *config, lock_tag_t tag)
{
    const uint32_t hash = tag * UINT32_C(2654435761) >> 16; /* Knuth's multiplicative hash */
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

/* LockAcquireExtended and ProcSleep. */
int heavy_lock_acquire(proc_t *proc, heavy_lock_t *lock, lock_tag_t tag, wait_event_t event)
{
    lock_partition_t *partition = lock_table_enter(proc, tag);
    const int ahead = lock->requests++;

    if (ahead > 0) {
        proc->shared->next_lock_waiter = NULL;
        if (lock->first_waiter == NULL)
            lock->first_waiter = proc->shared;
        else
            lock->last_waiter->next_lock_waiter = proc->shared;
        lock->last_waiter = proc->shared;
    }
    lock_table_leave(proc, partition);
    if (ahead > 0)
        machine_semaphore_wait(proc->task, event);
    return ahead;
}

/* LockRelease and ProcLockWakeup. */
void heavy_lock_release(proc_t *proc, heavy_lock_t *lock, lock_tag_t tag)
{
    lock_partition_t *partition = lock_table_enter(proc, tag);
    pgproc_t *next = lock->first_waiter;

    ASSERT(proc->task, lock->requests > 0);
    lock->requests--;
    if (next != NULL) {
        machine_write(proc->task, &next->next_lock_waiter);
        lock->first_waiter = next->next_lock_waiter;
        machine_semaphore_post(proc->task, next->task);
    }
    lock_table_leave(proc, partition);
}
