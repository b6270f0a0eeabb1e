/*
 * Replications finish in any order, but their results are added up in a fixed one, so the sums do
 * not depend on the threads. The nth replication of every scenario has the same seed (common random
 * numbers), so scenarios are compared on the same work.
 */
#include "sim/study/round.h"

#include <stdlib.h>

#include "sim/study/executor.h"

enum {
    BATCH_SIZE = 4096, /* for each process */
};

typedef struct {
    estimate_t *estimate;
    int number; /* among the estimate's replications */
    replication_t replication;
} entry_t;

typedef struct {
    const study_options_t *options;
    entry_t *entries;
} round_t;

size_t round_size(estimate_t *const *estimates, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += (size_t)(estimates[i]->wanted - estimates[i]->done);
    return size;
}

static bool make_job(void *context, size_t number, job_t *job, failure_t *failure)
{
    const round_t *round = context;
    const entry_t *entry = &round->entries[number];

    job->plan = (replication_plan_t){
        .seed = study_seed(round->options, entry->estimate->first_seed + entry->number),
        .duration = study_duration(round->options),
        .brief = entry->estimate->brief,
        .least_measured = entry->estimate->least_measured,
    };
    return blueprint_make(&entry->estimate->scenario, &job->blueprint, failure);
}

static void keep_outcome(void *context, const job_outcome_t *outcome)
{
    ((round_t *)context)->entries[outcome->number].replication = outcome->replication;
}

static bool run_entries(const round_t *round, work_t *work, failure_t *failure)
{
    if (!execute(work, round->options, failure))
        return false;
    for (size_t i = 0; i < work->count; i++)
        estimate_add(round->entries[i].estimate, &round->entries[i].replication);
    work->done += work->count;
    work->count = 0;
    return true;
}

bool round_run(estimate_t *const *estimates, size_t count, const study_options_t *options,
               size_t *finished, failure_t *failure)
{
    const size_t size = round_size(estimates, count);
    const size_t most = BATCH_SIZE * study_processes(options);
    round_t round = {options, calloc((size < most ? size : most) + 1, sizeof(entry_t))};
    work_t work = {0, &round, make_job, keep_outcome, NULL, *finished, *finished + size};
    bool succeeded = true;

    if (round.entries == NULL)
        return fail_no_memory(failure);
    /*
     * Run every scenario's first replication before any second, so that a whole curve shows early.
     */
    for (size_t left = size; succeeded && left > 0;) {
        for (size_t i = 0; succeeded && i < count; i++) {
            if (estimates[i]->begun >= estimates[i]->wanted)
                continue;
            round.entries[work.count++] =
                (entry_t){.estimate = estimates[i], .number = estimates[i]->begun++};
            left--;
            if (work.count == most)
                succeeded = run_entries(&round, &work, failure);
        }
    }
    succeeded = succeeded && run_entries(&round, &work, failure);
    *finished = work.done;
    free(round.entries);
    return succeeded;
}
