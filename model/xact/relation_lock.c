/*
 * The weak locks that queries take on tables and indexes (LockAcquireExtended, LockReleaseAll).
 *
 * These locks never conflict with each other, but in the shared lock table all backends that use a
 * relation would contend for one partition and one entry. So a backend records such a lock in a
 * fast-path slot of its own, which touches nothing shared. Each relation belongs to one group of 16
 * slots. Once that group is full, the lock goes to the shared table after all.
 *
 * Left out: strong locks, which move everyone's fast-path locks to the shared table.
 */
#include <stdlib.h>

#include "model/server.h"

enum {
    SLOTS_PER_GROUP = 16,
    GROUP_MULTIPLIER = 49157,
    FIRST_OID = 16384,
    OIDS_PER_RELATION = 3, /* its types and constraints take some */
};

static uint32_t oid_of(int relation)
{
    return FIRST_OID + OIDS_PER_RELATION * (uint32_t)relation;
}

/* FAST_PATH_REL_GROUP */
static uint64_t group_of(const server_config_t *config, int relation)
{
    return (uint64_t)oid_of(relation) * GROUP_MULTIPLIER % (uint64_t)config->fast_path_groups;
}

static lock_partition_t *partition_of(const proc_t *proc, int relation)
{
    return &proc->server->lock_partitions[lock_table_partition_of(proc->config, oid_of(relation))];
}

bool relation_locks_initialize(const relation_locks_t *relations, const server_config_t *config)
{
    const int count = config->workload.most_relations;
    int *used_slots = calloc((size_t)config->fast_path_groups + 1, sizeof *used_slots);
    relation_place_t **last = calloc((size_t)config->lock_partitions, sizeof(relation_place_t *));
    const bool allocated = used_slots != NULL && last != NULL;

    for (int i = 0; allocated && i < count; i++) {
        const int partition = lock_table_partition_of(config, oid_of(i));
        relation_place_t *place = &relations->places[i];

        place->fast_path =
            config->fast_path_groups > 0 && used_slots[group_of(config, i)]++ < SLOTS_PER_GROUP;
        if (place->fast_path)
            continue;
        place->opens_partition = last[partition] == NULL;
        place->next_in_partition = count;
        if (last[partition] != NULL)
            last[partition]->next_in_partition = i;
        last[partition] = place;
    }
    free(used_slots);
    free(last);
    return allocated;
}

/* FastPathGrantRelationLock or FastPathUnGrantRelationLock. */
void fast_path_visit(proc_t *proc)
{
    proc->counters.accesses[ACCESS_FAST_PATH]++;
    machine_compute(proc->task, proc->config->costs.fast_path);
}

static void acquire_in_shared_table(proc_t *proc, int relation)
{
    lock_partition_t *partition = partition_of(proc, relation);
    const activity_t before = machine_activity(proc->task, ACTIVITY_LOCK_MANAGER);

    lwlock_acquire(proc, &partition->lock, LW_EXCLUSIVE);
    lock_table_visit(proc, partition, &proc->server->relation_locks.locks[relation].lock_entry);
    lock_table_leave(proc, partition);
    machine_activity(proc->task, before);
}

/* LockAcquireExtended */
void relation_locks_acquire(proc_t *proc, int count)
{
    for (; count > 0; count--) {
        const int relation = proc->relations_locked++;
        if (proc->server->relation_locks.places[relation].fast_path)
            fast_path_visit(proc);
        else
            acquire_in_shared_table(proc, relation);
    }
}

/* LockRelationOid. A second mode shares the slot of the first. */
void relation_lock_for(proc_t *proc, int table, bool to_write)
{
    const uint32_t bit = UINT32_C(1) << table;
    uint32_t *locked = to_write ? &proc->locked_to_write : &proc->locked_to_read;

    if (((proc->locked_to_read | proc->locked_to_write) & bit) == 0)
        relation_locks_acquire(proc, 1);
    else if ((*locked & bit) == 0)
        fast_path_visit(proc);
    *locked |= bit;
}

/* One hold of a partition, for all the locks that the transaction has in it. */
static void release_partition(proc_t *proc, int first)
{
    const relation_locks_t *relations = &proc->server->relation_locks;
    lock_partition_t *partition = partition_of(proc, first);
    const activity_t before = machine_activity(proc->task, ACTIVITY_LOCK_MANAGER);

    lwlock_acquire(proc, &partition->lock, LW_EXCLUSIVE);
    for (int i = first; i < proc->relations_locked; i = relations->places[i].next_in_partition)
        lock_table_visit(proc, partition, &relations->locks[i].lock_entry);
    lock_table_leave(proc, partition);
    machine_activity(proc->task, before);
}

/*
 * LockReleaseAll. It runs twice, for ordinary and advisory locks, and looks at a list head for
 * every partition.
 */
void relation_locks_release_all(proc_t *proc)
{
    machine_compute(proc->task, 2 * proc->config->costs.list_head * proc->config->lock_partitions);
    if (proc->relations_locked > 0)
        fast_path_visit(proc);
    for (int i = 0; i < proc->relations_locked; i++) {
        const relation_place_t *place = &proc->server->relation_locks.places[i];
        if (place->fast_path)
            machine_compute(proc->task, proc->config->costs.fast_path);
        else if (place->opens_partition)
            release_partition(proc, i);
    }
    proc->relations_locked = 0;
    proc->locked_to_read = proc->locked_to_write = 0;
}
