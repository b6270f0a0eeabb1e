/*
 * Finds the bottleneck from samples of what every backend is doing.
 *
 * A backend that waits for a lock is really held up by whatever the lock's holder is doing, and the
 * holder may be waiting too. So we follow each chain of waits to its end, and charge the wait to
 * the cause that we find there.
 *
 * Waiting costs throughput only if it leaves CPUs idle or keeps them spinning, so causes are ranked
 * by the CPUs that they lose. If all causes together lose few, the bottleneck is the CPUs
 * themselves, or else the clients that fail to keep them busy.
 *
 * Something is a bottleneck only if removing it would raise throughput. So a wait counts for no
 * more than its share of the clients' time, and a queue for the insertion locks is not the
 * bottleneck if the WAL is already being written as fast as it can be.
 */
#include "sim/study/bottleneck.h"

#include <math.h>

#define MAX_WAIT_CHAIN 8
/* Waits are the bottleneck only if together they lose this share of the usable CPUs. */
#define SIGNIFICANT_LOSS 0.15
#define SATURATED_SHARE 0.8
#define FEW_PAGES 0.01 /* a share of the WAL pages that are written */

static cause_t cause_of(activity_t activity)
{
    static const cause_t causes[ACTIVITY_COUNT] = {
        [ACTIVITY_QUERY] = CAUSE_CPU,
        [ACTIVITY_INSERT] = CAUSE_INSERTION_LOCKS,
        [ACTIVITY_RESERVE] = CAUSE_RESERVATION,
        [ACTIVITY_PAGE_INIT] = CAUSE_WAL_BUFFER_MAPPING,
        [ACTIVITY_SCAN] = CAUSE_INSERTION_SCAN,
        [ACTIVITY_SCAN_READ] = CAUSE_INSERTION_SCAN,
        [ACTIVITY_WRITE] = CAUSE_WAL_WRITE,
        [ACTIVITY_SYNC] = CAUSE_FLUSH,
        [ACTIVITY_XID] = CAUSE_XID_GENERATION,
        [ACTIVITY_PROC_ARRAY] = CAUSE_PROC_ARRAY,
        [ACTIVITY_CLOG] = CAUSE_CLOG,
        [ACTIVITY_LOCK_MANAGER] = CAUSE_LOCK_MANAGER,
        [ACTIVITY_PAGE] = CAUSE_PAGE_LOCKS,
        [ACTIVITY_ROW_WAIT] = CAUSE_ROW_LOCKS,
        [ACTIVITY_EXTEND] = CAUSE_EXTENSION,
        [ACTIVITY_BUFFER_MAPPING] = CAUSE_BUFFER_MAPPING,
        [ACTIVITY_NEW_SEGMENT] = CAUSE_NEW_SEGMENTS,
        [ACTIVITY_REPLICATION] = CAUSE_REPLICATION,
        [ACTIVITY_STATISTICS] = CAUSE_STATISTICS,
        [ACTIVITY_MICROBENCHMARK] = CAUSE_SHARED_COUNTER,
        [ACTIVITY_ALL_LOCKS] = CAUSE_ALL_LOCKS,
    };
    return causes[activity];
}

/*
 * Follows a backend's chain of waits to its end. The chain also ends at a lock that is free,
 * because its waiters are then only slow to wake, and that is a cost of the lock itself.
 */
static cause_t root_cause(const server_t *server, const proc_t *proc)
{
    cause_t cause = CAUSE_CPU;
    bool ring_full = false;

    for (int length = 0; length < MAX_WAIT_CHAIN; length++) {
        const cause_t own = cause_of(simulated_view(proc->task).activity);
        const lwlock_t *lock = proc->sleeps_on;

        ring_full |= proc->ring_full;
        cause = own == CAUSE_CPU ? cause : own;
        if (lock == NULL || (lock->state.value & LW_HOLDERS) == 0)
            break;
        proc = &server->procs[lock->last_holder];
    }
    return ring_full && cause != CAUSE_NEW_SEGMENTS ? CAUSE_WAL_BUFFERS : cause;
}

/*
 * Whether a running backend is doing work that grows with contention or with full WAL buffers, and
 * not work that its transaction needs.
 */
