/*
 * The wait list is guarded by one bit of the lock's state, which works like a spinlock. The links
 * live in the waiters' PGPROCs, so each waiter that an operation visits costs a cache miss with the
 * bit held. Posting a semaphore is a system call, so the waker drops the bit first, and then posts
 * them one by one.
 *
 * A woken waiter takes a while to run, and the lock may be taken and released many times meanwhile.
 * If each of those releases woke another waiter, the whole list would wake only to compete and
 * sleep again. RELEASE_OK prevents that. Waking an ordinary waiter clears it, releases wake nobody
 * while it is clear, and the waiter sets it again once it runs. The price is that a woken process
 * which has to wait for a CPU stalls everybody behind it, even while the lock is free.
 */
#include "model/lock/wait_list.h"

#include "model/lock/spinlock.h"

/* Waiters that have left the list and are yet to be posted, linked through lw_next. */
typedef struct {
    pgproc_t *first;
    pgproc_t *last;
} chosen_t;

/* LWLockWaitListLock */
void wait_list_lock(proc_t *proc, lwlock_t *lock)
{
    PROFILE_AS(proc->task, LWLockWaitListLock);
    while (machine_fetch_or(proc->task, &lock->state, LW_FLAG_LOCKED) & LW_FLAG_LOCKED) {
        spin_delay_t delay = {0};
        proc_note(proc, NOTE_WAITING, &lock->head, 0, AWAIT_WAIT_LIST);
        spin_until_clear(proc, &delay, &lock->state, LW_FLAG_LOCKED);
        finish_spin_delay(proc, &delay);
    }
    proc_note(proc, NOTE_LOCKED, &lock->head, 0, 0);
}

/* LWLockWaitListUnlock */
void wait_list_unlock(proc_t *proc, lwlock_t *lock)
{
    ASSERT(proc->task, LOAD_UNLOCKED(lock->state.value) & LW_FLAG_LOCKED);
    machine_fetch_and(proc->task, &lock->state, ~LW_FLAG_LOCKED);
    proc_note(proc, NOTE_UNLOCKED, &lock->head, 0, 0);
}

/* Makes `after` follow `before`. Either may be NULL, for an end of the list. */
static void join(proc_t *proc, lwlock_t *lock, pgproc_t *before, pgproc_t *after)
{
    if (before == NULL) {
        lock->head = after;
    } else {
        machine_write(proc->task, &before->lw_next);
        before->lw_next = after;
    }
    if (after == NULL) {
        lock->tail = before;
    } else {
        machine_write(proc->task, &after->lw_previous);
        after->lw_previous = before;
    }
}

/* proclist_delete */
static void unlink_waiter(proc_t *proc, lwlock_t *lock, pgproc_t *waiter)
{
    machine_write(proc->task, &waiter->lw_queued);
    ASSERT(proc->task, waiter->lw_queued);
    waiter->lw_queued = false;
    join(proc, lock, waiter->lw_previous, waiter->lw_next);
    proc_note(proc, NOTE_DEQUEUED, NULL, 0, (uint64_t)waiter->number);
}

/* LWLockQueueSelf */
void wait_list_queue_self(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode)
{
    PROFILE_AS(proc->task, LWLockQueueSelf);
    pgproc_t *self = proc->shared;

    ASSERT(proc->task, !self->lw_queued);
    machine_compute(proc->task, proc->config->costs.queue);
    wait_list_lock(proc, lock);
    machine_fetch_or(proc->task, &lock->state, LW_FLAG_HAS_WAITERS);
    pgproc_t *before = mode == LW_WAIT_UNTIL_FREE ? NULL : lock->tail;
    pgproc_t *after = mode == LW_WAIT_UNTIL_FREE ? lock->head : NULL;
    join(proc, lock, before, self);
    join(proc, lock, self, after);
    self->lw_queued = true;
    self->lw_mode = mode;
    proc_note(proc, NOTE_WAITING, lock, 0, AWAIT_LWLOCK);
    wait_list_unlock(proc, lock);
}

/* PGSemaphoreLock, as LWLockAcquire calls it. */
void wait_list_sleep(proc_t *proc, const lwlock_t *lock)
{
    proc->sleeps_on = lock;
    proc_semaphore_lock(proc, lock->event);
    proc->sleeps_on = NULL;
    machine_read(proc->task, &proc->shared->lw_queued);
}

