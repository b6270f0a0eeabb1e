/* Jobs as plain bytes, for other processes to run. */
#include <string.h>

#include "api/handle.h"
#include "base/c_locale.h"

static void send_job(void *context, const job_t *job)
{
    const walsim_workers_t *workers = context;
    const server_config_t *config = &job->blueprint.config;

    workers->send(workers->context,
                  &(walsim_job_t){job, job->number, config->insertion_locks,
                                  (double)config->run_time / (double)PICOS_PER_NS / SECOND});
}

static void receive_outcome(void *context, job_outcome_t *outcome)
{
    const walsim_workers_t *workers = context;

    workers->receive(workers->context, outcome);
}

void walsim_use_workers(walsim_t *walsim, const walsim_workers_t *workers)
{
    const bool are_usable = workers != NULL && workers->send != NULL && workers->receive != NULL &&
                            workers->processes > 0 && workers->threads > 0;

    if (walsim == NULL)
        return;
    walsim->workers = are_usable ? *workers : (walsim_workers_t){0};
    walsim->remote = (remote_t){walsim->workers.processes, walsim->workers.threads, send_job,
                                receive_outcome, &walsim->workers};
}

size_t walsim_job_size(void)
{
    return sizeof(job_t);
}

size_t walsim_outcome_size(void)
{
    return sizeof(job_outcome_t);
}

/* The caller's bytes need not be aligned, so they are copied. */
double walsim_run_job(const void *job, void *outcome)
{
    const locale_t before = c_locale_enter();
    job_t copy;

    memcpy(&copy, job, sizeof copy);
    const job_outcome_t result = job_run(&copy);
    memcpy(outcome, &result, sizeof result);
    c_locale_leave(before);
    return result.succeeded ? tally_tps(&result.replication.measured) : 0;
}
