/*
 * Linearizes the simulator for one data set, as input to pooling.c.
 *
 * 1. Pick up to MAX_RESPONSE_POINTS points that differ as much as possible.
 * 2. Level the set: adjust core_speed until the least busy points match their measured TPS.
 * 3. Vary the pooled costs and core_speed in a Hadamard design, to get each point's slopes.
 */
#include "calibrate/priors/response.h"

#include <math.h>

#include "scenario/script.h"

#define MAX_SPEED_SHIFT_SD 3.0 /* the largest shift of core_speed, in prior standard deviations */
/* Limits on the slope of log TPS against log core_speed. Beyond them it is noise, or misleads. */
#define MIN_SECANT 0.3
#define MAX_SECANT 1.2

enum {
    MIN_DESIGN_ROWS = 8
};

typedef struct {
    const point_t *point;
    scenario_t scenario; /* with the pooled costs at their starts */
    bool levels; /* it is used for levelling, as the least busy of its machine and workload */
} chosen_point_t;

typedef struct {
    const pooled_costs_t *pooled;
    const simulator_t *simulator;
    chosen_point_t picks[MAX_RESPONSE_POINTS];
    size_t count;
    size_t rows; /* of the design */
} experiment_t;

/* A cost and its two z-scores in the design. They are equal if the cost must not vary. */
typedef struct {
    cost_t cost;
    double low;
    double high;
} factor_t;

static bool is_less_busy(const scenario_t *one, const scenario_t *other)
{
    if (scenario_busy_cpus(one) != scenario_busy_cpus(other))
        return scenario_busy_cpus(one) < scenario_busy_cpus(other);
    if (one->value[SETTING_CLIENTS] != other->value[SETTING_CLIENTS])
        return one->value[SETTING_CLIENTS] < other->value[SETTING_CLIENTS];
    return scenario_has_stock_locks(one) && !scenario_has_stock_locks(other);
}

static double gap_to_picks(const experiment_t *experiment, const point_t *point)
{
    double gap = INFINITY;

    for (size_t i = 0; i < experiment->count; i++)
        gap = fmin(gap, scenario_distance(&experiment->picks[i].point->scenario, &point->scenario));
    return gap;
}

/*
 * Picks the point farthest from those already picked, and on a tie the least busy one. Returns
 * false if none is left.
 */
static bool pick_next(experiment_t *experiment, const points_t *points)
{
    const point_t *next = NULL;
    double widest = 0;

    for (const point_t *point = points->points; point < points->points + points->count; point++) {
        /* With a single thread, a microbenchmark moves no cache lines, so it tells nothing. */
        if (script_is_microbenchmark(point->scenario.script) &&
            point->scenario.value[SETTING_CLIENTS] == 1)
            continue;

        double gap = gap_to_picks(experiment, point);

        if (gap > widest ||
            (gap == widest && next != NULL && is_less_busy(&point->scenario, &next->scenario))) {
            next = point;
            widest = gap;
        }
    }
    if (next == NULL)
        return false;

    chosen_point_t *pick = &experiment->picks[experiment->count++];
    *pick = (chosen_point_t){next, next->scenario,
                             isinf(widest) && !script_is_microbenchmark(next->scenario.script)};
    pooled_costs_apply(experiment->pooled, &pick->scenario);
    return true;
}

static bool run(const experiment_t *experiment, batch_t *batch, const char *stage,
                failure_t *failure)
{
    int replications = experiment->simulator->options.replications;

    return batch_run(batch, experiment->simulator,
                     (batch_effort_t){replications > 0 ? replications : 1, false}, stage, failure);
}

static scenario_t sped_up(scenario_t scenario, double shift)
{
    if (cost_is_open(&scenario, SETTING_CORE_SPEED))
        scenario.value[SETTING_CORE_SPEED] =
            cost_shifted(SETTING_CORE_SPEED, scenario.value[SETTING_CORE_SPEED], shift);
    return scenario;
}

/* Computes the mean residual of the levelling points, or 0 if their core_speed was given. */
static bool miss_at(const experiment_t *experiment, double shift, double *miss, failure_t *failure)
{
    batch_t batch = {0};
    double sum = 0;

    for (size_t i = 0; i < experiment->count; i++) {
        const chosen_point_t *pick = &experiment->picks[i];
        scenario_t scenario = sped_up(pick->scenario, shift);

        if (pick->levels && cost_is_open(&scenario, SETTING_CORE_SPEED)) {
            batch_add(&batch, &scenario);
            sum += log_tps(pick->point->measured[METRIC_TPS]);
        }
    }

    bool ok = run(experiment, &batch, "Levelling", failure);
    for (size_t i = 0; ok && i < batch.count; i++)
        sum -= log_tps(batch.results[i].metric[METRIC_TPS]);
    *miss = batch.count > 0 ? sum / (double)batch.count : 0;
    batch_free(&batch);
    return ok;
}

