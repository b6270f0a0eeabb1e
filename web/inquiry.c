/*
 * Asking a question without blocking. walsim_ask runs in a coroutine, and gives its jobs to the
 * page's workers as it would to MPI's ranks. While it waits for an outcome, the page has control.
 */
#include <stdlib.h>
#include <string.h>

#include "base/failure.h"
#include "base/wasm.h"
#include "sim/engine/coroutine.h"

enum {
    STACK_SIZE = 8 << 20
};

typedef struct {
    const walsim_question_t *question;
    walsim_error_t *error;
    coroutine_t page;
    coroutine_t asking;
    const void *outcome;
    int rounds;      /* that have begun */
    double run_time; /* of the first job */
    char stack[STACK_SIZE];
} inquiry_t;

/* `locks` is 0 for a job that is no point of the first curve. */
IMPORTED("host", "send") void host_send(const void *job, size_t size, int locks);

/* `answer` is NULL after a failure. */
IMPORTED("host", "finish") void host_finish(walsim_answer_t *answer);

/* The first round has each count once. A fit of a short benchmark adds those of a long run. */
static void send(void *context, const walsim_job_t *job)
{
    inquiry_t *inquiry = context;

    if (job->number == 0 && inquiry->rounds++ == 0)
        inquiry->run_time = job->run_time;
    host_send(job->bytes, walsim_job_size(),
              inquiry->rounds == 1 && job->run_time == inquiry->run_time ? job->locks : 0);
}

static void receive(void *context, void *outcome)
{
    inquiry_t *inquiry = context;

    coroutine_switch(&inquiry->asking, &inquiry->page);
    memcpy(outcome, inquiry->outcome, walsim_outcome_size());
}

static void ask(void *argument)
{
    inquiry_t *inquiry = argument;

    host_finish(walsim_ask(inquiry->question, inquiry->error));
    coroutine_switch(&inquiry->asking, &inquiry->page);
}

/* Goes on until the next outcome is needed, or the question is finished. The first is NULL. */
EXPORTED("web_resume") void web_resume(inquiry_t *inquiry, const void *outcome)
{
    inquiry->outcome = outcome;
    coroutine_switch(&inquiry->page, &inquiry->asking);
}

/* The caller frees it. NULL without memory. */
EXPORTED("web_inquiry")
inquiry_t *web_inquiry(walsim_t *walsim, const walsim_question_t *question, int most_jobs,
                       walsim_error_t *error)
{
    inquiry_t *inquiry = malloc(sizeof *inquiry);

    if (inquiry == NULL) {
        fail_no_memory(error);
        return NULL;
    }
    inquiry->question = question;
    inquiry->error = error;
    inquiry->rounds = 0;
    inquiry->page = (coroutine_t){0};
    walsim_use_workers(walsim, &(walsim_workers_t){1, most_jobs, send, receive, inquiry});
    coroutine_prepare(&inquiry->asking, (stack_span_t){inquiry->stack, STACK_SIZE}, ask, inquiry);
    return inquiry;
}
