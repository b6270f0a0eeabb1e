/*
 * Waiting for a row (heapam.c, heapam_handler.c). There are two ways to wait.
 *
 * The first is in turn. Backends that want one version of the row queue for its tuple lock, and
 * only the first of them waits for the holder's transaction. Without the tuple lock they would all
 * wake together, and one could starve. If the holder made no new version, this is a fair queue.
 *
 * The second is all at once. If the holder did make a new version, the waiters leave the queue one
 * by one, and follow the chain of versions. If the newest is being updated too, each waits for that
 * transaction, without a tuple lock.
 *
 * So on a hot row every commit wakes many backends, which race for the row, and all but one go back
 * to sleep. The winner rechecks its query against the new version with the row locked, so the
 * rechecks are serial.
 *
 * Left out: aborts. A process that would deadlock goes on without the row.
 */
#include "model/server.h"

typedef enum {
    TAKEN,    /* TM_Ok */
    REPLACED, /* TM_Updated */
    GIVEN_UP,
} outcome_t;

static void lock_page(proc_t *proc, buffer_t *buffer)
{
    if (buffer != NULL)
        buffer_lock(proc, buffer, LW_EXCLUSIVE);
}

static void unlock_page(proc_t *proc, buffer_t *buffer)
{
    if (buffer != NULL)
        buffer_unlock(proc, buffer, LW_EXCLUSIVE);
}

/* heap_acquire_tuplock and XactLockTableWait. Returns false instead of a deadlock. */
static bool wait_in_turn(proc_t *proc, buffer_t *buffer, writer_t holder, lock_tag_t tuple,
                         bool *has_tuple_lock)
{
    transaction_id_is_in_progress(proc); /* HeapTupleSatisfiesUpdate */
    unlock_page(proc, buffer);

    const activity_t before = machine_activity(proc->task, ACTIVITY_ROW_WAIT);
    if (!*has_tuple_lock)
        *has_tuple_lock = heavy_lock_acquire(proc, tuple, WAIT_TUPLE) != DEADLOCK;
    const bool ended = *has_tuple_lock && xid_lock_wait(proc, holder.running, holder.xid);
    machine_activity(proc->task, before);

    lock_page(proc, buffer);
    if (ended)
        clog_look_up(proc, holder.xid, 0);
    return ended;
}

/* UnlockTupleTuplock. The page is let go first, as waking the next in line takes long. */
static void leave_turn(proc_t *proc, buffer_t *buffer)
{
    unlock_page(proc, buffer);
    const activity_t before = machine_activity(proc->task, ACTIVITY_ROW_WAIT);
    heavy_lock_release(proc);
    machine_activity(proc->task, before);
    lock_page(proc, buffer);
}

static lock_tag_t tuple_tag(row_t row, uint32_t version)
{
    return (row.id << 32 | version) ^ row.id >> 32;
}

/* The part of heap_update, heap_delete and heap_lock_tuple that gets hold of one version. */
static outcome_t take_version(proc_t *proc, row_t row, buffer_t *buffer, uint32_t version,
                              unsigned hold)
{
    outcome_t outcome = GIVEN_UP;
    bool has_tuple_lock = false;

    for (bool may_wait = true; may_wait && outcome == GIVEN_UP;) {
        const writer_t writer = row_writer(proc, row);
        writer_t holder = writer;

        if (writer.running == NULL && (hold & HOLD_KEYS) != 0)
            row_sharers(proc, row, &holder);
        if (writer.version != version)
            outcome = REPLACED;
        else if (holder.running != NULL)
            may_wait = wait_in_turn(proc, buffer, holder, tuple_tag(row, version), &has_tuple_lock);
        else if (row_take(proc, row, writer, hold))
            outcome = TAKEN;
    }
    if (has_tuple_lock)
        leave_turn(proc, buffer);
    return outcome;
}

