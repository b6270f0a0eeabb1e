#include "sim/study/draws.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/costs.h"
#include "sim/study/axes.h"

#define NOT_FITTED SIZE_MAX

/*
 * Of a deviation. Like costs would move together by 1 if they were one, and three by 0.58 if they
 * were independent. Set with the measured gains in view.
 */
#define TOGETHER 0.9

/* The costs of one scenario that are uncertain. */
typedef struct {
    setting_id_t ids[SETTING_COUNT];
    size_t fitted[SETTING_COUNT]; /* an index into the fit's costs, or NOT_FITTED */
    double deviations[SETTING_COUNT];
    size_t count;
} open_costs_t;

/* A cost is the fit's while it has the fit's value. Its owner may go by another name. */
static size_t find_fitted(const uncertainty_t *uncertainty, const scenario_t *scenario,
                          setting_id_t id)
{
    size_t found = NOT_FITTED;

    for (size_t i = uncertainty->cost_count; i-- > 0 && scenario->origin[id] == ORIGIN_FILE;) {
        const fitted_cost_t *cost = &uncertainty->costs[i];

        if (cost->id != id || fabs(cost->value - scenario->value[id]) > 1e-9 * cost->value)
            continue;
        if (strcmp(cost->owner, setting_owner(scenario, id)) == 0)
            return i;
        found = found == NOT_FITTED ? i : found;
    }
    return found;
}

static bool is_correlated(const uncertainty_t *uncertainty, size_t fitted)
{
    for (size_t other = 0; fitted != NOT_FITTED && other < uncertainty->cost_count; other++)
        if (other != fitted && *uncertainty_correlation(uncertainty, fitted, other) != 0)
            return true;
    return false;
}

static void add_open_costs(const uncertainty_t *uncertainty, const scenario_t *scenario,
                           bool correlated, open_costs_t *open)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        size_t fitted = find_fitted(uncertainty, scenario, id);

        if ((fitted == NOT_FITTED && !cost_is_open(scenario, id)) ||
            is_correlated(uncertainty, fitted) != correlated)
            continue;
        open->ids[open->count] = id;
        open->fitted[open->count] = fitted;
        open->deviations[open->count++] =
            fitted != NOT_FITTED ? uncertainty->costs[fitted].deviation : cost_prior_deviation(id);
    }
}

/*
 * The correlated costs stand together, so that each of the others keeps an axis to itself. Strewn
 * among them, those with equal priors could come out of the eigensolver in any rotation.
 */
static open_costs_t open_costs(const uncertainty_t *uncertainty, const scenario_t *scenario)
{
    open_costs_t open = {.count = 0};

    add_open_costs(uncertainty, scenario, true, &open);
    add_open_costs(uncertainty, scenario, false, &open);
    return open;
}

static double covariance(const uncertainty_t *uncertainty, const open_costs_t *open, size_t a,
                         size_t b)
{
    double correlation = a == b;

    if (a != b && open->fitted[a] != NOT_FITTED && open->fitted[b] != NOT_FITTED)
        correlation = *uncertainty_correlation(uncertainty, open->fitted[a], open->fitted[b]);
    return correlation * open->deviations[a] * open->deviations[b];
}

/* The axes as the columns of a matrix that the caller frees. NULL without memory. */
static double *find_axes(const uncertainty_t *uncertainty, const open_costs_t *open, bool sorted)
{
    const size_t n = open->count;
    double *axes = calloc(n * n + 1, sizeof *axes);
    const bool is_diagonal = n == 0 || (!sorted && !is_correlated(uncertainty, open->fitted[0]));

    if (axes == NULL)
        return NULL;
    for (size_t i = 0; i < n * n; i++)
        axes[i] = covariance(uncertainty, open, i / n, i % n);
    for (size_t i = 0; is_diagonal && i < n; i++)
        axes[i * n + i] = open->deviations[i];
    if (is_diagonal || principal_axes(axes, n))
        return axes;
    free(axes);
    return NULL;
}

double draws_sign(size_t draw, size_t column)
{
    return __builtin_parityl(draw & column) ? -1 : 1;
}

/* The first axes get columns of their own. Then those are reused, with scrambled signs. */
static double sign_by_rank(size_t draw, size_t axis, size_t count)
{
    const uint32_t scramble = (uint32_t)axis * 2654435761U;
    return draws_sign(draw, axis % (count - 1) + 1) * (__builtin_parity(scramble) ? -1 : 1);
}

/* An axis goes with the cost that it moves most, and a sign of 1 makes that one dearer. */
static double sign_by_unknown(size_t draw, size_t axis, const open_costs_t *open,
                              const double *axes)
{
    const size_t n = open->count;
    size_t chief = 0;

    for (size_t i = 1; i < n; i++)
        if (fabs(axes[i * n + axis]) > fabs(axes[chief * n + axis]))
            chief = i;
    const setting_t *cost = setting(open->ids[chief]);
    return draws_sign(draw, cost->unknown) *
           ((axes[chief * n + axis] > 0) == cost->speeds_up ? -1 : 1);
}

static void add_draws(const uncertainty_t *uncertainty, const scenario_t *scenario, size_t count,
                      bool by_unknown, batch_t *batch)
{
    const open_costs_t open = open_costs(uncertainty, scenario);
    const size_t n = open.count;
    double *axes = find_axes(uncertainty, &open, !by_unknown);

    batch->out_of_memory |= axes == NULL;
    for (size_t draw = 0; axes != NULL && draw < count; draw++) {
        scenario_t variant = *scenario;
        double shifts[SETTING_COUNT] = {0};

        for (size_t axis = 0; axis < n; axis++) {
            const double sign = by_unknown ? TOGETHER * sign_by_unknown(draw, axis, &open, axes)
                                           : sign_by_rank(draw, axis, count);
            for (size_t i = 0; i < n; i++)
                shifts[i] += axes[i * n + axis] * sign;
        }
        for (size_t i = 0; i < n; i++)
            variant.value[open.ids[i]] =
                cost_shifted(open.ids[i], scenario->value[open.ids[i]], shifts[i]);
        batch_add(batch, &variant);
    }
    free(axes);
}

void draws_add(const uncertainty_t *uncertainty, const scenario_t *scenario, size_t count,
               batch_t *batch)
{
    add_draws(uncertainty, scenario, count, false, batch);
}

void draws_add_by_unknown(const uncertainty_t *uncertainty, const scenario_t *scenario,
                          batch_t *batch)
{
    add_draws(uncertainty, scenario, UNKNOWN_COUNT, true, batch);
}

double draws_deviations(const result_t *results, size_t count, double *deviations)
{
    double mean = 0;

    for (size_t i = 0; i < count; i++)
        mean += log_tps(results[i].metric[METRIC_TPS]) / (double)count;
    for (size_t i = 0; i < count; i++)
        deviations[i] = log_tps(results[i].metric[METRIC_TPS]) - mean;
    return mean;
}

double draws_covariance(const double *a, const double *b, size_t count)
{
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum / (double)count;
}

/* Noise falls with the time that is measured. */
double draws_noise(const result_t *result, const result_t *draws, size_t count)
{
    double noise = 0;

    for (size_t k = 0; k < count; k++)
        if (draws[k].measured_seconds > 0)
            noise +=
                pow(result_error(result), 2) * result->measured_seconds / draws[k].measured_seconds;
    return noise / (double)count;
}
