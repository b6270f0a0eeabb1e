/* The promises of spinlocks, wait-list bits and LWLocks: one holder, and no lost wake-up. */
#include "tests/protocol/auditor.h"

static void add_hold(auditor_t *auditor, audited_hold_t hold)
{
    for (int i = 0; i < auditor->hold_count; i++) {
        const audited_hold_t *other = &auditor->holds[i];
        if (other->lock == hold.lock && (other->exclusive || hold.exclusive))
            auditor_fail(auditor, "one-holder", "process %d took a lock that process %d holds",
                         hold.holder, other->holder);
    }
    if (auditor->hold_count == AUDITOR_MAX_HOLDS)
        auditor_fail(auditor, "capacity", "%d locks are held", auditor->hold_count);
    auditor->holds[auditor->hold_count++] = hold;
}

static void remove_hold(auditor_t *auditor, const void *lock, int holder)
{
    for (int i = 0; i < auditor->hold_count; i++) {
        if (auditor->holds[i].lock == lock && auditor->holds[i].holder == holder) {
            auditor->holds[i] = auditor->holds[--auditor->hold_count];
            return;
        }
    }
    auditor_fail(auditor, "one-holder", "process %d released a lock that it does not hold", holder);
}

void audit_holders(auditor_t *auditor, const note_t *note)
{
    /* Waits, and the locks that are known by a tag, are checked in recordings, by tests/page. */
    if (note->kind >= NOTE_WAITING ||
        (note->kind <= NOTE_UNLOCKED && (note->lock == NULL || note->from != 0)))
        return;
    auditor->last_lock[note->proc_number] = note->lock;
    if (note->kind == NOTE_LOCKED || note->kind == NOTE_LOCKED_SHARED)
        add_hold(auditor,
                 (audited_hold_t){note->lock, note->proc_number, note->kind == NOTE_LOCKED});
    else if (note->kind == NOTE_UNLOCKED)
        remove_hold(auditor, note->lock, note->proc_number);
}

/* It sleeps on an LWLock, and no waker has chosen it. */
static bool is_left_waiting(const proc_t *proc)
{
    return proc->sleeps_on != NULL && proc->shared->lw_queued;
}

/* Whether some process has last dealt with the lock or its wait list, and may not be done. */
static bool is_attended(const auditor_t *auditor, const lwlock_t *lock)
{
    for (int i = 0; i < auditor->server->proc_count; i++) {
        const void *last = auditor->last_lock[i];
        if ((last == lock || last == &lock->head) && !is_left_waiting(&auditor->server->procs[i]))
            return true;
    }
    return false;
}

/*
 * In a busy server the next release usually repairs a lost wake-up, so waiting for a hang would
 * miss most. This is the rule itself: while anyone sleeps on a free lock, either its releaser or a
 * woken waiter has yet to act on it. Once all have gone on to other things, the wake-up is lost.
 */
void audit_sleepers(auditor_t *auditor)
{
    for (int i = 0; i < auditor->server->proc_count; i++) {
        const proc_t *proc = &auditor->server->procs[i];
        if (!is_left_waiting(proc) || (proc->sleeps_on->state.value & LW_HOLDERS) != 0)
            continue;
        auditor->sleepers_on_free_locks++;
        if (!is_attended(auditor, proc->sleeps_on))
            auditor_fail(auditor, "wake-up", "process %d sleeps on a free %s lock, forgotten", i,
                         wait_event_name(proc->sleeps_on->event));
    }
}
