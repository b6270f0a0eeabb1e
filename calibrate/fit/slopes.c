/*
 * Measures the Jacobian with a two-level factorial experiment.
 *
 * Finite differences with small steps do not work here. Common random numbers give two simulations
 * the same transactions, but any change in a cost soon changes which backends collide, so a small
 * step measures only noise. Instead, every run moves all the costs by a large step, each up or down
 * according to its column of a Hadamard matrix. The columns are orthogonal, so every run
 * contributes to every slope, and the runs can be brief.
 *
 * Some columns are assigned to no cost. Their apparent effects estimate the noise.
 */
#include "calibrate/fit/slopes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STEP_SD 0.6       /* in each direction, in prior standard deviations... */
#define MAX_LOG_STEP 0.35 /* ...but at most a factor of two from end to end */
#define MIN_NOISE 1e-4
#define MIN_EFFECT 0.03       /* in tolerances; a smaller effect cannot move the fit */
#define SLOPE_RELATIVE_SD 0.5 /* a slope's relative error when it is used at other z-scores */

enum {
    SPARE_COLUMNS = 8, /* the minimum number of columns that estimate the noise */
    MIN_RUNS = 32,
};

/* The runs around one anchor. Each cost that applies there has a column of signs. */
typedef struct {
    size_t first; /* the index of its first run in the batch */
    size_t runs;
    size_t columns;                /* how many are assigned to costs, starting at column 1 */
    double variance[METRIC_COUNT]; /* of a column's effect, due to noise alone */
    size_t column;                 /* the column of the cost that is being read... */
    double effect[METRIC_COUNT];   /* ...and the effect of one step in that cost */
} anchor_t;

typedef struct {
    problem_t *problem;
    const double *z_scores;
    bool refining;
    double *steps;     /* for each cost; 0 for one that is not stepped */
    double *moved;     /* scratch space: the z-scores of one run */
    anchor_t *anchors; /* indexed by point */
    batch_t batch;
} design_t;

bool cost_has_slopes(const problem_t *problem, size_t cost)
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

static bool is_stepped_at(const design_t *design, size_t cost, size_t point)
{
    const problem_t *problem = design->problem;

    return design->steps[cost] != 0 && is_anchor(problem, point) &&
           cost_applies(&problem->costs[cost], &problem->points[point].scenario);
}

/* Returns a cost's z-score in one run. Near a limit, both levels shift to stay within it. */
static double stepped_score(const design_t *design, size_t cost, double sign)
{
    const cost_t *limited = &design->problem->costs[cost];
    const double step = design->steps[cost];
    const double middle =
        fmin(fmax(design->z_scores[cost], cost_min_z(limited) + step), cost_max_z(limited) - step);

    return middle + sign * step;
}

/*
 * Returns an entry of Sylvester's Hadamard matrix. The product of two of its columns is a third, so
 * an interaction of two costs is aliased with another cost. Refining assigns the columns in reverse
 * order, so that it gets different aliases than screening did.
 */
static double sign_in(const design_t *design, const anchor_t *anchor, size_t run, size_t column)
{
    return __builtin_parityl(run & (design->refining ? anchor->runs - column : column)) ? -1 : 1;
}

static void plan_anchor(design_t *design, size_t point)
{
    const problem_t *problem = design->problem;
    anchor_t *anchor = &design->anchors[point];

    *anchor = (anchor_t){.first = design->batch.count, .runs = MIN_RUNS};
    for (size_t j = 0; j < problem->cost_count; j++)
        anchor->columns += is_stepped_at(design, j, point);
    while (anchor->runs <= anchor->columns + SPARE_COLUMNS)
        anchor->runs *= 2;
    for (size_t run = 0; run < anchor->runs; run++) {
        memcpy(design->moved, design->z_scores, problem->cost_count * sizeof(double));
        for (size_t j = 0, column = 0; j < problem->cost_count; j++)
            if (is_stepped_at(design, j, point))
                design->moved[j] = stepped_score(design, j, sign_in(design, anchor, run, ++column));

        const scenario_t scenario = problem_scenario(problem, point, design->moved);
        batch_add(&design->batch, &scenario);
    }
}

static double effect_of(const design_t *design, const anchor_t *anchor, size_t column,
                        metric_t metric)
{
    double sum = 0;

    for (size_t run = 0; run < anchor->runs; run++)
        sum += sign_in(design, anchor, run, column) *
               result_on_scale(&design->batch.results[anchor->first + run], metric);
    return sum / (double)anchor->runs;
}

static void read_noise(design_t *design)
{
    problem_t *problem = design->problem;

    for (size_t point = 0; point < problem->point_count; point++) {
        anchor_t *anchor = &design->anchors[point];

        for (metric_t metric = 0; metric < METRIC_COUNT && is_anchor(problem, point); metric++)
            for (size_t spare = anchor->columns + 1; spare < anchor->runs; spare++)
                anchor->variance[metric] += pow(effect_of(design, anchor, spare, metric), 2) /
                                            (double)(anchor->runs - anchor->columns - 1);
    }
    for (size_t i = 0; i < problem->observation_count; i++) {
        const fit_observation_t *observation = &problem->observations[i];
        const anchor_t *anchor = &design->anchors[problem->anchors[observation->point]];

        problem->noise[i] = sqrt(anchor->variance[observation->metric] * (double)anchor->runs);
    }
}

