/*
 * Common random numbers give two simulations the same work, but any change of a cost soon changes
 * who meets whom, so a small step measures only noise. Here every run steps all the costs, each up
 * or down by its column of a Hadamard matrix. Every run then tells of every slope, and can be
 * brief.
 */
#include "calibrate/fit/slopes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STEP 0.6          /* either way, in prior deviations... */
#define LONGEST_STEP 0.35 /* ...but at most a factor of two from end to end */
#define LEAST_NOISE 1e-4
#define LEAST_EFFECT 0.03 /* in tolerances: less cannot move the fit */
#define SLOPE_DOUBT 0.5   /* how far a slope may be off at another place, as a share of it */

enum {
    SPARE_COLUMNS = 8, /* at least; what shows in them is noise */
    FEWEST_RUNS = 32,
};

/* The runs around one anchor. Each cost that applies there has a column of signs. */
typedef struct {
    size_t first; /* in the batch */
    size_t runs;
    size_t columns;                /* that are in use, from 1 */
    double variance[METRIC_COUNT]; /* of a column's effect, by chance */
    size_t column;                 /* of the cost at hand... */
    double effect[METRIC_COUNT];   /* ...and what a step of it does */
} anchor_t;

typedef struct {
    problem_t *problem;
    const double *scores;
    bool refining;
    double *steps;     /* for each cost; 0 for one that is not stepped */
    double *moved;     /* scratch: a score for each cost */
    anchor_t *anchors; /* indexed by point */
    batch_t batch;
} survey_t;

bool slopes_see(const problem_t *problem, size_t cost)
{
    for (size_t i = 0; i < problem->observation_count; i++)
        if (problem_slopes(problem, i)[cost] != 0)
            return true;
    return false;
}

static bool is_anchor(const problem_t *problem, size_t point)
{
    return problem->anchors[point] == point;
}

static bool is_stepped_at(const survey_t *survey, size_t cost, size_t point)
{
    const problem_t *problem = survey->problem;

    return survey->steps[cost] != 0 && is_anchor(problem, point) &&
           cost_applies(&problem->costs[cost], &problem->points[point].scenario);
}

/* Near a limit, both ends of a step move away from it. */
static double stepped_score(const survey_t *survey, size_t cost, double sign)
{
    const cost_t *limited = &survey->problem->costs[cost];
    const double step = survey->steps[cost];
    const double middle = fmin(fmax(survey->scores[cost], cost_lowest_score(limited) + step),
                               cost_highest_score(limited) - step);

    return middle + sign * step;
}

/*
 * In Sylvester's matrix the product of two columns is a third, so two costs that act together look
 * like another. Refining deals the columns out from the other end, and so meets other look-alikes.
 */
static double sign_in(const survey_t *survey, const anchor_t *anchor, size_t run, size_t column)
{
    return __builtin_parityl(run & (survey->refining ? anchor->runs - column : column)) ? -1 : 1;
}

static void plan_anchor(survey_t *survey, size_t point)
{
    const problem_t *problem = survey->problem;
    anchor_t *anchor = &survey->anchors[point];

    *anchor = (anchor_t){.first = survey->batch.count, .runs = FEWEST_RUNS};
    for (size_t j = 0; j < problem->cost_count; j++)
        anchor->columns += is_stepped_at(survey, j, point);
    while (anchor->runs <= anchor->columns + SPARE_COLUMNS)
        anchor->runs *= 2;
    for (size_t run = 0; run < anchor->runs; run++) {
        memcpy(survey->moved, survey->scores, problem->cost_count * sizeof(double));
        for (size_t j = 0, column = 0; j < problem->cost_count; j++)
            if (is_stepped_at(survey, j, point))
                survey->moved[j] = stepped_score(survey, j, sign_in(survey, anchor, run, ++column));

        const scenario_t scenario = problem_scenario(problem, point, survey->moved);
        batch_add(&survey->batch, &scenario);
    }
}

static double effect_of(const survey_t *survey, const anchor_t *anchor, size_t column,
                        metric_t metric)
{
    double sum = 0;

    for (size_t run = 0; run < anchor->runs; run++)
        sum += sign_in(survey, anchor, run, column) *
               result_on_scale(&survey->batch.results[anchor->first + run], metric);
    return sum / (double)anchor->runs;
}

static void read_noise(survey_t *survey)
{
    problem_t *problem = survey->problem;

    for (size_t point = 0; point < problem->point_count; point++) {
        anchor_t *anchor = &survey->anchors[point];

        for (metric_t metric = 0; metric < METRIC_COUNT && is_anchor(problem, point); metric++)
            for (size_t spare = anchor->columns + 1; spare < anchor->runs; spare++)
                anchor->variance[metric] += pow(effect_of(survey, anchor, spare, metric), 2) /
                                            (double)(anchor->runs - anchor->columns - 1);
    }
    for (size_t i = 0; i < problem->observation_count; i++) {
        const observation_t *observation = &problem->observations[i];
        const anchor_t *anchor = &survey->anchors[problem->anchors[observation->point]];

        problem->noise[i] = sqrt(anchor->variance[observation->metric] * (double)anchor->runs);
    }
}