static bool is_wasting(const proc_t *proc, task_view_t view)
{
    const bool waking_up = view.wait != WAIT_NONE && view.wait != WAIT_IO_WAL_WRITE;

    if (waking_up || proc->ring_full)
        return true;
    switch (view.activity) {
    case ACTIVITY_RESERVE:
    case ACTIVITY_SCAN:
    case ACTIVITY_SCAN_READ:
    case ACTIVITY_LOCK_MANAGER:
    case ACTIVITY_PROC_ARRAY:
    case ACTIVITY_CLOG:
    case ACTIVITY_PAGE:
    case ACTIVITY_ROW_WAIT:
    case ACTIVITY_BUFFER_MAPPING:
    case ACTIVITY_STATISTICS:
    case ACTIVITY_MICROBENCHMARK:
        return true;
    default:
        return false;
    }
}

void bottleneck_sample(const simulation_t *simulation, tally_t *tally)
{
    const server_t *server = simulation->server;

    tally->samples++;
    for (int i = 0; i < server->config.clients; i++) {
        const proc_t *proc = &server->procs[i];
        const task_view_t view = simulated_view(proc->task);

        tally->queued_in_faults += view.queues_in_fault;
        if (view.activity == ACTIVITY_QUERY)
            continue;
        if (view.state == TASK_SLEEPING)
            tally->waiting[root_cause(server, proc)]++;
        else if (view.state == TASK_RUNNING && is_wasting(proc, view))
            tally->wasting[root_cause(server, proc)]++;
    }
}

/* How many CPUs a cause keeps from useful work, on average. */
static double lost_cpus(const tally_t *tally, const scenario_t *scenario, cause_t cause)
{
    const double cpus_per_client = scenario_busy_cpus(scenario) / scenario->value[SETTING_CLIENTS];
    double waiting = 0;

    if (tally->samples == 0)
        return 0;
    for (cause_t each = 0; each < CAUSE_COUNT; each++)
        waiting += tally->waiting[each] / tally->samples;

    /* Divide the idle CPUs among the waiting backends that could have used them. */
    const double idle = tally->accounts.cpu_idle / tally->time;
    const double weight = fmin(cpus_per_client, waiting > idle ? idle / waiting : 1);
    return (weight * tally->waiting[cause] + tally->wasting[cause]) / tally->samples;
}

/*
 * Decides what to blame when backends wait for room in the WAL buffers. If the disk is saturated,
 * buffers of any size would fill, so the flush is to blame. If backends seldom have to write a page
 * themselves, they are only waiting for a write that was due anyway.
 */
static cause_t cause_of_full_ring(const tally_t *tally, const scenario_t *scenario)
{
    const double rate = tally->wal_bytes / tally->time * (double)PICOS_PER_SECOND;

    if (scenario_flag(scenario, SETTING_FSYNC) &&
        rate >= SATURATED_SHARE * scenario->value[SETTING_DISK_BANDWIDTH])
        return CAUSE_FLUSH;
    if (tally->wal_buffers_full * WAL_PAGE_SIZE >= FEW_PAGES * tally->wal_bytes)
        return CAUSE_WAL_BUFFERS;
    return lost_cpus(tally, scenario, CAUSE_FLUSH) > lost_cpus(tally, scenario, CAUSE_WAL_WRITE)
               ? CAUSE_FLUSH
               : CAUSE_WAL_WRITE;
}

/* Backends that queue in a page fault use no CPU, but their context switches keep the CPUs busy. */
static bool faults_dominate(const tally_t *tally, double usable)
{
    const double running =
        tally->accounts.role[ROLE_BACKEND].overhead[OVERHEAD_FAULT] / tally->time;

    return running >= SIGNIFICANT_LOSS * usable ||
           tally->queued_in_faults > usable / 2 * tally->samples;
}

/*
 * Only one process at a time copies WAL to the kernel and flushes it. If that takes most of the
 * time, returns the slower of the two steps. Otherwise returns CAUSE_UNKNOWN.
 */
static cause_t saturated_writing(const tally_t *tally, const scenario_t *scenario)
{
    const double rate = tally->wal_bytes / tally->time * (double)PICOS_PER_SECOND;
    const double copying = rate / scenario->value[SETTING_WRITE_RATE];
    const double flushing =
        scenario_flag(scenario, SETTING_FSYNC) ? rate / scenario->value[SETTING_DISK_BANDWIDTH] : 0;

    if (copying + flushing < SATURATED_SHARE)
        return CAUSE_UNKNOWN;
    return flushing > copying ? CAUSE_FLUSH : CAUSE_WAL_WRITE;
}