/* heap_fetch, from `version` on to the newest one. */
static writer_t fetch_newest(proc_t *proc, int table, bool has_page, uint32_t version)
{
    buffer_t *buffer = has_page ? buffer_lock_page(proc, table, false, LW_SHARED) : NULL;
    const writer_t writer = row_writer(proc, row_at(proc, table));
    const int32_t steps = (int32_t)(writer.version - version);

    if (writer.running != NULL)
        transaction_id_is_in_progress(proc); /* HeapTupleSatisfiesDirty */
    if (has_page)
        buffer_unlock_page(proc, buffer, LW_SHARED);
    machine_compute(proc->task, (steps > 0 ? steps : 0) * proc->config->costs.page);
    return writer;
}

/* heapam_tuple_lock's loop: on to a version that nobody is updating. */
static bool follow_updates(proc_t *proc, int table, bool has_page, uint32_t *version)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_ROW_WAIT);
    writer_t writer;
    bool is_updated = false;

    do {
        writer = fetch_newest(proc, table, has_page, *version);
        *version = writer.version;
        is_updated = writer.running != NULL && (writer.hold & HOLD_LOCK_ONLY) == 0;
    } while (is_updated && xid_lock_wait(proc, writer.running, writer.xid));
    machine_activity(proc->task, before);
    return !is_updated;
}

/* heapam_tuple_lock. It locks the newest version, and logs that. */
static bool lock_newest(proc_t *proc, int table, buffer_t *buffer, uint32_t version, unsigned hold)
{
    outcome_t outcome = REPLACED;

    while (outcome == REPLACED) {
        unlock_page(proc, buffer);
        const bool found = follow_updates(proc, table, buffer != NULL, &version);
        lock_page(proc, buffer);
        outcome =
            found ? take_version(proc, row_at(proc, table), buffer, version, hold | HOLD_LOCK_ONLY)
                  : GIVEN_UP;
    }
    return outcome == TAKEN;
}

/* EvalPlanQual. An update has logged its lock by then, and starts again from the new version. */
static void recheck(proc_t *proc, int table, buffer_t *buffer, unsigned hold)
{
    const row_t row = row_at(proc, table);

    transaction_id_is_in_progress(proc);
    if (buffer == NULL)
        xlog_insert(proc, ROW_LOCK_RECORD_SIZE);
    else if ((hold & HOLD_LOCK_ONLY) == 0)
        buffer_change(proc, buffer, table, ROW_LOCK_RECORD_SIZE);
    unlock_page(proc, buffer);

    proc->counters.accesses[ACCESS_RECHECK]++;
    machine_compute(proc->task, proc->config->costs.recheck);
    if (buffer != NULL)
        buffer_unlock_page(proc, buffer_lock_page(proc, table, false, LW_SHARED), LW_SHARED);

    lock_page(proc, buffer);
    row_take(proc, row, row_writer(proc, row), hold);
}

void row_lock(proc_t *proc, int table, buffer_t *buffer, uint32_t version, unsigned hold)
{
    const row_t row = row_at(proc, table);
    writer_t sharer;

    if (take_version(proc, row, buffer, version, hold) == REPLACED &&
        lock_newest(proc, table, buffer, version, hold))
        recheck(proc, table, buffer, hold);

    /*
     * An update that keeps the key does not wait for FOR KEY SHARE lockers, but must keep their
     * locks.
     */
    const int sharers = row_sharers(proc, row, &sharer);
    if (sharers > 0)
        multi_xact_expand(proc, sharers);
}

/* heap_lock_tuple. FOR KEY SHARE waits only for a holder that may change the key. */
void row_lock_shared(proc_t *proc, int table, buffer_t *buffer)
{
    const row_t row = row_at(proc, table);
    writer_t writer = row_writer(proc, row);
    const lock_tag_t tuple = tuple_tag(row, writer.version);
    bool has_tuple_lock = false;

    while (writer.running != NULL && (writer.hold & HOLD_KEYS) != 0 &&
           wait_in_turn(proc, buffer, writer, tuple, &has_tuple_lock))
        writer = row_writer(proc, row);

    const int writers = writer.running != NULL;
    const int others = writers + row_sharers(proc, row, &writer);
    row_share(proc, row);
    if (others > 0)
        multi_xact_expand(proc, others);
    if (has_tuple_lock)
        leave_turn(proc, buffer);
}
