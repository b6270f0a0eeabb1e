/*
 * At the end of each statement, pg_stat_statements finds its entry under one shared LWLock, and
 * adds to the entry's counters under a spinlock. A benchmark has few different statements, so all
 * backends meet on a few spinlocks, and each holder fetches the counters from the one before.
 *
 * Left out: new entries, which take the LWLock exclusively, and track_planning.
 */
#include "model/server.h"

/* pgss_store */
void statement_statistics_store(proc_t *proc, const step_t *step)
{
    PROFILE_AS(proc->task, pgss_store);
    statement_statistics_t *statistics = proc->server->statistics;
    statement_entry_t *entry = &statistics->entries[step - proc->config->workload.steps];
    const activity_t before = machine_activity(proc->task, ACTIVITY_STATISTICS);

    lwlock_acquire(proc, &statistics->table.lock, LW_SHARED);
    spinlock_acquire(proc, &entry->mutex);
    machine_write(proc->task, &entry->counters);
    machine_compute(proc->task, proc->config->costs.statistics_update);
    spinlock_release(proc, &entry->mutex);
    lwlock_release(proc, &statistics->table.lock, LW_SHARED);
    machine_activity(proc->task, before);
    machine_compute(proc->task, proc->config->costs.statistics);
}
