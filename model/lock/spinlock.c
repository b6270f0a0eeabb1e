/*
 * A spinlock is taken by one atomic exchange and released by one store. It guards only a few
 * instructions, so a process that finds it held spins, which is normally cheaper than entering the
 * kernel.
 *
 * After spins_per_delay spins, the process concludes that the holder has lost its CPU. More
 * spinning would only keep a CPU from the holder, so it sleeps for a millisecond. Each further
 * sleep is longer by a random factor, up to a second, so that even a holder of low priority gets to
 * run in the end.
 *
 * A spinlock has no list of waiters, so no release can end that sleep early, and the sleeper keeps
 * every other lock that it holds. That is how a busy spinlock can stall a whole server.
 *
 * Left out: the PANIC after 1,000 sleeps, which takes minutes.
 */
#include "model/lock/spinlock.h"

#define FIRST_SLEEP PICOS_PER_MS
#define LONGEST_SLEEP PICOS_PER_SECOND

enum {
    MIN_SPINS_PER_DELAY = 10
};

/* The part of perform_spin_delay that follows the pauses. */
static void count_spins(proc_t *proc, spin_delay_t *delay, int spins)
{
    delay->spins += spins;
    if (delay->spins < proc->spins_per_delay)
        return;

    if (delay->sleep == 0)
        delay->sleep = FIRST_SLEEP;
    machine_sleep(proc->task, delay->sleep,
                  proc->config->version >= 16 ? WAIT_SPIN_DELAY : WAIT_NONE);
    delay->sleep += (picos_t)((double)delay->sleep * machine_random(proc->task, STREAM_PROTOCOL));
    if (delay->sleep > LONGEST_SLEEP)
        delay->sleep = FIRST_SLEEP;
    delay->spins = 0;
}

/* perform_spin_delay */
void perform_spin_delay(proc_t *proc, spin_delay_t *delay)
{
    machine_pause(proc->task);
    count_spins(proc, delay, 1);
}

/* The loops around perform_spin_delay in s_lock and LWLockWaitListLock. */
void spin_until_clear(proc_t *proc, spin_delay_t *delay, const shared_word_t *word, uint64_t bits)
{
    for (;;) {
        const int limit = proc->spins_per_delay - delay->spins;
        const int spins = machine_spin(proc->task, word, bits, limit);
        count_spins(proc, delay, spins);
        if (spins < limit || (machine_load(proc->task, word) & bits) == 0)
            return;
    }
}

/*
 * finish_spin_delay. PostgreSQL adapts the spin count because spinning pays on a multiprocessor and
 * is useless on one CPU. If the lock came without a sleep, it spins much longer next time, and
 * otherwise a little less.
 */
void finish_spin_delay(proc_t *proc, const spin_delay_t *delay)
{
    const int spins = proc->spins_per_delay + (delay->sleep == 0 ? 100 : -1);
    if (spins > proc->config->spins_per_delay)
        proc->spins_per_delay = proc->config->spins_per_delay;
    else if (spins >= MIN_SPINS_PER_DELAY)
        proc->spins_per_delay = spins;
    proc_note(proc, NOTE_SPUN, NULL, 0, 0);
}

/* s_lock */
static void acquire_contended(proc_t *proc, spinlock_t *lock)
{
    PROFILE_AS(proc->task, s_lock);
    /* Before version 18, aarch64 re-tests by exchange, which takes the line from the holder. */
    const bool looks_first = !proc->config->aarch64 || proc->config->version >= 18;
    spin_delay_t delay = {0};

    proc_note(proc, NOTE_WAITING, lock, 0, AWAIT_SPINLOCK);
    do {
        if (looks_first)
            spin_until_clear(proc, &delay, &lock->held, 1);
        else
            perform_spin_delay(proc, &delay);
    } while (machine_exchange(proc->task, &lock->held, 1) != 0);
    finish_spin_delay(proc, &delay);
}

/* SpinLockAcquire */
void spinlock_acquire(proc_t *proc, spinlock_t *lock)
{
    if (machine_exchange(proc->task, &lock->held, 1) != 0)
        acquire_contended(proc, lock);
    proc_note(proc, NOTE_LOCKED, lock, 0, 0);
}

/*
 * SpinLockRelease. If a waiter's exchange has taken the cache line meanwhile, this store must queue
 * for it behind all the spinners. So a few cycles under the lock decide whether it collapses.
 */
void spinlock_release(proc_t *proc, spinlock_t *lock)
{
    ASSERT(proc->task, LOAD_UNLOCKED(lock->held.value) != 0);
    machine_compute_in_registers(proc->task, proc->config->costs.spinlock);
    machine_store(proc->task, &lock->held, 0);
    proc_note(proc, NOTE_UNLOCKED, lock, 0, 0);
}
