/*
 * Multixacts (multixact.c). A row has room for one locker's ID. When several transactions lock it
 * at once, as inserts that reference it by a foreign key do, the ID names a list of them. A list
 * never changes, so each new locker creates a new list, and logs it.
 *
 * Left out: misses of the two caches, and the readers' look-ups of a list.
 */
#include "model/server.h"

enum {
    CREATE_RECORD_SIZE = 38,
    MEMBER_SIZE = 8,
};

/* MultiXactIdSetOldestMember, before a transaction first locks or changes a row. */
void multi_xact_set_oldest_member(proc_t *proc)
{
    lwlock_t *lock = &proc->server->xact->multi_xact_gen.lock;
    if (proc->is_multi_xact_member)
        return;

    const activity_t before = machine_activity(proc->task, ACTIVITY_XID);
    proc->is_multi_xact_member = true;
    lwlock_acquire(proc, lock, LW_SHARED);
    lwlock_release(proc, lock, LW_SHARED);
    machine_activity(proc->task, before);
}

/* MultiXactIdExpand. The caller has the row's page locked throughout. */
void multi_xact_expand(proc_t *proc, int others)
{
    xact_ctl_t *xact = proc->server->xact;

    if (others > 1) { /* GetMultiXactIdMembers */
        slru_visit(proc, &xact->multi_xact_gen, LW_SHARED);
        slru_visit(proc, &xact->multi_xact_offsets, LW_EXCLUSIVE);
        slru_visit(proc, &xact->multi_xact_members, LW_EXCLUSIVE);
    }
    for (int member = 0; member < others; member++)
        transaction_id_is_in_progress(proc);

    /* MultiXactIdCreateFromMembers */
    slru_visit(proc, &xact->multi_xact_gen, LW_EXCLUSIVE);
    xlog_insert(proc, CREATE_RECORD_SIZE + MEMBER_SIZE * ((uint64_t)others + 1));
    slru_visit(proc, &xact->multi_xact_offsets, LW_EXCLUSIVE);
    slru_visit(proc, &xact->multi_xact_members, LW_EXCLUSIVE);
}
