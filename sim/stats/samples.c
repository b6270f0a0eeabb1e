/*
 * Latin hypercube sampling, as described in samples.h. GSL has these numerical methods, but the
 * browser build has no GSL and must draw the same samples.
 */
#include "sim/stats/samples.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "scenario/costs.h"
#include "sim/hardware/random.h"

#define Z_90 1.645 /* half of a 90% range, in standard deviations */

enum {
    BISECTION_STEPS = 30,
    MOST_FITTED = 64 /* fitted costs of one scenario; a fit moves far fewer */
};

/*
 * The quantile of a setting in one sample. The strata are shuffled with a seed made from the
 * setting's name, so that adding a setting does not change the samples of the others.
 */
static double quantile_of(setting_id_t id, int sample)
{
    const char *name = setting(id)->name;
    const int block = sample / SAMPLE_BLOCK;
    random_t random = {seed_derive(hash_bytes(HASH_START, name, strlen(name)), (uint64_t)block)};
    int strata[SAMPLE_BLOCK] = {0};
    double offset = 0;

    for (int i = 0; i < SAMPLE_BLOCK; i++) {
        const int other = (int)(random_uniform(&random) * (i + 1));

        strata[i] = strata[other];
        strata[other] = i;
    }
    /* Van der Corput's sequence puts each block's values between those of the blocks before it. */
    for (int bits = block + 2, place = 1; bits > 0; bits /= 2, place++)
        offset += ldexp(bits % 2, -place);

    const int stratum = strata[sample % SAMPLE_BLOCK];
    return (stratum + (stratum < SAMPLE_BLOCK / 2 ? offset : 1 - offset)) / SAMPLE_BLOCK;
}

static double normal_quantile(double share)
{
    double z = 0;

    for (int i = 0; i < BISECTION_STEPS; i++)
        z += ldexp(erfc(-z / M_SQRT2) / 2 < share ? 2 : -2, -i);
    return z;
}

/* Rounding can leave a pivot at or just below zero. That variable then adds no variance. */
void cholesky(double *matrix, size_t n)
{
    for (size_t row = 0; row < n; row++)
        for (size_t column = 0; column <= row; column++) {
            const double pivot = matrix[column * n + column];
            double rest = matrix[row * n + column];

            for (size_t k = 0; k < column; k++)
                rest -= matrix[row * n + k] * matrix[column * n + k];
            if (column == row)
                matrix[row * n + row] = sqrt(fmax(rest, 0));
            else
                matrix[row * n + column] = pivot > 1e-3 ? rest / pivot : 0;
        }
}

bool has_value_of(const scenario_t *scenario, const fitted_cost_t *cost)
{
    return scenario->origin[cost->id] == ORIGIN_FILE &&
           fabs(cost->value - scenario->value[cost->id]) <= 1e-9 * cost->value;
}

const fitted_cost_t *find_fitted(const uncertainty_t *fit, const scenario_t *scenario,
                                 setting_id_t id)
{
    const fitted_cost_t *found = NULL;

    for (size_t i = 0; i < fit->cost_count; i++) {
        const fitted_cost_t *cost = &fit->costs[i];

        if (cost->id == id &&
            (has_value_of(scenario, cost) ||
             strcmp(cost->owner, setting_owner(scenario, id)) == 0) &&
            (found == NULL || has_value_of(scenario, cost) || !has_value_of(scenario, found)))
            found = cost;
    }
    return found;
}

/* The standard deviation of a cost's logarithm; 0 for a setting that is known, or is no cost. */
static double log_sd_of(const uncertainty_t *fit, const scenario_t *scenario, setting_id_t id)
{
    const fitted_cost_t *fitted = find_fitted(fit, scenario, id);

    if (fitted != NULL && has_value_of(scenario, fitted))
        return fitted->deviation;
    return cost_is_open(scenario, id) ? cost_prior_deviation(id) : 0;
}

/* Gives independent standard normal variates the correlations that the fit found. */
static void correlate(const uncertainty_t *fit, const scenario_t *scenario, double *z)
{
    size_t fitted[MOST_FITTED];
    double factor[MOST_FITTED * MOST_FITTED];
    size_t n = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT && n < MOST_FITTED; id++) {
        const fitted_cost_t *cost = find_fitted(fit, scenario, id);

        if (cost != NULL)
            fitted[n++] = (size_t)(cost - fit->costs);
    }
    for (size_t a = 0; a < n; a++)
        for (size_t b = 0; b <= a; b++)
            factor[a * n + b] = a == b ? 1 : *uncertainty_correlation(fit, fitted[a], fitted[b]);
    cholesky(factor, n);
    for (size_t a = n; a-- > 0;) {
        double sum = 0;

        for (size_t b = 0; b <= a; b++)
            sum += factor[a * n + b] * z[fit->costs[fitted[b]].id];
        z[fit->costs[fitted[a]].id] = sum;
    }
}

scenario_t sample_scenario(const uncertainty_t *fit, const scenario_t *scenario, bool only_ranges,
                           int sample)
{
    scenario_t drawn = *scenario;
    double z[SETTING_COUNT] = {0};
    double shifts[SETTING_COUNT];

    for (setting_id_t id = 0; id < SETTING_COUNT && !only_ranges; id++)
        if (setting_is_cost(id))
            z[id] = normal_quantile(quantile_of(id, sample));
    correlate(fit, scenario, z);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        shifts[id] = z[id] != 0 ? z[id] * log_sd_of(fit, scenario, id) : 0;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const double shift = shifts[id] != 0 ? shifts[id] + shifts[setting(id)->moves_with] : 0;

        /* Round to single precision, because C libraries differ in the last bit of exp(). */
        if (shift != 0)
            drawn.value[id] = cost_shifted(id, scenario->value[id] * (float)exp(shift), 0);
    }
    for (int i = 0; i < SCENARIO_MAX_RANGES && scenario->ranges[i].high > 0; i++) {
        const range_t range = scenario->ranges[i];

        scenario_set(&drawn, range.id, range_at(range, quantile_of(range.id, sample)));
    }
    return drawn;
}

range_t plausible_range(const uncertainty_t *fit, const scenario_t *scenario, setting_id_t id)
{
    const double half = setting_is_cost(id) ? Z_90 * log_sd_of(fit, scenario, id) : 0;

    if (scenario_range(scenario, id) != NULL)
        return *scenario_range(scenario, id);
    if (half == 0)
        return (range_t){id, 0, 0};
    return (range_t){id, cost_rounded(id, cost_shifted(id, scenario->value[id], -half), 2),
                     cost_rounded(id, cost_shifted(id, scenario->value[id], half), 2)};
}
