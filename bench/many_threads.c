/*
 * What a command would gain from 64 threads. This program has an executor of its own, in place of
 * sim/study/executor.c. It runs the pieces of work one by one and times them, and moves a clock as
 * if 64 threads took them in their order. All other work counts as serial.
 *
 * It prints a second figure, for which only the pieces that another process could run count as
 * parallel. That leaves out the profile of an explanation.
 *
 * Usage: many_threads recommend|calibrate|explain [OPTION]...
 */
#include <gsl/gsl_errno.h>
#include <math.h>
#include <omp.h>
#include <string.h>

#include "api/question.h"
#include "cli/arguments.h"
#include "sim/study/executor.h"

enum {
    THREADS = 64
};

/* Seconds that 64 threads would have saved. It is the context of the options' progress report. */
typedef struct {
    double on_jobs;
    double on_others;
} savings_t;

extern const command_t recommend_command, calibrate_command, explain_command;

static bool run_piece(const work_t *work, size_t number, failure_t *failure)
{
    job_t job = {.number = number};

    if (work->run_here != NULL)
        return work->run_here(work->context, number, failure);
    if (!work->make_job(work->context, number, &job, failure))
        return false;

    const job_outcome_t outcome = job_run(&job);
    if (outcome.succeeded)
        work->keep_outcome(work->context, &outcome);
    else
        *failure = outcome.failure;
    return outcome.succeeded;
}

bool execute(const work_t *work, const study_options_t *options, failure_t *failure)
{
    savings_t *savings = options->progress_context;
    double free_at[THREADS] = {0};
    double in_turn = 0;
    double end = 0;

    for (size_t number = 0; number < work->count; number++) {
        const double start = omp_get_wtime();
        int first = 0;

        if (!run_piece(work, number, failure))
            return false;
        const double length = omp_get_wtime() - start;
        for (int i = 1; i < THREADS; i++)
            first = free_at[i] < free_at[first] ? i : first;
        free_at[first] += length;
        in_turn += length;
        end = fmax(end, free_at[first]);
    }
    *(work->run_here != NULL ? &savings->on_others : &savings->on_jobs) += in_turn - end;
    return true;
}

int main(int argc, char **argv)
{
    const command_t *const commands[] = {&recommend_command, &calibrate_command, &explain_command,
                                         NULL};
    savings_t savings = {0};
    call_t call = {.commands = commands, .argc = argc, .argv = argv};
    failure_t failure = {.message = "expected recommend, calibrate or explain"};

    gsl_set_error_handler_off();
    call.settings = walsim_list(NULL, "settings", NULL, NULL);
    for (size_t i = 0; argc > 1 && commands[i] != NULL; i++)
        call.command = strcmp(commands[i]->name, argv[1]) == 0 ? commands[i] : call.command;
    bool ran =
        call.command != NULL && arguments_parse(&call, &failure) && call_open(&call, &failure);
    const double start = omp_get_wtime();

    if (ran) {
        call.question->study.progress_context = &savings;
        ran = call_run(&call, &failure);
    }
    const double whole = omp_get_wtime() - start;
    call_close(&call);
    arguments_free(&call);
    walsim_answer_free(call.settings);
    if (ran)
        fprintf(stderr, "%.1f times (%.1f by the jobs alone)\n",
                whole / (whole - savings.on_jobs - savings.on_others),
                whole / (whole - savings.on_jobs));
    else
        fprintf(stderr, "%s\n", failure.message);
    return !ran;
}
