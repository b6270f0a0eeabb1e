/* Sets up the least-squares problem: lists its costs and observations, and picks its anchors. */
#include "calibrate/fit/problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/runs/columns.h"
#include "sim/stats/discrepancy.h"

/*
 * Counters and wait shares vary little between repeats. Their tolerances are wide all the same,
 * because they include much that the model leaves out.
 */
#define SHARE_TOLERANCE 0.08
#define SWITCHES_TOLERANCE 0.15
#define BUFFERS_FULL_TOLERANCE 0.5

#define BRIEF_NOISE 2.5 /* how much noisier a brief replication is than a usual one */

enum {
    /* Slopes are measured at no more than this many points of one machine and workload. */
    MAX_ANCHORS = 5
};

/*
 * Shares get the arcsine square root transform, on which 2% and 12% are further apart than 40% and
 * 50%. Other figures get a logarithm.
 */
static double on_scale(metric_t metric, double value)
{
    if (metric == METRIC_TPS)
        return log_tps(value);
    return metric_is_share(metric) ? asin(sqrt(fmin(value, 1))) : log1p(value);
}

double result_on_scale(const result_t *result, metric_t metric)
{
    double value = result->metric[metric];

    return on_scale(metric, isfinite(value) && value > 0 ? value : 0);
}

/* Returns 0 for a metric that is not fitted: no cost affects it, or it duplicates another. */
static double tolerance_of(const problem_t *problem, const point_t *point, metric_t metric)
{
    switch (metric) {
    case METRIC_TPS:
        return hypot(point->error, problem->floor);
    case METRIC_SWITCHES_PER_TXN:
        return SWITCHES_TOLERANCE;
    case METRIC_WAL_BUFFERS_FULL_PER_TXN:
        return BUFFERS_FULL_TOLERANCE;
    default:
        return metric_is_share(metric) ? SHARE_TOLERANCE : 0;
    }
}

static void list_observations(problem_t *problem)
{
    for (size_t i = 0; i < problem->point_count; i++)
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
            const point_t *point = &problem->points[i];
            double tolerance = tolerance_of(problem, point, metric);

            if (tolerance > 0 && !isnan(point->measured[metric]))
                problem->observations[problem->observation_count++] = (fit_observation_t){
                    i, metric, on_scale(metric, point->measured[metric]), tolerance};
        }
}

static void list_costs(problem_t *problem)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        size_t first = problem->cost_count;

        for (size_t i = 0; i < problem->point_count; i++) {
            const scenario_t *scenario = &problem->points[i].scenario;
            size_t known = first;

            while (known < problem->cost_count && !cost_applies(&problem->costs[known], scenario))
                known++;
            if (known == problem->cost_count && cost_can_move(scenario, id))
                problem->costs[problem->cost_count++] =
                    (cost_t){id, setting_owner(scenario, id), scenario->value[id]};
        }
    }
}

/* Makes a point an anchor, and assigns to it the points for which it is the nearest one. */
static void add_anchor(problem_t *problem, size_t anchor, double *distances)
{
    problem->anchor_count++;
    for (size_t i = 0; i < problem->point_count; i++) {
        double distance =
            scenario_distance(&problem->points[anchor].scenario, &problem->points[i].scenario);

        if (distance < distances[i]) {
            distances[i] = distance;
            problem->anchors[i] = anchor;
        }
    }
}

/* For each machine and workload, repeatedly adds the point that is farthest from all anchors. */
static void choose_anchors(problem_t *problem, double *distances)
{
    const point_t *points = problem->points;

    for (size_t i = 0; i < problem->point_count; i++)
        distances[i] = INFINITY;
    for (size_t first = 0; first < problem->point_count; first++) {
        size_t next = first;

        if (!isinf(distances[first]))
            continue;
        for (int taken = 0; taken < MAX_ANCHORS && distances[next] > 0; taken++) {
            add_anchor(problem, next, distances);
            for (size_t i = first; i < problem->point_count; i++)
                if (distances[i] > distances[next] &&
                    scenario_same_subject(&points[i].scenario, &points[first].scenario))
                    next = i;
        }
    }
}

bool problem_open(problem_t *problem, const point_t *points, size_t count,
                  const simulator_t *simulator, failure_t *failure)
{
    *problem = (problem_t){
        .simulator = simulator,
        .floor = discrepancy_of_one_run(discrepancy_shipped(simulator->options.left_out)),
        .points = points,
        .point_count = count,
        .costs = calloc(count * SETTING_COUNT, sizeof(cost_t)),
        .observations = calloc(count * METRIC_COUNT, sizeof(fit_observation_t)),
        .anchors = calloc(count, sizeof(size_t)),
        .noise = calloc(count * METRIC_COUNT, sizeof(double))};
    if (problem->costs == NULL || problem->observations == NULL || problem->anchors == NULL ||
        problem->noise == NULL)
        return fail_no_memory(failure);
    list_costs(problem);
    list_observations(problem);

    double *distances = calloc(count, sizeof *distances);
    if (distances == NULL)
        return fail_no_memory(failure);
    choose_anchors(problem, distances);
    free(distances);
    problem->slopes = calloc(problem->observation_count * problem->cost_count + 1, sizeof(double));
    return problem->slopes != NULL || fail_no_memory(failure);
}

void problem_free(problem_t *problem)
{
    free(problem->costs);
    free(problem->observations);
    free(problem->anchors);
    free(problem->slopes);
    free(problem->noise);
    *problem = (problem_t){0};
}

double problem_value(const problem_t *problem, size_t cost, const double *z_scores)
{
    const cost_t *own = &problem->costs[cost];
    double shift = z_scores[cost] * cost_prior_deviation(own->id);

    for (size_t j = 0; setting(own->id)->moves_with != 0 && j < problem->cost_count; j++)
        if (problem->costs[j].id == setting(own->id)->moves_with &&
            strcmp(problem->costs[j].owner, own->owner) == 0)
            shift += z_scores[j] * cost_prior_deviation(problem->costs[j].id);
    return cost_shifted(own->id, own->start, shift);
}

scenario_t problem_scenario(const problem_t *problem, size_t point, const double *z_scores)
{
    scenario_t scenario = problem->points[point].scenario;

    for (size_t j = 0; j < problem->cost_count; j++)
        if (cost_applies(&problem->costs[j], &scenario))
            scenario.value[problem->costs[j].id] = problem_value(problem, j, z_scores);
    return scenario;
}

double trial_noise(const problem_t *problem, const trial_t *trial, size_t observation)
{
    const result_t *result = &trial->results[problem->observations[observation].point];

    return pow(problem->noise[observation] / (trial->brief ? 1 : BRIEF_NOISE), 2) /
           fmax(result->replications, 1);
}

bool problem_run(problem_t *problem, batch_t *batch, batch_effort_t effort, const char *stage,
                 failure_t *failure)
{
    if (!batch_run(batch, problem->simulator, effort, stage, failure))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        problem->replications_run += (size_t)batch->results[i].replications;
    return true;
}
