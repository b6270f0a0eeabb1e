/*
 * A trust-region search that uses few simulations, because they are slow and noisy.
 *
 * 1. Screen: measure the slopes of all costs (slopes.c), and descend along them.
 * 2. If some cost moved far, other costs may matter at the new position, so go back to 1.
 * 3. Refine the slopes and descend again. Only this descent uses replications of full length.
 *
 * Each step of a descent solves the linearized problem (surrogate.c), simulates its solution, and
 * corrects the slopes by the outcome. A step that does not lower the loss is rejected, and the
 * trust region shrinks. All limits count steps and not seconds, so that a fit is repeatable.
 */
#include "calibrate/fit/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "calibrate/fit/slopes.h"
#include "calibrate/fit/surrogate.h"

#define INITIAL_RADIUS 2.0 /* of the trust region, in prior standard deviations */
/* Screen again if a z-score has moved this far. */
#define RESCREEN_SD 2.5
#define MIN_IMPROVEMENT 0.1 /* a smaller fall in the sum of squares is not worth a simulation */

enum {
    MAX_SCREENINGS = 3,
    MAX_STEPS = 5,
    MAX_REJECTIONS = 2,
    /* A trial has about this many replications over all its points. */
    REPLICATIONS_PER_TRIAL = 16,
    MAX_REPLICATIONS = 8,
    BRIEF_PER_FULL = 2,
};

static bool trial_open(trial_t *trial, const problem_t *problem)
{
    trial->z_scores = calloc(problem->cost_count + 1, sizeof *trial->z_scores);
    trial->results = NULL;
    return trial->z_scores != NULL;
}

void trial_free(trial_t *trial)
{
    free(trial->z_scores);
    free(trial->results);
    *trial = (trial_t){0};
}

/* Chooses the number of replications, unless the user has set it or asked for a precision. */
static batch_effort_t effort_for(const problem_t *problem, bool brief)
{
    const study_options_t *options = &problem->simulator->options;
    const int share =
        (int)fmin(MAX_REPLICATIONS, ceil(REPLICATIONS_PER_TRIAL / (double)problem->point_count));

    if (options->replications > 0 || (options->precision > 0 && !brief))
        return (batch_effort_t){0};
    return (batch_effort_t){brief ? BRIEF_PER_FULL * share : share, brief};
}

static bool simulate(problem_t *problem, trial_t *trial, bool brief, failure_t *failure)
{
    const batch_effort_t effort = effort_for(problem, brief);
    batch_t batch = {0};

    for (size_t i = 0; i < problem->point_count; i++) {
        scenario_t scenario = problem_scenario(problem, i, trial->z_scores);
        batch_add(&batch, &scenario);
    }

    bool ok = problem_run(problem, &batch, effort, "Trying new costs", failure);
    trial->brief = effort.brief;
    free(trial->results);
    trial->results = batch.results;
    batch.results = NULL;
    batch_free(&batch);
    return ok;
}

static double longest_move(const problem_t *problem, const double *from, const double *to)
{
    double longest = 0;

    for (size_t j = 0; j < problem->cost_count; j++)
        longest = fmax(longest, fabs(to[j] - from[j]));
    return longest;
}

/* An allowance for simulation noise in the sum of squares, which no step can remove. */
static double noise_loss(const problem_t *problem, const trial_t *trial)
{
    double sum = 0;

    for (size_t i = 0; i < problem->observation_count; i++) {
        const fit_observation_t *observation = &problem->observations[i];

        if (observation->metric == METRIC_TPS)
            sum += trial_noise(problem, trial, i) / pow(observation->tolerance, 2);
    }
    return sum / sqrt((double)problem->point_count);
}

static bool descend(problem_t *problem, trial_t *best, trial_t *next, failure_t *failure)
{
    double radius = INITIAL_RADIUS;

    for (int step = 0, rejections = 0; step < MAX_STEPS && rejections < MAX_REJECTIONS; step++) {
        double loss = surrogate_loss(problem, best, best->z_scores);

        if (!surrogate_solve(problem, best, radius, next->z_scores, failure))
            return false;
        if (loss - surrogate_loss(problem, best, next->z_scores) <
            MIN_IMPROVEMENT + noise_loss(problem, best))
            break;
        if (!simulate(problem, next, best->brief, failure))
            return false;
        slopes_update(problem, best, next);
        if (surrogate_loss(problem, next, next->z_scores) < loss) {
            trial_t worse = *best;

            *best = *next;
            *next = worse;
        } else {
            radius = longest_move(problem, best->z_scores, next->z_scores) / 3;
            rejections++;
        }
    }
    return true;
}

static bool run_search(problem_t *problem, trial_t *best, trial_t *next, double *screened_at,
                       failure_t *failure)
{
    if (!simulate(problem, best, problem->cost_count > 0, failure))
        return false;
    if (problem->cost_count == 0)
        return true;
    for (int round = 0; round < MAX_SCREENINGS; round++) {
        memcpy(screened_at, best->z_scores, problem->cost_count * sizeof *screened_at);
        if (!slopes_screen(problem, best->z_scores, failure) ||
            !descend(problem, best, next, failure))
            return false;
        if (longest_move(problem, screened_at, best->z_scores) < RESCREEN_SD)
            break;
    }
    return slopes_refine(problem, best->z_scores, failure) &&
           (!best->brief || simulate(problem, best, false, failure)) &&
           descend(problem, best, next, failure);
}

bool search(problem_t *problem, trial_t *best, failure_t *failure)
{
    trial_t next = {0};
    trial_t screened = {0};
    bool ok =
        trial_open(best, problem) && trial_open(&next, problem) && trial_open(&screened, problem)
            ? run_search(problem, best, &next, screened.z_scores, failure)
            : fail_no_memory(failure);

    trial_free(&next);
    trial_free(&screened);
    return ok;
}
