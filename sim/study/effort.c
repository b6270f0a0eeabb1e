/* Times a few short simulations, and extrapolates to the whole study. */
#include "sim/study/effort.h"

#include <math.h>
#include <omp.h>

#include "sim/study/estimate.h"
#include "sim/study/job.h"

#define TIMED_INTERVAL (10 * PICOS_PER_MS)
#define WARNING_SECONDS 600.0 /* seconds */

/* Work is timed if it exceeds this many replications, or this many simulated CPU-seconds. */
#define MANY_REPLICATIONS 2000.0
#define MANY_CPU_SECONDS 20000.0
#define USUAL_SECONDS 0.5

enum {
    /* A prime, so that the timed scenarios do not fall in step with a sweep's lists. */
    MOST_TIMED = 7
};

/*
 * Estimates this host's seconds for one replication. If the duration is given, it simulates two
 * short intervals and extrapolates from the second.
 */
static bool time_replication(const scenario_t *scenario, const study_options_t *options,
                             double *seconds, failure_t *failure)
{
    simulation_t simulation;
    const double start = omp_get_wtime();

    if (!simulation_open(&simulation, scenario, options->seed, (observer_t){0}, failure))
        return false;
    if (options->duration == 0) {
        simulation_warm_up(&simulation);
        *seconds = whole_per_warm_up(&simulation, false) * (omp_get_wtime() - start);
    } else {
        const picos_t interval =
            study_duration(options) < TIMED_INTERVAL ? study_duration(options) : TIMED_INTERVAL;

        simulated_run_until(simulation.machine, interval);
        const double warm = omp_get_wtime();
        simulated_run_until(simulation.machine, 2 * interval);
        *seconds = (omp_get_wtime() - warm) * (double)study_duration(options) / (double)interval;
    }
    simulation_close(&simulation);
    return true;
}

static void warn(double seconds, notes_t *notes)
{
    const double hours = seconds / 3600;
    const char *shorter =
        "or more; fewer scenarios, a shorter --duration or fewer --replications take less";

    if (hours < 1.5)
        notes_add(notes, "this will take about %.0f minutes, %s", seconds / 60, shorter);
    else
        notes_add(notes, "this will take about %.1f %s, %s", hours < 48 ? hours : hours / 24,
                  hours < 48 ? "hours" : "days", shorter);
}

bool study_warn_if_long(const scenario_t *scenarios, size_t count, double studies,
                        const study_options_t *options, failure_t *failure)
{
    const double finer = options->replications == 0 ? study_effort(options) : 1;
    const double each =
        studies * fmin(STUDY_MAX_REPLICATIONS,
                       estimate_start(scenarios, options).wanted * fmax(1, finer / 4));
    const double jobs = each * (double)count;
    const double duration = options->duration > 0 ? options->duration / SECOND : USUAL_SECONDS;
    const double threads = fmin(study_threads(options), omp_get_num_procs()) +
                           (options->remote != NULL ? options->remote->threads : 0);
    const size_t timed = count < MOST_TIMED ? count : MOST_TIMED;
    double size = 0;
    double total = 0;

    for (size_t i = 0; i < count; i++)
        size += each * duration * scenario_cpus(&scenarios[i]);
    for (size_t i = 0; i < timed && (size > MANY_CPU_SECONDS || jobs > MANY_REPLICATIONS); i++) {
        double seconds = 0;

        if (!time_replication(&scenarios[(2 * i + 1) * count / (2 * timed)], options, &seconds,
                              failure))
            return false;
        total += seconds / (double)timed * jobs / fmin(threads, jobs);
    }
    if (total >= WARNING_SECONDS)
        warn(total, options->notes);
    return true;
}
