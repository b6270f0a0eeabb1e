/*
 * The array of running transactions (procarray.c). A commit removes itself under an exclusive lock,
 * so that no transaction can end while a snapshot is being taken, which could make the snapshot
 * inconsistent.
 *
 * Three things read the array under a shared lock: taking a snapshot, asking whether a transaction
 * still runs, and finding the oldest snapshot. Each costs more with more connections, because the
 * array is longer and more of its cache lines have changed. Meanwhile nobody can commit.
 */
#include "model/server.h"

/* ProcGlobal->xids is dense: sixteen backends to a cache line. */
static void read_running_xids(proc_t *proc)
{
    const int backends = proc->config->clients;

    machine_read_array(proc->task, proc->server->xact->running_xids,
                       (size_t)backends * sizeof(xid_t));
    machine_compute(proc->task, proc->config->costs.proc_entry * backends);
}

/* The IDs of running subtransactions lie in their PGPROCs, each on a line of its own. */
static void read_running_subxids(proc_t *proc)
{
    const server_t *server = proc->server;
    const size_t backends = (size_t)proc->config->clients;

    if (!proc->config->workload.has_savepoints)
        return;
    machine_read_array(proc->task, server->has_subxids, backends);
    machine_read_chosen(proc->task, &server->pgprocs->subxids, sizeof(pgproc_t), backends,
                        server->has_subxids);
}

static void advertise_xmin(proc_t *proc, xid_t xmin)
{
    machine_write(proc->task, &proc->shared->xmin);
    STORE_UNLOCKED(proc->shared->xmin, xmin);
}

/* GetSnapshotData */
void get_snapshot_data(proc_t *proc)
{
    PROFILE_AS(proc->task, GetSnapshotData);
    xact_ctl_t *xact = proc->server->xact;
    const activity_t before = machine_activity(proc->task, ACTIVITY_PROC_ARRAY);

    proc->counters.accesses[ACCESS_SNAPSHOT]++;
    lwlock_acquire(proc, &xact->proc_array.lock, LW_SHARED);
    machine_read(proc->task, &xact->completions);
    /* If nobody has finished since, the last snapshot is still right. */
    if (xact->completions != proc->snapshot_completions) {
        proc->snapshot_completions = xact->completions;
        read_running_xids(proc);
        read_running_subxids(proc);
    }
    proc->recent_xmin = xact->oldest_running;
    /* A statement inside a function leaves the xmin of the one that called it. */
    if (proc->shared->xmin == 0)
        advertise_xmin(proc, proc->recent_xmin);
    lwlock_release(proc, &xact->proc_array.lock, LW_SHARED);
    machine_activity(proc->task, before);
}

/* SnapshotResetXmin */
void snapshot_release(proc_t *proc)
{
    if (proc->shared->xmin != 0)
        advertise_xmin(proc, 0);
}

/* TransactionIdIsInProgress, for a transaction too recent to be judged without the array. */
void transaction_id_is_in_progress(proc_t *proc)
{
    PROFILE_AS(proc->task, TransactionIdIsInProgress);
    xact_ctl_t *xact = proc->server->xact;
    const activity_t before = machine_activity(proc->task, ACTIVITY_PROC_ARRAY);

    proc->counters.accesses[ACCESS_IN_PROGRESS_SCAN]++;
    lwlock_acquire(proc, &xact->proc_array.lock, LW_SHARED);
    machine_read(proc->task, &xact->completions);
    read_running_xids(proc);
    read_running_subxids(proc);
    lwlock_release(proc, &xact->proc_array.lock, LW_SHARED);
    machine_activity(proc->task, before);
}

