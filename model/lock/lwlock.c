/*
 * An LWLock is one word of state and a list of sleepers. A process that finds it held does not
 * spin, but sleeps.
 *
 * "Try, and if that fails join the list and sleep" would lose a wake-up: the holder could release
 * between the two, and find the list empty. So every wait here has the same four steps:
 *
 * 1. Try.
 * 2. Join the list.
 * 3. Try again, and leave the list if that works.
 * 4. Sleep.
 *
 * A release does not hand the lock over to a sleeper. It only wakes one, which starts again at step
 * 1, and which any running process can overtake. Handing over would be fairer, but much slower. The
 * lock would stay unused until the sleeper got a CPU, and the releaser would have to sleep the next
 * time that it wanted it, so under contention every acquisition would cost a context switch.
 * LWLocks are held far more briefly than a switch takes, so PostgreSQL lets a running process take
 * the lock again and again, and accepts that a waiter sometimes wakes for nothing.
 */
#include "model/lock/lwlock.h"

#include "model/lock/wait_list.h"

/* LWLockInitialize */
void lwlock_initialize(lwlock_t *lock, wait_event_t event)
{
    *lock = (lwlock_t){.state = {LW_FLAG_RELEASE_OK}, .event = event};
}

/*
 * LWLockConditionalAcquire and LWLockAttemptLock. Even a busy lock gets a compare-and-exchange, of
 * the unchanged value, because PostgreSQL uses that as its memory barrier. So a failed attempt also
 * takes the cache line from the holder.
 */
bool lwlock_conditional_acquire(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode)
{
    PROFILE_AS(proc->task, LWLockAcquire);
    const uint64_t conflicts = mode == LW_EXCLUSIVE ? LW_HOLDERS : LW_VAL_EXCLUSIVE;
    const uint64_t hold = mode == LW_EXCLUSIVE ? LW_VAL_EXCLUSIVE : LW_VAL_SHARED;
    uint64_t state = machine_load(proc->task, &lock->state);
    bool available;

    do {
        available = (state & conflicts) == 0;
    } while (!machine_compare_exchange(proc->task, &lock->state, &state,
                                       available ? state + hold : state));
    if (available) {
        proc->counters.accesses[access_of_lock(lock->event, mode == LW_SHARED)]++;
        STORE_UNLOCKED(lock->last_holder, proc->number);
        proc_note(proc, mode == LW_EXCLUSIVE ? NOTE_LOCKED : NOTE_LOCKED_SHARED, lock, 0, 0);
    }
    return available;
}

/* The four steps, once. Returns false, without the lock, if it slept. */
static bool acquire_or_sleep(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode,
                             lwlock_mode_t wait_mode)
{
    if (lwlock_conditional_acquire(proc, lock, mode))
        return true;
    wait_list_queue_self(proc, lock, wait_mode);
    if (lwlock_conditional_acquire(proc, lock, mode)) {
        wait_list_dequeue_self(proc, lock);
        return true;
    }
    wait_list_sleep(proc, lock);
    return false;
}

/* LWLockAcquire */
bool lwlock_acquire(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode)
{
    PROFILE_AS(proc->task, LWLockAcquire);
    bool slept = false;
    while (!acquire_or_sleep(proc, lock, mode, mode)) {
        machine_fetch_or(proc->task, &lock->state, LW_FLAG_RELEASE_OK);
        slept = true;
    }
    return !slept;
}

/* LWLockAcquireOrWait, for a caller whose work the holder may be doing anyway. See wal/flush.c. */
bool lwlock_acquire_or_wait(proc_t *proc, lwlock_t *lock)
{
    return acquire_or_sleep(proc, lock, LW_EXCLUSIVE, LW_WAIT_UNTIL_FREE);
}

