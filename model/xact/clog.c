/*
 * The commit log: two bits for each transaction, in a small cache of pages (clog.c, slru.c).
 *
 * Up to version 16 one lock guards the whole cache, and finding a page is a search through all of
 * it. From 17 there is a lock for each bank of 16 buffers. That does not spread out commits,
 * because concurrent transactions have IDs on the same page. They all need the same lock, and so
 * does anyone who looks up a recent transaction.
 *
 * Left out: starting the next page of pg_subtrans, which costs one transaction in 2,048 about 12
 * us.
 */
#include "model/server.h"

enum {
    ZERO_PAGE_RECORD_SIZE = 34,
    SLOTS_PER_LINE = 16,
};

static xid_t place_of(const proc_t *proc, xid_t xid)
{
    return xid + proc->server->xact->clog_phase;
}

static xid_t clog_page_of(const proc_t *proc, xid_t xid)
{
    return place_of(proc, xid) / XIDS_PER_CLOG_PAGE;
}

/* ExtendCLOG. The caller holds XidGenLock, so every new transaction waits for this WAL record. */
void clog_extend(proc_t *proc, xid_t xid)
{
    lwlock_t *lock = &proc->server->xact->clog_banks->lock;
    if (place_of(proc, xid) % XIDS_PER_CLOG_PAGE != 0)
        return;

    lwlock_acquire(proc, lock, LW_EXCLUSIVE);
    machine_compute(proc->task, proc->config->costs.clog_extend);
    xlog_insert(proc, ZERO_PAGE_RECORD_SIZE);
    lwlock_release(proc, lock, LW_EXCLUSIVE);
}

static size_t slot_lines(const proc_t *proc)
{
    const int lines = (clog_bank_size(proc->config) + SLOTS_PER_LINE - 1) / SLOTS_PER_LINE;
    return (size_t)(lines < CLOG_SLOT_LINES ? lines : CLOG_SLOT_LINES);
}

/* A pass over the first `share` of a bank's buffers. */
static void search(proc_t *proc, const cache_line_t *lines, double share)
{
    machine_read_each(proc->task, lines, sizeof *lines,
                      (size_t)(share * (double)(slot_lines(proc) - 1)) + 1);
    machine_compute(proc->task,
                    share * clog_bank_size(proc->config) * proc->config->costs.clog_slot);
}

/* The line that describes a page's buffer, in one of a bank's arrays. */
static const cache_line_t *slot_of(const proc_t *proc, const cache_line_t *lines, xid_t xid)
{
    return &lines[clog_page_of(proc, xid) % slot_lines(proc)];
}

/* SlruRecentlyUsed. Unless the page is the newest already, it writes even under a shared lock. */
static void mark_used(proc_t *proc, clog_bank_t *bank, xid_t xid)
{
    machine_read(proc->task, slot_of(proc, bank->states, xid));
    machine_read(proc->task, &bank->clock);
    machine_read(proc->task, slot_of(proc, bank->last_uses, xid));
    if (LOAD_UNLOCKED(bank->newest_page) == clog_page_of(proc, xid))
        return;
    STORE_UNLOCKED(bank->newest_page, clog_page_of(proc, xid));
    machine_write(proc->task, &bank->clock);
    machine_write(proc->task, slot_of(proc, bank->last_uses, xid));
}

/* TransactionIdSetPageStatusInternal */
static void set_status(proc_t *leader, pgproc_t *member)
{
    xact_ctl_t *xact = leader->server->xact;
    const xid_t on_page = place_of(leader, member->xid) % XIDS_PER_CLOG_PAGE;

    search(leader, xact->clog_banks->page_numbers, 0.5);
    mark_used(leader, xact->clog_banks, member->xid);
    machine_compute(leader->task, leader->config->costs.clog_status);
    machine_write(leader->task, &xact->clog_page[on_page / XIDS_PER_CLOG_BYTE]);
    if (!leader->config->synchronous_commit)
        machine_write(leader->task, &xact->clog_lsns[on_page / XIDS_PER_CLOG_LSN]);
    machine_write(leader->task, &xact->clog_dirty);
}

