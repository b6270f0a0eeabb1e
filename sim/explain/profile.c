/* Inspects several replications in parallel, and condenses the sums into a profile. */
#include "sim/explain/profile.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/explain/cpu_profile.h"
#include "sim/explain/inspection.h"
#include "sim/study/executor.h"

enum {
    USUAL_REPLICATIONS = 4,
    MOST_REPLICATIONS = 64,
};

wait_event_t part_wait(part_t part)
{
    if (part == PART_SCANNERS)
        return WAIT_WAL_INSERT;
    return part < PART_FIRST_WAIT ? WAIT_NONE : (wait_event_t)(part - PART_FIRST_WAIT + 1);
}

label_t part_label(part_t part)
{
    static const label_t labels[PART_FIRST_WAIT] = {
        [PART_WORK] = {"working"},
        [PART_SPIN] = {"spinning"},
        [PART_TRANSFER] = {"cache-line transfers"},
        [PART_REFILL] = {"cache refills"},
        [PART_FAULT] = {"page faults"},
        [PART_SWITCH] = {"context switches"},
        [PART_NO_CPU] = {"waiting for a CPU"},
        [PART_OTHER_SLEEP] = {"commit_delay, other sleep"},
        [PART_SCANNERS] = {"LWLock:WALInsert (scanners)"},
    };

    if (part == part_of_wait(WAIT_WAL_INSERT))
        return (label_t){"LWLock:WALInsert (inserters)"};
    if (part < PART_FIRST_WAIT)
        return labels[part];

    label_t label;
    snprintf(label.text, sizeof label.text, "%s", wait_event_label(part_wait(part)));
    return label;
}

/* Converts times to shares, and moves the machine's overheads out of PART_WORK. */
static void divide_time(const inspection_t *seen, profile_t *profile)
{
    const double *overhead = seen->tally.accounts.role[ROLE_BACKEND].overhead;
    const double taken[PART_FIRST_WAIT] = {
        [PART_SPIN] = overhead[OVERHEAD_SPIN],
        [PART_TRANSFER] = overhead[OVERHEAD_TRANSFER],
        [PART_REFILL] = overhead[OVERHEAD_REFILL],
        [PART_FAULT] = overhead[OVERHEAD_FAULT],
        [PART_SWITCH] = fmax(0, overhead[OVERHEAD_SWITCH] - seen->waking),
    };
    double whole = 0;

    for (part_t part = 0; part < PART_COUNT; part++)
        whole += seen->time[part];
    for (part_t part = 0; whole > 0 && part < PART_COUNT; part++) {
        profile->time[part] = seen->time[part] / whole;
        profile->woken[part] = seen->woken[part] / whole;
    }
    for (part_t part = PART_WORK + 1; whole > 0 && part < PART_FIRST_WAIT; part++) {
        const double share = fmin(taken[part] / whole, profile->time[PART_WORK]);
        profile->time[part] += share;
        profile->time[PART_WORK] -= share;
    }
}

static int by_share(const void *left, const void *right)
{
    const holder_t *a = left;
    const holder_t *b = right;

    if (a->share == b->share)
        return strcmp(a->doing.text, b->doing.text);
    return a->share < b->share ? 1 : -1;
}

static void rank_holders(const inspection_t *seen, profile_t *profile)
{
    double sleepers = 0;

    for (int i = 0; i < seen->holder_count; i++)
        sleepers += seen->holders[i].share;
    for (int i = 0; i < seen->holder_count; i++)
        profile->holders[i] = (holder_t){seen->holders[i].doing, seen->holders[i].share / sleepers};
    profile->holder_count = seen->holder_count;
    profile->locks_held = seen->locks_held / seen->samples;
    qsort(profile->holders, (size_t)profile->holder_count, sizeof(holder_t), by_share);
}

static int by_stall(const void *left, const void *right)
{
    const hot_line_t *a = left;
    const hot_line_t *b = right;

    if (a->stall_us_per_txn == b->stall_us_per_txn)
        return strcmp(a->name, b->name);
    return a->stall_us_per_txn < b->stall_us_per_txn ? 1 : -1;
}

static void rank_lines(const inspection_t *seen, profile_t *profile)
{
    const double transactions = seen->tally.transactions;

    for (int i = 0; transactions > 0 && i < seen->traffic_count; i++) {
        const traffic_t *traffic = &seen->traffic[i];
        if (traffic->transfers == 0)
            continue;
        profile->lines[profile->line_count++] = (hot_line_t){
            .name = traffic->name,
            .lines = traffic->lines,
            .transfers_per_txn = traffic->transfers / transactions,
            .stall_us_per_txn = traffic->stall / (double)PICOS_PER_US / transactions,
            /* Transfers to readers can overlap, so the sum can exceed the time. */
            .busy = traffic->lines > 0 ? fmin(1, traffic->busiest / seen->tally.time) : NAN,
        };
    }
    qsort(profile->lines, (size_t)profile->line_count, sizeof(hot_line_t), by_stall);
}

static void summarise(const inspection_t *seen, const scenario_t *scenario, profile_t *profile)
{
    static const double fractions[PROFILE_PERCENTILES] = {0.5, 0.9, 0.99, 0.999};

    *profile = (profile_t){0};
    divide_time(seen, profile);
    rank_holders(seen, profile);
    rank_lines(seen, profile);
    cpu_profile_of(&seen->tally, scenario, profile->cpu_share);
    for (int i = 0; i < PROFILE_PERCENTILES; i++)
        profile->latency[i] =
            (percentile_t){fractions[i], latencies_percentile(&seen->latencies, fractions[i]) /
                                             (double)PICOS_PER_MS};
}

typedef struct {
    const scenario_t *scenario;
    const study_options_t *options;
    inspection_t *seen; /* in each replication */
} profiling_t;

static bool inspect_one(void *context, size_t number, failure_t *failure)
{
    const profiling_t *profiling = context;

    return inspect(profiling->scenario, study_seed(profiling->options, (int)number),
                   study_duration(profiling->options), &profiling->seen[number], failure);
}

bool profile_make(const scenario_t *scenario, const study_options_t *options, profile_t *profile,
                  failure_t *failure)
{
    const int wanted = options->replications > 0 ? options->replications : USUAL_REPLICATIONS;
    const size_t count = (size_t)(wanted < MOST_REPLICATIONS ? wanted : MOST_REPLICATIONS);
    profiling_t profiling = {scenario, options, calloc(count, sizeof(inspection_t))};
    const work_t work = {.count = count, .context = &profiling, .run_here = inspect_one};

    if (profiling.seen == NULL)
        return fail_no_memory(failure);
    const bool succeeded = execute(&work, options, failure);
    for (size_t i = 1; succeeded && i < count; i++)
        inspection_merge(profiling.seen, &profiling.seen[i]);
    if (succeeded)
        summarise(profiling.seen, scenario, profile);
    free(profiling.seen);
    return succeeded;
}
