/*
 * Row locks. A locked row carries its locker's transaction ID, and nothing unlocks it: the lock is
 * gone when that transaction is. All who waited then race for the row, and the losers wait again.
 * The winner checks its query against the new version with the row held, so rechecks are serial.
 *
 * Left out: aborts. A process that would deadlock goes on without the row.
 */
#include "model/server.h"

/* A slot holds an ID, its process, a hint bit, and the row's tag. */
enum {
    LOCKER_SHIFT = 32,
    LOCKER_MASK = 0x7fff,
    TAG_SHIFT = 48
};
#define HINT_BIT (UINT64_C(1) << 47)

row_t row_at(const proc_t *proc, int table)
{
    const relation_t *relation = &proc->server->relations[table];
    const uint64_t row = (uint64_t)(proc->tables[table].key * table_of(proc, table)->rows);

    return (row_t){&relation->row_slots[row % relation->row_slot_count],
                   (uint16_t)(row / relation->row_slot_count)};
}

writer_t row_writer(proc_t *proc, row_t row)
{
    const uint64_t value = machine_load(proc->task, row.slot);
    pgproc_t *locker = &proc->server->pgprocs[value >> LOCKER_SHIFT & LOCKER_MASK];

    if (value == 0 || value >> TAG_SHIFT != row.tag)
        return (writer_t){.seen = value};
    const bool runs = locker != proc->shared && LOAD_UNLOCKED(locker->locked_xid) == (xid_t)value;
    return (writer_t){(xid_t)value, runs ? locker : NULL, (value & HINT_BIT) != 0, value};
}

/* SetHintBits */
void row_set_hint(proc_t *proc, row_t row, writer_t writer)
{
    machine_compare_exchange(proc->task, row.slot, &writer.seen, writer.seen | HINT_BIT);
}

bool row_take(proc_t *proc, row_t row, writer_t writer)
{
    const uint64_t own =
        row.tag << TAG_SHIFT | (uint64_t)proc->number << LOCKER_SHIFT | proc->shared->xid;
    return machine_compare_exchange(proc->task, row.slot, &writer.seen, own);
}

/* EvalPlanQual */
void row_recheck(proc_t *proc)
{
    proc->counters.accesses[ACCESS_RECHECK]++;
    machine_compute(proc->task, proc->config->costs.recheck);
}

/* heap_lock_tuple, without its page. */
void row_lock(proc_t *proc, int table)
{
    const row_t row = row_at(proc, table);
    bool waited = false;

    xact_assign_xid(proc);
    for (;;) {
        const writer_t writer = row_writer(proc, row);
        if (writer.running == NULL) {
            if (row_take(proc, row, writer))
                break;
        } else if (xid_lock_wait(proc, writer.running, writer.xid, !waited)) {
            waited = true;
        } else {
            return;
        }
    }
    if (waited) {
        xlog_insert(proc, ROW_LOCK_RECORD_SIZE);
        row_recheck(proc);
    }
}
