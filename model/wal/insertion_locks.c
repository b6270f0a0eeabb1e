/*
 * The WAL insertion locks, as inserters and writers use them.
 *
 * Before WAL can be written out, every copy into that part of the WAL buffers must have finished.
 * With one lock that would be easy to know, but only one backend could copy at a time. With a lock
 * for each backend, a writer would have to check hundreds of them. So PostgreSQL has a small fixed
 * number, NUM_XLOGINSERT_LOCKS. An inserter takes any one, and a writer checks all of them in
 * WaitXLogInsertionsToFinish, which we call the scan. More locks let more backends copy at once,
 * and make a stalled holder matter less, but they make every scan more expensive.
 *
 * Each lock has a variable, insertingAt, in which its holder can advertise how far it has copied.
 * The scan need not wait for a holder that is past the WAL to be written. This also prevents a
 * deadlock: an inserter that finds the WAL buffers full must write old pages itself, and so must
 * scan. Without insertingAt it would wait for its own lock, and two such inserters would wait for
 * each other. Advertising has a cost, so a holder does it only before it might block.
 */
#include "model/wal/xlog.h"

/* As in openGauss, the locks are divided among the NUMA nodes. Here L3 groups can be used too. */
static insertion_lock_t *nearby_lock(const proc_t *proc)
{
    const server_config_t *config = proc->config;
    const int domains = config->lock_domains;
    const int domain = machine_cpu(proc->task) % config->cpus * domains / config->cpus;
    const int first = domain * config->insertion_locks / domains;
    const int count = (domain + 1) * config->insertion_locks / domains - first;

    return &proc->xlog->insertion_locks[first + (count > 1 ? proc->insertion_lock % count : 0)];
}

static insertion_lock_t *own_lock(const proc_t *proc)
{
    if (proc->config->lock_domains > 1)
        return nearby_lock(proc);
    return &proc->xlog->insertion_locks[proc->insertion_lock];
}

static void move_on(proc_t *proc, int stride)
{
    proc->insertion_lock = (proc->insertion_lock + stride) % proc->config->insertion_locks;
}

/* WALInsertLockAcquire's first choice of lockToTry. */
void insertion_lock_choose_first(proc_t *proc)
{
    const int locks = proc->config->insertion_locks;

    if (proc->config->attempts == 0) {
        proc->insertion_lock = proc->number % locks;
    } else {
        proc->insertion_lock = (int)(machine_random(proc->task, STREAM_PROTOCOL) * locks);
        proc->insertion_stride = (int)(machine_random(proc->task, STREAM_PROTOCOL) * locks) | 1;
    }
}

/*
 * Stock PostgreSQL waits for the lock that it used last, whose cache line it probably still has. A
 * backend that had to sleep moves to the next lock for its next record, so that backends spread out
 * over the locks.
 */
static void acquire_and_migrate(proc_t *proc)
{
    proc->held_insertion_lock = own_lock(proc);
    if (!lwlock_acquire(proc, &proc->held_insertion_lock->lock, LW_EXCLUSIVE))
        move_on(proc, 1);
}

/* Sokolov's patch: probe a few locks, and wait for one more only if all were busy. */
static void acquire_with_attempts(proc_t *proc)
{
    for (int attempt = 0; attempt < proc->config->attempts; attempt++) {
        proc->held_insertion_lock = own_lock(proc);
        if (lwlock_conditional_acquire(proc, &proc->held_insertion_lock->lock, LW_EXCLUSIVE))
            return;
        move_on(proc, proc->insertion_stride);
    }
    proc->held_insertion_lock = own_lock(proc);
    lwlock_acquire(proc, &proc->held_insertion_lock->lock, LW_EXCLUSIVE);
}

/* WALInsertLockAcquire */
void insertion_lock_acquire(proc_t *proc)
{
    if (proc->config->attempts == 0)
        acquire_and_migrate(proc);
    else
        acquire_with_attempts(proc);
}

/* WALInsertLockUpdateInsertingAt. A new page's header is not written yet, so it is left out. */
void insertion_lock_advertise(proc_t *proc, lsn_t lsn)
{
    insertion_lock_t *held = proc->held_insertion_lock;
    if (lsn == page_body(lsn))
        lsn = page_start(lsn);
    lwlock_update_var(proc, &held->lock, &held->inserting_at, lsn);
}

/* WALInsertLockRelease, with the store that comes just before it. */
void insertion_lock_release(proc_t *proc, lsn_t record_start)
{
    insertion_lock_t *held = proc->held_insertion_lock;
    machine_store(proc->task, &held->last_important_at, record_start);
    held->record_start = 0;
    lwlock_release_clear_var(proc, &held->lock, &held->inserting_at);
}

/*
 * Waits at a held lock until it is free or its holder has advertised `upto`. Most holders never
 * advertise, so the scan also waits for records that lie beyond `upto`.
 */
static lsn_t wait_for_holder(proc_t *proc, insertion_lock_t *lock, lsn_t upto, lsn_t finished)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_SCAN);
    lsn_t seen = 0;
    bool is_free = false;

    /* An ideal scan waits only for the copies that it needs. */
    if (proc->config->ideal == IDEAL_INSERTION_SCAN) {
        seen = lock->record_start;
        is_free = seen == 0;
        seen = seen == page_body(seen) ? page_start(seen) : seen;
    }
    while (!is_free && seen < upto)
        is_free = lwlock_wait_for_var(proc, &lock->lock, &lock->inserting_at, &seen);
    machine_activity(proc->task, before);
    return !is_free && seen < finished ? seen : finished;
}

/* The loop of WaitXLogInsertionsToFinish. */
static lsn_t scan_locks(proc_t *proc, lsn_t upto)
{
    lsn_t finished = xlog_reserved_up_to(proc);
    if (upto > finished)
        upto = finished;

    const activity_t before = machine_activity(proc->task, ACTIVITY_SCAN_READ);
    machine_compute(proc->task, proc->config->costs.scan_lock * proc->config->insertion_locks);
    for (int i = 0; i < proc->config->insertion_locks; i++) {
        insertion_lock_t *lock = &proc->xlog->insertion_locks[i];
        if (lwlock_is_held_exclusively(proc, &lock->lock))
            finished = wait_for_holder(proc, lock, upto, finished);
    }
    machine_activity(proc->task, before);
    return finished;
}

/* From version 17, each scan publishes its result, so that many others can skip theirs. */
static lsn_t scan_locks_unless_known(proc_t *proc, lsn_t upto)
{
    shared_word_t *result = &proc->xlog->insert_result;

    /* Adding 0 is a load with a barrier, but it takes the cache line from everyone else. */
    lsn_t known = machine_fetch_add(proc->task, result, 0);
    if (known >= upto)
        return known;

    const lsn_t finished = scan_locks(proc, upto);
    known = machine_load(proc->task, result);
    while (known < finished)
        if (machine_compare_exchange(proc->task, result, &known, finished))
            return finished;
    return known;
}

/* WaitXLogInsertionsToFinish */
lsn_t wait_xlog_insertions_to_finish(proc_t *proc, lsn_t upto)
{
    PROFILE_AS(proc->task, WaitXLogInsertionsToFinish);
    const activity_t before = machine_activity(proc->task, ACTIVITY_SCAN);
    const lsn_t finished =
        proc->config->version >= 17 ? scan_locks_unless_known(proc, upto) : scan_locks(proc, upto);
    machine_activity(proc->task, before);
    return finished;
}
