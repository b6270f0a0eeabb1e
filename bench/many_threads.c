/*
 * What a command would gain from 64 threads. Its jobs run here one by one and are timed, and a
 * clock moves as if 64 took them. All other work counts as serial, even what OpenMP would share.
 *
 * Usage: OMP_THREAD_LIMIT=1 many_threads recommend|calibrate|explain [OPTION]...
 */
#include <gsl/gsl_errno.h>
#include <omp.h>
#include <string.h>

#include "cli/arguments.h"
#include "sim/study/job.h"

enum {
    THREADS = 64
};

typedef struct {
    job_outcome_t outcomes[THREADS];
    double ends[THREADS];
    int running;
    double now;
    double in_jobs;
} crew_t;

extern const command_t recommend_command, calibrate_command, explain_command;

static void send(void *context, const job_t *job)
{
    crew_t *crew = context;
    const double start = omp_get_wtime();

    crew->outcomes[crew->running] = job_run(job);
    const double length = omp_get_wtime() - start;
    crew->ends[crew->running++] = crew->now + length;
    crew->in_jobs += length;
}

static void receive(void *context, job_outcome_t *outcome)
{
    crew_t *crew = context;
    int first = 0;

    for (int i = 1; i < crew->running; i++)
        first = crew->ends[i] < crew->ends[first] ? i : first;
    *outcome = crew->outcomes[first];
    crew->now = crew->ends[first];
    crew->outcomes[first] = crew->outcomes[--crew->running];
    crew->ends[first] = crew->ends[crew->running];
}

int main(int argc, char **argv)
{
    const command_t *const commands[] = {&recommend_command, &calibrate_command, &explain_command,
                                         NULL};
    crew_t crew = {0};
    const remote_t remote = {0, THREADS, send, receive, &crew};
    call_t call = {.commands = commands, .argc = argc, .argv = argv};
    failure_t failure = {.message = "expected recommend, calibrate or explain"};

    gsl_set_error_handler_off();
    for (size_t i = 0; argc > 1 && commands[i] != NULL; i++)
        call.command = strcmp(commands[i]->name, argv[1]) == 0 ? commands[i] : call.command;
    bool ran =
        call.command != NULL && arguments_parse(&call, &failure) && call_open(&call, &failure);
    const double start = omp_get_wtime();

    if (ran) {
        call.question->study.remote = &remote;
        ran = call.command->run(&call, &failure);
    }
    const double whole = omp_get_wtime() - start;
    call_close(&call);
    arguments_free(&call);
    if (ran)
        fprintf(stderr, "%.1f times, with %.1f%% outside the jobs\n",
                whole / (whole - crew.in_jobs + crew.now), 100 * (1 - crew.in_jobs / whole));
    else
        fprintf(stderr, "%s\n", failure.message);
    return !ran;
}