/* LWLockRelease */
void lwlock_release_and_subtract(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode, uint64_t more)
{
    PROFILE_AS(proc->task, LWLockRelease);
    const uint64_t hold = mode == LW_EXCLUSIVE ? LW_VAL_EXCLUSIVE : LW_VAL_SHARED;
    const uint64_t must_wake = LW_FLAG_HAS_WAITERS | LW_FLAG_RELEASE_OK;

    ASSERT(proc->task, lwlock_held_by_me(proc, lock, mode));
    const uint64_t state = machine_fetch_add(proc->task, &lock->state, -hold - more) - hold;
    proc_note(proc, NOTE_UNLOCKED, lock, 0, 0);
    if ((state & (LW_HOLDERS | must_wake)) == must_wake)
        wait_list_wake_up(proc, lock);
}

void lwlock_release(proc_t *proc, lwlock_t *lock, lwlock_mode_t mode)
{
    lwlock_release_and_subtract(proc, lock, mode, 0);
}

/* The first test of LWLockConflictsWithVar. */
bool lwlock_is_held_exclusively(proc_t *proc, const lwlock_t *lock)
{
    PROFILE_AS(proc->task, LWLockWaitForVar);
    return (machine_load(proc->task, &lock->state) & LW_VAL_EXCLUSIVE) != 0;
}

typedef enum {
    FOUND_FREE,
    FOUND_NEWS,
    FOUND_NOTHING
} finding_t;

/* LWLockConflictsWithVar */
static finding_t look_at_var(proc_t *proc, lwlock_t *lock, const shared_word_t *variable,
                             uint64_t *seen)
{
    if (!lwlock_is_held_exclusively(proc, lock))
        return FOUND_FREE;

    if (proc->config->inserting_at == INSERTING_AT_LOCKED)
        wait_list_lock(proc, lock);
    const uint64_t value = machine_load(proc->task, variable);
    if (proc->config->inserting_at == INSERTING_AT_LOCKED)
        wait_list_unlock(proc, lock);

    if (value == *seen)
        return FOUND_NOTHING;
    *seen = value;
    return FOUND_NEWS;
}

/* LWLockWaitForVar */
bool lwlock_wait_for_var(proc_t *proc, lwlock_t *lock, const shared_word_t *variable,
                         uint64_t *seen)
{
    PROFILE_AS(proc->task, LWLockWaitForVar);
    for (;;) {
        finding_t finding = look_at_var(proc, lock, variable, seen);
        if (finding != FOUND_NOTHING)
            return finding == FOUND_FREE;

        wait_list_queue_self(proc, lock, LW_WAIT_UNTIL_FREE);
        machine_fetch_or(proc->task, &lock->state, LW_FLAG_RELEASE_OK);
        finding = look_at_var(proc, lock, variable, seen);
        if (finding != FOUND_NOTHING) {
            wait_list_dequeue_self(proc, lock);
            return finding == FOUND_FREE;
        }
        wait_list_sleep(proc, lock);
    }
}

/* LWLockUpdateVar */
void lwlock_update_var(proc_t *proc, lwlock_t *lock, shared_word_t *variable, uint64_t value)
{
    PROFILE_AS(proc->task, LWLockUpdateVar);
    ASSERT(proc->task, lwlock_held_by_me(proc, lock, LW_EXCLUSIVE));
    if (proc->config->inserting_at == INSERTING_AT_LOCKED) {
        wait_list_lock(proc, lock);
        machine_store(proc->task, variable, value);
    } else {
        machine_exchange(proc->task, variable, value);
        wait_list_lock(proc, lock);
    }
    wait_list_unlock_and_wake_watchers(proc, lock);
}

/* LWLockReleaseClearVar */
void lwlock_release_clear_var(proc_t *proc, lwlock_t *lock, shared_word_t *variable)
{
    PROFILE_AS(proc->task, LWLockReleaseClearVar);
    if (proc->config->inserting_at == INSERTING_AT_LOCKED) {
        wait_list_lock(proc, lock);
        machine_store(proc->task, variable, 0);
        wait_list_unlock(proc, lock);
    } else {
        machine_exchange(proc->task, variable, 0);
    }
    lwlock_release(proc, lock, LW_EXCLUSIVE);
}