/* The cause that costs most, leaving one out. */
static cause_t worst_cause(const tally_t *tally, const scenario_t *scenario, cause_t left_out)
{
    cause_t worst = CAUSE_CPU;

    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
        if (cause != left_out &&
            lost_cpus(tally, scenario, cause) > lost_cpus(tally, scenario, worst))
            worst = cause;
    return worst == CAUSE_WAL_BUFFERS ? cause_of_full_ring(tally, scenario) : worst;
}

static bool cpus_are_saturated(const tally_t *tally, const scenario_t *scenario)
{
    return tally->accounts.cpu_idle / tally->time < (1 - SATURATED_SHARE) * scenario_cpus(scenario);
}

cause_t bottleneck_behind_locks(const tally_t *tally, const scenario_t *scenario)
{
    if (saturated_writing(tally, scenario) != CAUSE_UNKNOWN)
        return saturated_writing(tally, scenario);
    if (faults_dominate(tally, scenario_busy_cpus(scenario)))
        return CAUSE_PAGE_FAULTS;
    return cpus_are_saturated(tally, scenario)
               ? CAUSE_CPU
               : worst_cause(tally, scenario, CAUSE_INSERTION_LOCKS);
}

cause_t bottleneck_find(const tally_t *tally, const scenario_t *scenario)
{
    const double usable = scenario_busy_cpus(scenario);
    const cause_t worst = worst_cause(tally, scenario, CAUSE_COUNT);
    const cause_t writing = saturated_writing(tally, scenario);
    double lost = 0;

    if (scenario_has_rate(scenario) && !tally_is_overloaded(tally, scenario))
        return CAUSE_RATE;
    if (tally->accounts.throttled >= SIGNIFICANT_LOSS * tally->time)
        return CAUSE_CPU_LIMIT;
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
        lost += lost_cpus(tally, scenario, cause);
    if (lost >= SIGNIFICANT_LOSS * usable)
        return worst == CAUSE_INSERTION_LOCKS && writing != CAUSE_UNKNOWN ? writing : worst;
    if (faults_dominate(tally, usable))
        return CAUSE_PAGE_FAULTS;
    return cpus_are_saturated(tally, scenario) ? CAUSE_CPU : CAUSE_CLIENTS;
}

static scope_t scope_of(cause_t cause)
{
    switch (cause) {
    case CAUSE_INSERTION_LOCKS:
    case CAUSE_RESERVATION:
    case CAUSE_INSERTION_SCAN:
    case CAUSE_WAL_BUFFERS:
    case CAUSE_WAL_BUFFER_MAPPING:
    case CAUSE_ALL_LOCKS:
        return SCOPE_INSERTION;
    case CAUSE_WAL_WRITE:
    case CAUSE_FLUSH:
    case CAUSE_NEW_SEGMENTS:
    case CAUSE_REPLICATION:
        return SCOPE_WAL;
    default:
        return SCOPE_ALL;
    }
}

/* Waits for rows are left out, because they would count the row holder's time a second time. */
double bottleneck_time_share(const tally_t *tally, const scenario_t *scenario, scope_t scope)
{
    const account_t *backends = &tally->accounts.role[ROLE_BACKEND];
    double inside = 0;
    double active = backends->state[TASK_RUNNING] / tally->time;

    for (activity_t activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (scope_of(cause_of(activity)) <= scope)
            inside += backends->activity[activity] / tally->time;
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++) {
        const double waiting =
            cause != CAUSE_ROW_LOCKS ? tally->waiting[cause] / tally->samples : 0;

        active += waiting;
        inside += scope_of(cause) <= scope ? waiting : 0;
    }
    return scope != SCOPE_ALL && active > 0
               ? fmin(1, inside / fmin(active, scenario_cpus(scenario)))
               : 1;
}

double bottleneck_share(const tally_t *tally, const scenario_t *scenario, cause_t cause)
{
    double held = tally->waiting[cause] + tally->wasting[cause];

    if (cause == CAUSE_CPU_LIMIT)
        return tally->accounts.throttled / tally->time;
    if (cause != CAUSE_WAL_BUFFERS && cause == cause_of_full_ring(tally, scenario))
        held += tally->waiting[CAUSE_WAL_BUFFERS] + tally->wasting[CAUSE_WAL_BUFFERS];
    if (cause != CAUSE_INSERTION_LOCKS && cause == bottleneck_behind_locks(tally, scenario))
        held += tally->waiting[CAUSE_INSERTION_LOCKS] + tally->wasting[CAUSE_INSERTION_LOCKS];
    return held / tally->samples / scenario->value[SETTING_CLIENTS];
}