/*
 * Returns the factor, from 0 to 1, by which a cost's measured effect on a metric is shrunk. It is 0
 * unless a chi-square test over all anchors shows that the effect is more than noise.
 */
static double shrinkage(const design_t *design, size_t cost, metric_t metric)
{
    double count = 0;
    double chi_square = 0;

    for (size_t point = 0; point < design->problem->point_count; point++)
        if (is_stepped_at(design, cost, point)) {
            const anchor_t *anchor = &design->anchors[point];

            count++;
            chi_square +=
                pow(anchor->effect[metric], 2) / (anchor->variance[metric] + MIN_NOISE * MIN_NOISE);
        }
    return chi_square > 1.5 * count + 3 * sqrt(2 * count) ? 1 - count / chi_square : 0;
}

static void read_cost(design_t *design, size_t cost)
{
    problem_t *problem = design->problem;
    double shrinkages[METRIC_COUNT];
    double size = 0;

    for (size_t point = 0; point < problem->point_count; point++) {
        anchor_t *anchor = &design->anchors[point];
        const bool stepped = is_stepped_at(design, cost, point);

        anchor->column += stepped;
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
            anchor->effect[metric] =
                stepped ? effect_of(design, anchor, anchor->column, metric) : 0;
    }
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        shrinkages[metric] = shrinkage(design, cost, metric);

    for (size_t i = 0; i < problem->observation_count; i++) {
        const fit_observation_t *observation = &problem->observations[i];
        const anchor_t *anchor = &design->anchors[problem->anchors[observation->point]];
        double *slope = &problem_slopes(problem, i)[cost];
        double found = shrinkages[observation->metric] * anchor->effect[observation->metric] /
                       design->steps[cost];

        if (!cost_applies(&problem->costs[cost], &problem->points[observation->point].scenario))
            found = 0;
        *slope = design->refining ? (*slope + found) / 2 : found;
        size = hypot(size, *slope / observation->tolerance);
    }
    for (size_t i = 0; i < problem->observation_count && size < MIN_EFFECT; i++)
        problem_slopes(problem, i)[cost] = 0;
}

static bool run_design(design_t *design, failure_t *failure)
{
    problem_t *problem = design->problem;

    for (size_t j = 0; j < problem->cost_count; j++) {
        const cost_t *cost = &problem->costs[j];

        if (!design->refining || cost_has_slopes(problem, j))
            design->steps[j] = fmin(fmin(STEP_SD, MAX_LOG_STEP / cost_prior_deviation(cost->id)),
                                    (cost_max_z(cost) - cost_min_z(cost)) / 2);
    }
    for (size_t point = 0; point < problem->point_count; point++)
        if (is_anchor(problem, point))
            plan_anchor(design, point);
    if (!problem_run(problem, &design->batch, (batch_effort_t){1, true},
                     design->refining ? "Refining the slopes" : "Screening the costs", failure))
        return false;
    read_noise(design);
    for (size_t j = 0; j < problem->cost_count; j++)
        if (design->steps[j] != 0)
            read_cost(design, j);
    return true;
}

static bool measure(problem_t *problem, const double *z_scores, bool refining, failure_t *failure)
{
    design_t design = {.problem = problem,
                       .z_scores = z_scores,
                       .refining = refining,
                       .steps = calloc(problem->cost_count, sizeof(double)),
                       .moved = calloc(problem->cost_count, sizeof(double)),
                       .anchors = calloc(problem->point_count, sizeof(anchor_t))};
    bool ok = design.steps != NULL && design.moved != NULL && design.anchors != NULL
                  ? run_design(&design, failure)
                  : fail_no_memory(failure);

    free(design.steps);
    free(design.moved);
    free(design.anchors);
    batch_free(&design.batch);
    return ok;
}

bool slopes_screen(problem_t *problem, const double *z_scores, failure_t *failure)
{
    return measure(problem, z_scores, false, failure);
}

bool slopes_refine(problem_t *problem, const double *z_scores, failure_t *failure)
{
    return measure(problem, z_scores, true, failure);
}

void slopes_update(problem_t *problem, const trial_t *from, const trial_t *to)
{
    for (size_t i = 0; i < problem->observation_count; i++) {
        const fit_observation_t *observation = &problem->observations[i];
        const result_t *after = &to->results[observation->point];
        double *slopes = problem_slopes(problem, i);
        double prediction_error =
            result_on_scale(after, observation->metric) -
            result_on_scale(&from->results[observation->point], observation->metric);
        double variance = 2 * trial_noise(problem, to, i) + pow(observation->tolerance / 2, 2);

        for (size_t j = 0; j < problem->cost_count; j++) {
            double expected = slopes[j] * (to->z_scores[j] - from->z_scores[j]);

            prediction_error -= expected;
            variance += pow(SLOPE_RELATIVE_SD * expected, 2);
        }
        /* Correct each slope in proportion to its variance, so a slope of 0 stays 0. */
        for (size_t j = 0; j < problem->cost_count; j++)
            slopes[j] += pow(SLOPE_RELATIVE_SD * slopes[j], 2) *
                         (to->z_scores[j] - from->z_scores[j]) * prediction_error / variance;
    }
}
