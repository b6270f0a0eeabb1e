/*
 * Asking a question without blocking. walsim_ask runs in a coroutine, and gives its jobs to the
 * page's workers as it would to MPI's ranks. While it waits for an outcome, the page has control.
 */
#include "api/answer.h"
#include "base/wasm.h"
#include "sim/engine/coroutine.h"
#include "sim/study/job.h"

enum {
    STACK_SIZE = 8 << 20
};

typedef struct {
    question_t *question;
    failure_t *failure;
    remote_t remote;
    coroutine_t page;
    coroutine_t asking;
    const job_outcome_t *outcome;
    int rounds;       /* that have begun */
    picos_t run_time; /* of the first job */
    char stack[STACK_SIZE];
} inquiry_t;

/* `locks` is 0 for a job that is no point of the first curve. */
IMPORTED("host", "send") void host_send(const job_t *job, size_t size, int locks);
/* `answer` is NULL after a failure. */
IMPORTED("host", "finish") void host_finish(answer_t *answer);

/* The first round has each count once. A fit of a short benchmark adds those of a long run. */
static void send(void *context, const job_t *job)
{
    inquiry_t *inquiry = context;
    const server_config_t *config = &job->blueprint.config;

    if (job->number == 0 && inquiry->rounds++ == 0)
        inquiry->run_time = config->run_time;
    host_send(job, sizeof *job,
              inquiry->rounds == 1 && config->run_time == inquiry->run_time
                  ? config->insertion_locks
                  : 0);
}

static void receive(void *context, job_outcome_t *outcome)
{
    inquiry_t *inquiry = context;

    coroutine_switch(&inquiry->asking, &inquiry->page);
    *outcome = *inquiry->outcome;
}

static void ask(void *argument)
{
    inquiry_t *inquiry = argument;

    host_finish(walsim_ask(inquiry->question, inquiry->failure));
    coroutine_switch(&inquiry->asking, &inquiry->page);
}

/* Goes on until the next outcome is needed, or the question is finished. The first is NULL. */
EXPORTED("web_resume") void web_resume(inquiry_t *inquiry, const job_outcome_t *outcome)
{
    inquiry->outcome = outcome;
    coroutine_switch(&inquiry->page, &inquiry->asking);
}

/* The caller frees it. NULL without memory. */
EXPORTED("web_inquiry")
inquiry_t *web_inquiry(question_t *question, int most_jobs, failure_t *failure)
{
    inquiry_t *inquiry = malloc(sizeof *inquiry);

    if (inquiry == NULL) {
        fail_no_memory(failure);
        return NULL;
    }
    inquiry->question = question;
    inquiry->failure = failure;
    inquiry->remote = (remote_t){1, most_jobs, send, receive, inquiry};
    inquiry->rounds = 0;
    inquiry->page = (coroutine_t){0};
    question->study.remote = &inquiry->remote;
    coroutine_prepare(&inquiry->asking, (stack_span_t){inquiry->stack, STACK_SIZE}, ask, inquiry);
    return inquiry;
}

EXPORTED("web_outcome_size") size_t web_outcome_size(void)
{
    return sizeof(job_outcome_t);
}

/* In a worker. Returns the replication's TPS. */
EXPORTED("web_run") double web_run(const job_t *job, job_outcome_t *outcome)
{
    *outcome = job_run(job);
    return outcome->succeeded ? tally_tps(&outcome->replication.measured) : 0;
}
