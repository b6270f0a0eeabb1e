/* The working set is linked into a few random circular chains, and each step follows them all. */
#include "sim/native/work.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

#include "sim/native/clock.h"

/* Many short timings, so that preemption spoils few of them and does not move the median. */
enum {
    TIMINGS = 301,
    STEPS_PER_TIMING = 4096
};

/* A program's structures span several lines, which lets the processor fetch some of them early. */
enum {
    RUN_LINES = 2
};

struct work_line {
    _Alignas(CACHE_LINE_SIZE) const work_line_t *next;
};

bool work_create(walk_t *work, double bytes, gsl_rng *random)
{
    const size_t runs = WORK_CHAINS + (size_t)bytes / sizeof(work_line_t) / RUN_LINES;
    work_line_t *lines = aligned_alloc(RUN_LINES * sizeof *lines, runs * RUN_LINES * sizeof *lines);

    *work = (walk_t){.lines = lines, .line_count = runs * RUN_LINES};
    if (lines == NULL)
        return false;

    /* Link each run of lines into one of the circular chains, after a random earlier member. */
    for (size_t i = 0; i < runs; i++) {
        work_line_t *first = &lines[i * RUN_LINES];
        work_line_t *last = first + RUN_LINES - 1;
        for (work_line_t *line = first; line < last; line++)
            line->next = line + 1;
        if (i < WORK_CHAINS) {
            work->at[i] = last->next = first;
            continue;
        }
        const size_t earlier =
            gsl_rng_uniform_int(random, i / WORK_CHAINS) * WORK_CHAINS + i % WORK_CHAINS;
        work_line_t *before = &lines[earlier * RUN_LINES + RUN_LINES - 1];
        last->next = before->next;
        before->next = first;
    }
    return true;
}

void work_free(walk_t *work)
{
    free(work->lines);
    work->lines = NULL;
}

void work_run(walk_t *work, uint64_t steps)
{
    const work_line_t *first = work->at[0];
    const work_line_t *second = work->at[1];
    const work_line_t *third = work->at[2];

    for (; steps > 0; steps--) {
        first = first->next;
        second = second->next;
        third = third->next;
    }
    work->at[0] = first;
    work->at[1] = second;
    work->at[2] = third;
    /* The compiler may neither drop the walk nor move it past a reading of the clock. */
    __asm__ volatile("" : : "r"(first), "r"(second), "r"(third) : "memory");
}

double work_step_time(walk_t *work)
{
    double timings[TIMINGS];

    work_run(work, work->line_count);
    for (int i = 0; i < TIMINGS; i++) {
        const moment_t start = moment_now();
        work_run(work, STEPS_PER_TIMING);
        timings[i] = (double)time_since(start);
    }
    return gsl_stats_median(timings, 1, TIMINGS) / STEPS_PER_TIMING;
}
