/*
 * Group updates (ProcArrayGroupClearXid, TransactionGroupUpdateXidStatus).
 *
 * Every commit needs ProcArrayLock and the CLOG's lock exclusively, each for a very short update.
 * If committers simply queued, the lock would pass from sleeper to sleeper, and each update would
 * have to wait for a wake-up. Instead, those who find the lock busy push themselves on a lock-free
 * list. The first becomes the leader: it waits for the lock, makes everybody's update in one hold,
 * and wakes them after releasing it.
 */
#include "model/server.h"

static pgproc_t *member_at(const proc_t *proc, uint64_t link)
{
    return &proc->server->pgprocs[link - 1];
}

/* Returns whether the list was empty. */
static bool join_group(proc_t *proc, const group_update_t *group)
{
    uint64_t first = machine_load(proc->task, group->first);

    machine_write(proc->task, &proc->shared->group_next);
    do {
        proc->shared->group_next = first;
    } while (
        !machine_compare_exchange(proc->task, group->first, &first, (uint64_t)proc->number + 1));
    if (first != 0) /* an observer can tell the leader from the member that joined before us */
        proc_note(proc, NOTE_WAITING, group->first, first, AWAIT_GROUP);
    return first == 0;
}

static void lead_group(proc_t *proc, const group_update_t *group,
                       void (*update)(proc_t *leader, pgproc_t *member))
{
    proc_note(proc, NOTE_LOCKED, group->first, (uint64_t)proc->number + 1, 0);
    lwlock_acquire(proc, group->lock, LW_EXCLUSIVE);
    const uint64_t first = machine_exchange(proc->task, group->first, 0);
    for (uint64_t link = first; link != 0; link = member_at(proc, link)->group_next) {
        pgproc_t *member = member_at(proc, link);
        machine_read(proc->task, &member->group_next);
        update(proc, member);
    }
    lwlock_release(proc, group->lock, LW_EXCLUSIVE);

    for (uint64_t link = first; link != 0;) {
        pgproc_t *member = member_at(proc, link);
        link = member->group_next;
        machine_write(proc->task, &member->group_next);
        if (member != proc->shared) {
            proc_note(proc, NOTE_DEQUEUED, NULL, 0, (uint64_t)member->number);
            machine_semaphore_post(proc->task, member->task);
        }
    }
    proc_note(proc, NOTE_UNLOCKED, group->first, (uint64_t)proc->number + 1, 0);
}

/*
 * ProcArrayGroupClearXid or TransactionGroupUpdateXidStatus, after their callers' try for the lock.
 */
void group_update(proc_t *proc, const group_update_t *group,
                  void (*update)(proc_t *leader, pgproc_t *member))
{
    if (lwlock_conditional_acquire(proc, group->lock, LW_EXCLUSIVE)) {
        update(proc, proc->shared);
        lwlock_release(proc, group->lock, LW_EXCLUSIVE);
    } else if (join_group(proc, group)) {
        lead_group(proc, group, update);
    } else {
        proc_semaphore_lock(proc, group->event);
    }
}
