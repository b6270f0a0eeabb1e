/*
 * 1. Screen the costs, and descend on the slopes found.
 * 2. If that led far, other costs may matter now: go back to 1.
 * 3. Refine the slopes, and descend again. Only here are the replications of full length.
 *
 * A step of a descent solves the surrogate, simulates its answer, and corrects the slopes by the
 * outcome. Every limit here counts steps, never seconds, so a fit is repeatable.
 */
#include "calibrate/fit/search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "calibrate/fit/slopes.h"
#include "calibrate/fit/surrogate.h"

#define FIRST_REACH 2.0 /* in prior deviations */
#define FAR 2.5
#define LEAST_GAIN 0.1 /* of the sum of squares: less is not worth a simulation */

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
    trial->scores = calloc(problem->cost_count + 1, sizeof *trial->scores);
    trial->results = NULL;
    return trial->scores != NULL;
}

void trial_free(trial_t *trial)
{
    free(trial->scores);
    free(trial->results);
    *trial = (trial_t){0};
}

/* The user may have said how well a point is to be simulated. */
static thoroughness_t thoroughness_for(const problem_t *problem, bool brief)
{
    const study_options_t *options = &problem->simulator->options;
    const int share =
        (int)fmin(MAX_REPLICATIONS, ceil(REPLICATIONS_PER_TRIAL / (double)problem->point_count));

    if (options->replications > 0 || (options->precision > 0 && !brief))
        return (thoroughness_t){0};
    return (thoroughness_t){brief ? BRIEF_PER_FULL * share : share, brief};
}

static bool simulate(problem_t *problem, trial_t *trial, bool brief, failure_t *failure)
{
    const thoroughness_t thoroughness = thoroughness_for(problem, brief);
    batch_t batch = {0};

    for (size_t i = 0; i < problem->point_count; i++) {
        scenario_t scenario = problem_scenario(problem, i, trial->scores);
        batch_add(&batch, &scenario);
    }

    bool ok = problem_run(problem, &batch, thoroughness, "Trying new costs", failure);
    trial->brief = thoroughness.brief;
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

/* What the noise of the simulations adds to the sum of squares: no step can win that back. */
static double noise_loss(const problem_t *problem, const trial_t *trial)
{
    double sum = 0;

    for (size_t i = 0; i < problem->observation_count; i++) {
        const observation_t *observation = &problem->observations[i];

        if (observation->metric == METRIC_TPS)
            sum += trial_noise(problem, trial, i) / pow(observation->tolerance, 2);
    }
    return sum / sqrt((double)problem->point_count);
}

static bool descend(problem_t *problem, trial_t *best, trial_t *next, failure_t *failure)
{
    double reach = FIRST_REACH;

    for (int step = 0, rejections = 0; step < MAX_STEPS && rejections < MAX_REJECTIONS; step++) {
        double loss = surrogate_loss(problem, best, best->scores);

        if (!surrogate_solve(problem, best, reach, next->scores, failure))
            return false;
        if (loss - surrogate_loss(problem, best, next->scores) <
            LEAST_GAIN + noise_loss(problem, best))
            break;
        if (!simulate(problem, next, best->brief, failure))
            return false;
        slopes_update(problem, best, next);
        if (surrogate_loss(problem, next, next->scores) < loss) {
            trial_t worse = *best;

            *best = *next;
            *next = worse;
        } else {
            reach = longest_move(problem, best->scores, next->scores) / 3;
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
        memcpy(screened_at, best->scores, problem->cost_count * sizeof *screened_at);
        if (!slopes_screen(problem, best->scores, failure) ||
            !descend(problem, best, next, failure))
            return false;
        if (longest_move(problem, screened_at, best->scores) < FAR)
            break;
    }
    return slopes_refine(problem, best->scores, failure) &&
           (!best->brief || simulate(problem, best, false, failure)) &&
           descend(problem, best, next, failure);
}

bool search(problem_t *problem, trial_t *best, failure_t *failure)
{
    trial_t next = {0};
    trial_t screened = {0};
    bool ok =
        trial_open(best, problem) && trial_open(&next, problem) && trial_open(&screened, problem)
            ? run_search(problem, best, &next, screened.scores, failure)
            : fail_no_memory(failure);

    trial_free(&next);
    trial_free(&screened);
    return ok;
}