/* ComputeXidHorizons. Each xmin is on a line of its own, which its owner keeps writing. */
static void compute_xid_horizons(proc_t *proc)
{
    PROFILE_AS(proc->task, ComputeXidHorizons);
    const server_t *server = proc->server;
    const activity_t before = machine_activity(proc->task, ACTIVITY_PROC_ARRAY);

    proc->counters.accesses[ACCESS_HORIZON_SCAN]++;
    lwlock_acquire(proc, &server->xact->proc_array.lock, LW_SHARED);
    read_running_xids(proc);
    machine_read_each(proc->task, &server->pgprocs->xmin, sizeof(pgproc_t),
                      (size_t)proc->config->clients);
    proc->maybe_needed = server->xact->oldest_running;
    for (int i = 0; i < proc->config->clients; i++) {
        const xid_t xmin = LOAD_UNLOCKED(server->pgprocs[i].xmin);
        if (xmin != 0 && xmin < proc->maybe_needed)
            proc->maybe_needed = xmin;
    }
    proc->horizons_xmin = proc->recent_xmin;
    lwlock_release(proc, &server->xact->proc_array.lock, LW_SHARED);
    machine_activity(proc->task, before);
}

/* GlobalVisTestIsRemovableXid: only an ID between the backend's two bounds needs the array. */
bool xid_is_removable(proc_t *proc, xid_t xid)
{
    if (xid >= proc->maybe_needed && xid < proc->recent_xmin &&
        proc->recent_xmin != proc->horizons_xmin)
        compute_xid_horizons(proc);
    return xid < proc->maybe_needed;
}

static xid_t find_oldest_running(const proc_t *proc)
{
    const xact_ctl_t *xact = proc->server->xact;
    xid_t oldest = xact->latest_completed + 1;

    for (int i = 0; i < proc->config->clients; i++) {
        const xid_t xid = LOAD_UNLOCKED(xact->running_xids[i]);
        if (xid != 0 && xid < oldest)
            oldest = xid;
    }
    return oldest;
}

void subxids_advertise(proc_t *proc, pgproc_t *owner, bool has_any)
{
    uint8_t *state = &proc->server->has_subxids[owner->number];

    machine_write(proc->task, &owner->subxids);
    machine_write(proc->task, state);
    STORE_UNLOCKED(*state, has_any);
}

/* ProcArrayEndTransactionInternal */
static void clear_xid(proc_t *leader, pgproc_t *member)
{
    xact_ctl_t *xact = leader->server->xact;
    const xid_t xid = member->xid;

    ASSERT(leader->task, xid != 0);
    machine_write(leader->task, &xact->running_xids[member->number]);
    STORE_UNLOCKED(xact->running_xids[member->number], 0);
    machine_write(leader->task, &member->xid);
    STORE_UNLOCKED(member->xid, 0);
    if (leader->server->has_subxids[member->number])
        subxids_advertise(leader, member, false);
    machine_write(leader->task, &xact->completions);
    xact->completions++;
    if (xact->latest_completed < member->subxids)
        xact->latest_completed = member->subxids;
    if (xid <= xact->oldest_running)
        xact->oldest_running = find_oldest_running(leader);
}

/* ProcArrayEndTransaction */
void proc_array_end_transaction(proc_t *proc)
{
    PROFILE_AS(proc->task, ProcArrayEndTransaction);
    xact_ctl_t *xact = proc->server->xact;
    const group_update_t group = {&xact->proc_array.lock, &xact->proc_array_group,
                                  WAIT_PROC_ARRAY_GROUP};
    const activity_t before = machine_activity(proc->task, ACTIVITY_PROC_ARRAY);

    group_update(proc, &group, clear_xid);
    machine_activity(proc->task, before);
}

/*
 * MinimumActiveBackends. Whether that many others are in a write transaction and not blocked. It
 * takes no lock.
 */
bool minimum_active_backends(proc_t *proc, int minimum)
{
    int active = 0;
    for (int i = 0; i < proc->config->clients && active < minimum; i++) {
        const pgproc_t *other = &proc->server->pgprocs[i];
        machine_read(proc->task, &other->xid);
        if (other != proc->shared && LOAD_UNLOCKED(other->xid) != 0 &&
            LOAD_UNLOCKED(other->waits_for) == NULL)
            active++;
    }
    return active >= minimum;
}