static double clamp_shift(double shift)
{
    double reach = MAX_SPEED_SHIFT_SD * cost_prior_deviation(SETTING_CORE_SPEED);

    return fmin(fmax(shift, -reach), reach);
}

/*
 * Adjusts core_speed in two steps: one that assumes TPS is proportional to it, then a secant step.
 */
static bool level(experiment_t *experiment, failure_t *failure)
{
    double before = 0;
    double after = 0;

    if (!miss_at(experiment, 0, &before, failure))
        return false;
    if (before == 0)
        return true;

    double shift = clamp_shift(before);
    if (!miss_at(experiment, shift, &after, failure))
        return false;

    double secant = fmin(fmax((before - after) / shift, MIN_SECANT), MAX_SECANT);
    shift = clamp_shift(shift + after / secant);
    for (size_t i = 0; i < experiment->count; i++)
        experiment->picks[i].scenario = sped_up(experiment->picks[i].scenario, shift);
    return true;
}

/* The factors are the pooled costs, and then core_speed. */
static factor_t factor_of(const pooled_costs_t *pooled, const scenario_t *scenario, size_t index)
{
    setting_id_t id = index < pooled->count ? pooled->costs[index].id : SETTING_CORE_SPEED;
    factor_t factor = {.cost = {.id = id, .start = scenario->value[id]}};

    if (cost_is_open(scenario, id) &&
        (index == pooled->count || scenario->origin[id] == ORIGIN_DEFAULT)) {
        factor.low = fmax(-1, cost_min_z(&factor.cost));
        factor.high = fmin(1, cost_max_z(&factor.cost));
    }
    return factor;
}

/* Sylvester's Hadamard matrix, without its constant column. */
static bool is_high(size_t row, size_t factor)
{
    return __builtin_parity((unsigned)(row & (factor + 1))) == 0;
}

static void add_design(const experiment_t *experiment, const scenario_t *scenario, batch_t *batch)
{
    for (size_t row = 0; row < experiment->rows; row++) {
        scenario_t variant = *scenario;

        for (size_t j = 0; j <= experiment->pooled->count; j++) {
            factor_t factor = factor_of(experiment->pooled, scenario, j);

            variant.value[factor.cost.id] =
                cost_value(&factor.cost, is_high(row, j) ? factor.high : factor.low);
        }
        batch_add(batch, &variant);
    }
}

static double slope_of(factor_t factor, size_t index, const result_t *results, size_t rows)
{
    double contrast = 0;

    for (size_t row = 0; row < rows; row++)
        contrast += (is_high(row, index) ? 2 : -2) * log_tps(results[row].metric[METRIC_TPS]);
    return factor.high > factor.low ? contrast / (double)rows / (factor.high - factor.low) : 0;
}

/* Adds a point to the response, from the results of its design. */
static void read_design(const experiment_t *experiment, const chosen_point_t *pick,
                        const result_t *results, response_t *response)
{
    point_response_t point = {.miss = log_tps(pick->point->measured[METRIC_TPS]),
                              .error = pick->point->error};

    for (size_t row = 0; row < experiment->rows; row++) {
        if (!(results[row].metric[METRIC_TPS] > 0))
            return;
        point.miss -= log_tps(results[row].metric[METRIC_TPS]) / (double)experiment->rows;
    }
    for (size_t j = 0; j <= experiment->pooled->count; j++) {
        factor_t factor = factor_of(experiment->pooled, &pick->scenario, j);
        double slope = slope_of(factor, j, results, experiment->rows);

        /* A limit can move the centre of the design away from the start, so correct for that. */
        point.miss += slope * (factor.low + factor.high) / 2;
        if (j < experiment->pooled->count)
            point.slopes[j] = slope;
        else
            point.speed_slope = slope;
    }
    response->points[response->count++] = point;
}

static bool vary_costs(const experiment_t *experiment, response_t *response, failure_t *failure)
{
    batch_t batch = {0};

    for (size_t i = 0; i < experiment->count; i++)
        add_design(experiment, &experiment->picks[i].scenario, &batch);

    bool ok = run(experiment, &batch, "Varying the costs", failure);
    for (size_t i = 0; ok && i < experiment->count; i++)
        read_design(experiment, &experiment->picks[i], batch.results + i * experiment->rows,
                    response);
    batch_free(&batch);
    return ok;
}

bool response_measure(const points_t *points, const pooled_costs_t *pooled,
                      const simulator_t *simulator, response_t *response, failure_t *failure)
{
    experiment_t experiment = {.pooled = pooled, .simulator = simulator, .rows = MIN_DESIGN_ROWS};

    while (experiment.rows <= pooled->count + 1)
        experiment.rows *= 2;
    while (experiment.count < MAX_RESPONSE_POINTS && pick_next(&experiment, points))
        continue;
    response->count = 0;
    if (!level(&experiment, failure) || !vary_costs(&experiment, response, failure))
        return false;
    return response->count > 0 ||
           fail(failure, FAILURE_INPUT, "no transaction committed; use a longer --duration");
}