/* TransactionIdSetPageStatus */
void clog_set_committed(proc_t *proc)
{
    PROFILE_AS(proc->task, TransactionIdSetPageStatus);
    xact_ctl_t *xact = proc->server->xact;
    const group_update_t group = {&xact->clog_banks->lock, &xact->clog_group, WAIT_XACT_GROUP};
    const activity_t before = machine_activity(proc->task, ACTIVITY_CLOG);

    group_update(proc, &group, set_status);
    machine_activity(proc->task, before);
}

/* SimpleLruReadPage after a miss. It returns with the lock held exclusively. */
static void read_page_in(proc_t *proc, clog_bank_t *bank, xid_t xid)
{
    proc->counters.accesses[ACCESS_CLOG_READ]++;
    lwlock_acquire(proc, &bank->lock, LW_EXCLUSIVE);
    search(proc, bank->page_numbers, 1);
    /* SlruSelectLRUPage */
    machine_write(proc->task, &bank->clock);
    search(proc, bank->states, 1);
    search(proc, bank->last_uses, 1);
    machine_write(proc->task, slot_of(proc, bank->page_numbers, xid));
    machine_write(proc->task, slot_of(proc, bank->states, xid));
    machine_write(proc->task, &proc->server->xact->clog_dirty);
    machine_write(proc->task, slot_of(proc, bank->buffer_locks, xid));
    lwlock_release(proc, &bank->lock, LW_EXCLUSIVE);

    machine_system_call(proc->task, proc->config->costs.clog_read);
    lwlock_acquire(proc, &bank->lock, LW_EXCLUSIVE);
    machine_write(proc->task, slot_of(proc, bank->states, xid));
    machine_write(proc->task, slot_of(proc, bank->buffer_locks, xid));
}

/* Fetches the status and its LSN, which another core has usually written last. */
static void read_status(proc_t *proc, xid_t xid)
{
    const xact_ctl_t *xact = proc->server->xact;
    const xid_t on_page = place_of(proc, xid) % XIDS_PER_CLOG_PAGE;

    if (clog_page_of(proc, xid) == clog_page_of(proc, LOAD_UNLOCKED(xact->next_xid))) {
        machine_read(proc->task, &xact->clog_page[on_page / XIDS_PER_CLOG_BYTE]);
        machine_read(proc->task, &xact->clog_lsns[on_page / XIDS_PER_CLOG_LSN]);
    } else {
        machine_write(proc->task, &xact->old_clog_lines[xid % OLD_CLOG_LINES]);
    }
}

/* Banks are numbered back from the one that has the page in use. */
static clog_bank_t *bank_of(const proc_t *proc, xid_t xid)
{
    xact_ctl_t *xact = proc->server->xact;
    const xid_t age = clog_page_of(proc, LOAD_UNLOCKED(xact->next_xid)) - clog_page_of(proc, xid);
    const xid_t banks = (xid_t)(proc->config->clog_buffers / clog_bank_size(proc->config));

    return &xact->clog_banks[age % banks % CLOG_MAX_BANKS];
}

/* TransactionIdGetStatus, behind TransactionLogFetch's cache of one. */
void clog_look_up(proc_t *proc, xid_t xid, double miss_share)
{
    PROFILE_AS(proc->task, TransactionIdGetStatus);
    if (xid == proc->cached_status)
        return;

    clog_bank_t *bank = bank_of(proc, xid);
    const bool misses = miss_share > 0 && machine_random(proc->task, STREAM_PROTOCOL) < miss_share;
    const activity_t before = machine_activity(proc->task, ACTIVITY_CLOG);

    proc->cached_status = xid;
    proc->counters.accesses[ACCESS_CLOG_LOOKUP]++;
    lwlock_acquire(proc, &bank->lock, LW_SHARED);
    search(proc, bank->page_numbers, misses ? 1 : 0.5);
    if (misses) {
        lwlock_release(proc, &bank->lock, LW_SHARED);
        read_page_in(proc, bank, xid);
    } else {
        read_status(proc, xid);
    }
    mark_used(proc, bank, xid);
    machine_compute(proc->task, proc->config->costs.clog_status);
    lwlock_release(proc, &bank->lock, misses ? LW_EXCLUSIVE : LW_SHARED);
    machine_activity(proc->task, before);
}
