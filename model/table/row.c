/*
 * Row locks. PostgreSQL stores the locker's transaction ID in the row itself, so that any number of
 * rows can be locked without using shared memory. Nothing unlocks a row: the lock ends when that
 * transaction does. The model keeps only the newest version's header, in one word.
 */
#include "model/server.h"

/* A slot holds an ID, its process, a hint bit, how the row is held, and the row's tag. */
enum {
    LOCKER_SHIFT = 32,
    LOCKER_MASK = 0x7fff,
    HOLD_SHIFT = 48,
    HOLD_MASK = HOLD_LOCK_ONLY | HOLD_KEYS,
    TAG_SHIFT = 50,
    TAG_MASK = 0x3fff,
};
#define HINT_BIT (UINT64_C(1) << 47)

row_t row_at(const proc_t *proc, int table)
{
    const relation_t *relation = &proc->server->relations[table];
    const uint64_t row = (uint64_t)(proc->tables[table].key * table_of(proc, table)->rows);
    const uint64_t slot = row % relation->row_slot_count;

    return (row_t){&relation->row_slots[slot], &relation->row_pasts[slot],
                   row / relation->row_slot_count & TAG_MASK,
                   row * WORKLOAD_MAX_TABLES + (uint64_t)table + 1};
}

writer_t row_writer(proc_t *proc, row_t row)
{
    const uint64_t value = machine_load(proc->task, row.slot);
    pgproc_t *locker = &proc->server->pgprocs[value >> LOCKER_SHIFT & LOCKER_MASK];
    writer_t writer = {.version = LOAD_UNLOCKED(row.past->updates), .seen = value};

    if (value == 0 || value >> TAG_SHIFT != row.tag)
        return writer;
    writer.xid = (xid_t)value;
    writer.hold = value >> HOLD_SHIFT & HOLD_MASK;
    writer.hinted = (value & HINT_BIT) != 0;
    if (locker != proc->shared && LOAD_UNLOCKED(locker->locked_xid) == writer.xid) {
        writer.running = locker;
        writer.version -= (writer.hold & HOLD_LOCK_ONLY) == 0;
    }
    return writer;
}

/* SetHintBits */
void row_set_hint(proc_t *proc, row_t row, writer_t writer)
{
    machine_compare_exchange(proc->task, row.slot, &writer.seen, writer.seen | HINT_BIT);
}

/* A transaction that comes back to a row keeps the stronger hold, and makes one version at most. */
bool row_take(proc_t *proc, row_t row, writer_t writer, unsigned hold)
{
    const unsigned before = writer.xid == proc->shared->xid ? writer.hold : HOLD_LOCK_ONLY;
    const uint64_t now = (before & hold & HOLD_LOCK_ONLY) | ((before | hold) & HOLD_KEYS);
    const uint64_t own = row.tag << TAG_SHIFT | now << HOLD_SHIFT |
                         (uint64_t)proc->number << LOCKER_SHIFT | proc->shared->xid;

    if (!machine_compare_exchange(proc->task, row.slot, &writer.seen, own))
        return false;
    if ((before & ~hold & HOLD_LOCK_ONLY) != 0)
        STORE_UNLOCKED(row.past->updates, writer.version + 1);
    return true;
}

static bool shares(const pgproc_t *other, row_t row)
{
    for (int i = 0; i < MOST_SHARED_ROWS; i++)
        if (LOAD_UNLOCKED(other->shared_rows[i]) == row.id)
            return true;
    return false;
}

bool row_is_held(proc_t *proc, row_t row, bool with_keys)
{
    const writer_t writer = row_writer(proc, row);

    if (writer.xid == proc->shared->xid)
        return !with_keys || (writer.hold & HOLD_KEYS) != 0;
    return !with_keys && shares(proc->shared, row);
}

int row_sharers(const proc_t *proc, row_t row, writer_t *one)
{
    int count = 0;

    if (LOAD_UNLOCKED(row.past->last_sharer) < proc->recent_xmin ||
        LOAD_UNLOCKED(row.past->last_sharer) == 0)
        return 0;
    for (int i = 0; i < proc->config->clients; i++) {
        pgproc_t *other = &proc->server->pgprocs[i];
        const xid_t xid = LOAD_UNLOCKED(other->locked_xid);

        if (other != proc->shared && xid != 0 && shares(other, row)) {
            *one = (writer_t){.xid = xid, .running = other};
            count++;
        }
    }
    return count;
}

void row_share(proc_t *proc, row_t row)
{
    if (LOAD_UNLOCKED(row.past->last_sharer) < proc->shared->xid)
        STORE_UNLOCKED(row.past->last_sharer, proc->shared->xid);
    STORE_UNLOCKED(proc->shared->shared_rows[proc->rows_shared++ % MOST_SHARED_ROWS], row.id);
}

void rows_release_shared(proc_t *proc)
{
    for (int i = 0; i < proc->rows_shared && i < MOST_SHARED_ROWS; i++)
        STORE_UNLOCKED(proc->shared->shared_rows[i], 0);
    proc->rows_shared = 0;
}