/* The share of a cost's effect on a metric that is believed: 0 if noise could have made it. */
static double credit(const survey_t *survey, size_t cost, metric_t metric)
{
    double count = 0;
    double chi_square = 0;

    for (size_t point = 0; point < survey->problem->point_count; point++)
        if (is_stepped_at(survey, cost, point)) {
            const anchor_t *anchor = &survey->anchors[point];

            count++;
            chi_square += pow(anchor->effect[metric], 2) /
                          (anchor->variance[metric] + LEAST_NOISE * LEAST_NOISE);
        }
    return chi_square > 1.5 * count + 3 * sqrt(2 * count) ? 1 - count / chi_square : 0;
}

static void read_cost(survey_t *survey, size_t cost)
{
    problem_t *problem = survey->problem;
    double credits[METRIC_COUNT];
    double size = 0;

    for (size_t point = 0; point < problem->point_count; point++) {
        anchor_t *anchor = &survey->anchors[point];
        const bool stepped = is_stepped_at(survey, cost, point);

        anchor->column += stepped;
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
            anchor->effect[metric] =
                stepped ? effect_of(survey, anchor, anchor->column, metric) : 0;
    }
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        credits[metric] = credit(survey, cost, metric);

    for (size_t i = 0; i < problem->observation_count; i++) {
        const observation_t *observation = &problem->observations[i];
        const anchor_t *anchor = &survey->anchors[problem->anchors[observation->point]];
        double *slope = &problem_slopes(problem, i)[cost];
        double found = credits[observation->metric] * anchor->effect[observation->metric] /
                       survey->steps[cost];

        if (!cost_applies(&problem->costs[cost], &problem->points[observation->point].scenario))
            found = 0;
        *slope = survey->refining ? (*slope + found) / 2 : found;
        size = hypot(size, *slope / observation->tolerance);
    }
    for (size_t i = 0; i < problem->observation_count && size < LEAST_EFFECT; i++)
        problem_slopes(problem, i)[cost] = 0;
}

static bool run_survey(survey_t *survey, failure_t *failure)
{
    problem_t *problem = survey->problem;

    for (size_t j = 0; j < problem->cost_count; j++) {
        const cost_t *cost = &problem->costs[j];

        if (!survey->refining || slopes_see(problem, j))
            survey->steps[j] = fmin(fmin(STEP, LONGEST_STEP / cost_prior_deviation(cost->id)),
                                    (cost_highest_score(cost) - cost_lowest_score(cost)) / 2);
    }
    for (size_t point = 0; point < problem->point_count; point++)
        if (is_anchor(problem, point))
            plan_anchor(survey, point);
    if (!problem_run(problem, &survey->batch, (thoroughness_t){1, true},
                     survey->refining ? "Refining the slopes" : "Screening the costs", failure))
        return false;
    read_noise(survey);
    for (size_t j = 0; j < problem->cost_count; j++)
        if (survey->steps[j] != 0)
            read_cost(survey, j);
    return true;
}

static bool measure(problem_t *problem, const double *scores, bool refining, failure_t *failure)
{
    survey_t survey = {.problem = problem,
                       .scores = scores,
                       .refining = refining,
                       .steps = calloc(problem->cost_count, sizeof(double)),
                       .moved = calloc(problem->cost_count, sizeof(double)),
                       .anchors = calloc(problem->point_count, sizeof(anchor_t))};
    bool ok = survey.steps != NULL && survey.moved != NULL && survey.anchors != NULL
                  ? run_survey(&survey, failure)
                  : fail_no_memory(failure);

    free(survey.steps);
    free(survey.moved);
    free(survey.anchors);
    batch_free(&survey.batch);
    return ok;
}

bool slopes_screen(problem_t *problem, const double *scores, failure_t *failure)
{
    return measure(problem, scores, false, failure);
}

bool slopes_refine(problem_t *problem, const double *scores, failure_t *failure)
{
    return measure(problem, scores, true, failure);
}

void slopes_update(problem_t *problem, const trial_t *from, const trial_t *to)
{
    for (size_t i = 0; i < problem->observation_count; i++) {
        const observation_t *observation = &problem->observations[i];
        const result_t *after = &to->results[observation->point];
        double *slopes = problem_slopes(problem, i);
        double surprise = result_on_scale(after, observation->metric) -
                          result_on_scale(&from->results[observation->point], observation->metric);
        double variance = 2 * trial_noise(problem, to, i) + pow(observation->tolerance / 2, 2);

        for (size_t j = 0; j < problem->cost_count; j++) {
            double expected = slopes[j] * (to->scores[j] - from->scores[j]);

            surprise -= expected;
            variance += pow(SLOPE_DOUBT * expected, 2);
        }
        /* Each slope takes the blame in proportion to its doubt, so one of 0 stays 0. */
        for (size_t j = 0; j < problem->cost_count; j++)
            slopes[j] += pow(SLOPE_DOUBT * slopes[j], 2) * (to->scores[j] - from->scores[j]) *
                         surprise / variance;
    }
}