/* LWLockDequeueSelf */
void wait_list_dequeue_self(proc_t *proc, lwlock_t *lock)
{
    PROFILE_AS(proc->task, LWLockDequeueSelf);
    wait_list_lock(proc, lock);
    const bool still_queued = proc->shared->lw_queued;
    if (still_queued)
        unlink_waiter(proc, lock, proc->shared);
    if (lock->head == NULL)
        machine_fetch_and(proc->task, &lock->state, ~LW_FLAG_HAS_WAITERS);
    wait_list_unlock(proc, lock);

    if (!still_queued) {
        /* A waker has already unlinked us. Set RELEASE_OK again, and absorb its post. */
        machine_fetch_or(proc->task, &lock->state, LW_FLAG_RELEASE_OK);
        proc_semaphore_lock(proc, WAIT_NONE);
    }
}

static void choose(proc_t *proc, lwlock_t *lock, pgproc_t *waiter, chosen_t *chosen)
{
    unlink_waiter(proc, lock, waiter);
    waiter->lw_next = NULL;
    if (chosen->first == NULL)
        chosen->first = waiter;
    else
        chosen->last->lw_next = waiter;
    chosen->last = waiter;
}

/*
 * Unlinks the watchers, which are the LW_WAIT_UNTIL_FREE waiters. They queue at the head, so they
 * are all in front.
 */
static chosen_t choose_watchers(proc_t *proc, lwlock_t *lock)
{
    chosen_t chosen = {0};
    while (lock->head != NULL) {
        machine_read(proc->task, &lock->head->lw_mode);
        if (lock->head->lw_mode != LW_WAIT_UNTIL_FREE)
            break;
        choose(proc, lock, lock->head, &chosen);
    }
    return chosen;
}

/* The first waiter if it is exclusive; otherwise every shared one. */
static void choose_next_holders(proc_t *proc, lwlock_t *lock, chosen_t *chosen)
{
    if (lock->head->lw_mode == LW_EXCLUSIVE) {
        choose(proc, lock, lock->head, chosen);
        return;
    }
    for (pgproc_t *waiter = lock->head; waiter != NULL;) {
        machine_read(proc->task, &waiter->lw_mode);
        pgproc_t *next = waiter->lw_next;
        if (waiter->lw_mode == LW_SHARED)
            choose(proc, lock, waiter, chosen);
        waiter = next;
    }
}

static void post_chosen(proc_t *proc, chosen_t chosen)
{
    for (pgproc_t *waiter = chosen.first; waiter != NULL;) {
        pgproc_t *next = waiter->lw_next; /* the waiter may reuse its link once it is posted */
        machine_semaphore_post(proc->task, waiter->task);
        waiter = next;
    }
}

/* LWLockWakeup */
void wait_list_wake_up(proc_t *proc, lwlock_t *lock)
{
    uint64_t set = LW_FLAG_RELEASE_OK;
    uint64_t clear = LW_FLAG_LOCKED;

    wait_list_lock(proc, lock);
    chosen_t chosen = choose_watchers(proc, lock);
    if (lock->head != NULL) {
        choose_next_holders(proc, lock, &chosen);
        set = 0;
        clear |= LW_FLAG_RELEASE_OK;
    }
    /* In version 16, it takes one more, futile, pass to notice that the list is empty. */
    if (proc->config->version != 16 ? lock->head == NULL : chosen.first == NULL)
        clear |= LW_FLAG_HAS_WAITERS;

    uint64_t state = machine_load(proc->task, &lock->state);
    while (!machine_compare_exchange(proc->task, &lock->state, &state, (state & ~clear) | set))
        continue;
    proc_note(proc, NOTE_UNLOCKED, &lock->head, 0, 0);
    post_chosen(proc, chosen);
}

/* The second half of LWLockUpdateVar. */
void wait_list_unlock_and_wake_watchers(proc_t *proc, lwlock_t *lock)
{
    const chosen_t chosen = choose_watchers(proc, lock);
    wait_list_unlock(proc, lock);
    post_chosen(proc, chosen);
}
