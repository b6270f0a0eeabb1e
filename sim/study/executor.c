#include "sim/study/executor.h"

#include <omp.h>

#include "base/c_locale.h"

typedef struct {
    const work_t *work;
    const study_options_t *options;

    /* Guarded by the critical section executor. */
    size_t taken;
    size_t done;
    size_t first_failed; /* SIZE_MAX if none has */
    failure_t *failure;
} execution_t;

/* Pieces are taken in order, and none after a failure, so all before the first failure are run. */
static bool take(execution_t *execution, size_t *number)
{
    bool taken = false;

#pragma omp critical(executor)
    {
        taken = execution->taken < execution->work->count && execution->first_failed == SIZE_MAX;
        *number = execution->taken;
        execution->taken += taken;
    }
    return taken;
}

static void finish(execution_t *execution, const job_outcome_t *outcome)
{
    const study_options_t *options = execution->options;
    const work_t *work = execution->work;

    if (outcome->succeeded && work->keep_outcome != NULL)
        work->keep_outcome(work->context, outcome);
#pragma omp critical(executor)
    {
        if (!outcome->succeeded && outcome->number < execution->first_failed) {
            execution->first_failed = outcome->number;
            *execution->failure = outcome->failure;
        }
        if (options->progress != NULL && work->planned > 0)
            options->progress(options->progress_context, ++execution->done, work->planned);
    }
}

static bool take_job(execution_t *execution, job_t *job)
{
    job_outcome_t refusal = {0};

    if (!take(execution, &refusal.number))
        return false;
    job->number = refusal.number;
    if (execution->work->make_job(execution->work->context, job->number, job, &refusal.failure))
        return true;
    finish(execution, &refusal);
    return false;
}

static void work_here(execution_t *execution)
{
    const work_t *work = execution->work;
    job_outcome_t outcome;
    job_t job;

    while (work->run_here != NULL ? take(execution, &outcome.number) : take_job(execution, &job)) {
        if (work->run_here != NULL)
            outcome.succeeded = work->run_here(work->context, outcome.number, &outcome.failure);
        else
            outcome = job_run(&job);
        finish(execution, &outcome);
    }
}

/* Keeps the other processes' threads busy. No job is left out, even after a failure. */
static void delegate(execution_t *execution, const remote_t *remote)
{
    job_t job = {0};
    job_outcome_t outcome;

    for (int out = 0;; out--) {
        for (; out < remote->threads && take_job(execution, &job); out++)
            remote->send(remote->context, &job);
        if (out == 0)
            return;
        remote->receive(remote->context, &outcome);
        finish(execution, &outcome);
    }
}

bool execute(const work_t *work, const study_options_t *options, failure_t *failure)
{
    const remote_t *remote =
        work->run_here == NULL && options->remote != NULL && options->remote->threads > 0
            ? options->remote
            : NULL;
    execution_t execution = {work, options, 0, work->done, SIZE_MAX, failure};

    /* The thread that delegates mostly sleeps, so it comes on top of those that work. */
#pragma omp parallel num_threads(study_threads(options) + (remote != NULL))
    {
        const locale_t before = c_locale_enter();

        if (remote != NULL && omp_get_thread_num() == 0)
            delegate(&execution, remote);
        else
            work_here(&execution);
        c_locale_leave(before);
    }
    return execution.first_failed == SIZE_MAX;
}
